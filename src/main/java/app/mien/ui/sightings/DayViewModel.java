package app.mien.ui.sightings;

import app.mien.Mien;
import app.mien.attendance.AttendanceRow;
import app.mien.attendance.AttendanceStatus;
import app.mien.attendance.AttendanceTotals;
import app.mien.attendance.NameTokens;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import app.mien.report.AttendanceFormat;
import app.mien.ui.model.TextFormats;
import java.time.Clock;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The state of the day view: its filters, and the rows, visits and messages that follow. */
final class DayViewModel {
  static final String ALL_GROUPS = "All groups";
  private static final int MAX_LISTED_OUTAGES = 3;

  /** Which statuses are listed. */
  enum StatusFilter {
    EVERYONE("Everyone", _ -> true),
    HERE("Here", AttendanceStatus::isHere),
    LATE("Late", AttendanceStatus.LATE::equals),
    NOT_HERE("Not here", status -> !status.isHere()),
    UNVERIFIED("Unverified", AttendanceStatus.UNVERIFIED::equals);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // Each predicate is stateless.
    private final Predicate<AttendanceStatus> predicate;

    StatusFilter(String title, Predicate<AttendanceStatus> predicate) {
      this.title = title;
      this.predicate = predicate;
    }

    @Override
    public String toString() {
      return title;
    }
  }

  final ObjectProperty<LocalDate> date = new SimpleObjectProperty<>();
  final StringProperty search = new SimpleStringProperty("");
  final StringProperty group = new SimpleStringProperty(ALL_GROUPS);
  final ObjectProperty<StatusFilter> statusFilter =
      new SimpleObjectProperty<>(StatusFilter.EVERYONE);
  final BooleanProperty logging = new SimpleBooleanProperty();

  private final ObjectProperty<List<AttendanceRow>> rows = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<List<Sighting>> visits = new SimpleObjectProperty<>(List.of());
  private final ObjectProperty<List<String>> groups =
      new SimpleObjectProperty<>(List.of(ALL_GROUPS));
  private final ObjectProperty<@Nullable AttendanceRow> selectedRow = new SimpleObjectProperty<>();
  private final StringProperty headcount = new SimpleStringProperty("");
  private final StringProperty warning = new SimpleStringProperty("");
  private final StringProperty emptyMessage = new SimpleStringProperty("");

  private final GalleryAccess gallery;
  private final Clock clock;
  private LocalDate today;
  private @Nullable DaySnapshot snapshot;
  private long selectedPersonId = -1;
  private int latestRequest;
  private boolean storedLogging;

  DayViewModel(GalleryAccess gallery, Clock clock) {
    this.gallery = gallery;
    this.clock = clock;
    today = LocalDate.now(clock);
    date.set(today);
    date.subscribe((_, _) -> reload());
    search.subscribe((_, _) -> publish());
    group.subscribe((_, _) -> publish());
    statusFilter.subscribe((_, _) -> publish());
    logging.subscribe((_, enabled) -> storeLogging(enabled));
  }

  /** The rows that pass the filters. */
  ReadOnlyObjectProperty<List<AttendanceRow>> rows() {
    return rows;
  }

  /** The selected member's visits, or else those of all listed members, newest first. */
  ReadOnlyObjectProperty<List<Sighting>> visits() {
    return visits;
  }

  ReadOnlyObjectProperty<List<String>> groups() {
    return groups;
  }

  ReadOnlyObjectProperty<@Nullable AttendanceRow> selectedRow() {
    return selectedRow;
  }

  /** Such as "142 of 150 here, 8 absent", for the chosen group. */
  ReadOnlyStringProperty headcount() {
    return headcount;
  }

  /** Why the day's rows may be incomplete, or empty. */
  ReadOnlyStringProperty warning() {
    return warning;
  }

  /** Why no row is listed. */
  ReadOnlyStringProperty emptyMessage() {
    return emptyMessage;
  }

  @Nullable String getGroupFilter() {
    return ALL_GROUPS.equals(group.get()) ? null : group.get();
  }

  void select(@Nullable AttendanceRow row) {
    selectedPersonId = row == null ? -1 : row.person().id();
    publish();
  }

  void moveDate(int days) {
    date.set(date.get().plusDays(days));
  }

  void showToday() {
    date.set(LocalDate.now(clock));
  }

  /** Follows the clock past midnight, and rereads today, whose outages grow with no change. */
  void tick() {
    boolean showsToday = date.get().equals(today);
    today = LocalDate.now(clock);
    if (showsToday) {
      date.set(today);
      reload();
    }
  }

  /** Reads the day again. A result is dropped if a later read or change has started. */
  void reload() {
    LocalDate requestedDate = date.get();
    int request = ++latestRequest;
    gallery.read(
        mien -> DaySnapshot.read(mien, requestedDate, clock.getZone()),
        result -> {
          if (request == latestRequest) {
            snapshot = result;
            storedLogging = result.logging();
            logging.set(storedLogging);
            publish();
          }
        });
  }

  /** The change that confirms a member's visits on the shown day. */
  Function<Mien, List<Sighting>> createConfirmation(AttendanceRow row) {
    List<Sighting> unverified =
        snapshot == null
            ? List.of()
            : snapshot.visits().stream()
                .filter(visit -> visit.person() == row.person().id())
                .toList();
    return mien ->
        mien.write(() ->
            unverified.stream().map(visit -> mien.attendance().confirmVisit(visit.id())).toList());
  }

  private void storeLogging(boolean enabled) {
    if (enabled != storedLogging) {
      storedLogging = enabled;
      latestRequest++;
      gallery.change(mien -> mien.attendance().setLogging(enabled), this::reload);
    }
  }

  private void publish() {
    DaySnapshot day = snapshot;
    if (day == null) {
      return;
    }
    groups.set(Stream.concat(Stream.of(ALL_GROUPS), day.groups().stream()).toList());
    if (!groups.get().contains(Objects.toString(group.get(), ""))) {
      group.set(ALL_GROUPS);
    }
    String groupFilter = getGroupFilter();
    List<AttendanceRow> inGroup =
        day.rows().stream()
            .filter(
                row -> groupFilter == null || groupFilter.equalsIgnoreCase(row.person().group()))
            .toList();
    var totals = new AttendanceTotals();
    inGroup.forEach(totals::add);
    headcount.set(totals.formatHeadcount());
    List<String> terms = NameTokens.splitWithoutAccents(search.get());
    List<AttendanceRow> listed =
        inGroup.stream()
            .filter(row ->
                statusFilter.get().predicate.test(row.status()) && matches(row.person(), terms))
            .toList();
    AttendanceRow selected =
        listed.stream()
            .filter(row -> row.person().id() == selectedPersonId)
            .findFirst()
            .orElse(null);
    Set<Long> visitors =
        (selected == null ? listed : List.of(selected))
            .stream().map(row -> row.person().id()).collect(Collectors.toSet());
    rows.set(listed);
    selectedRow.set(selected);
    visits.set(
        day.visits().reversed().stream()
            .filter(visit -> visitors.contains(visit.person()))
            .toList());
    warning.set(describeCoverage(day));
    emptyMessage.set(
        day.hasMembers()
            ? (inGroup.isEmpty()
                ? "Nobody is expected on " + TextFormats.formatDay(day.date()) + "."
                : "No member matches.")
            : "There are no members yet. Import a roster, or enrol people.");
  }

  private static boolean matches(Person person, List<String> terms) {
    return terms.isEmpty()
        || terms.stream()
            .allMatch(
                String.join(
                        "", NameTokens.splitWithoutAccents(AttendanceFormat.formatMember(person)))
                    ::contains);
  }

  private String describeCoverage(DaySnapshot day) {
    if (day.date().equals(today) && !day.logging() && !day.monitored()) {
      return "Logging is off. Turn on Log arrivals to record when members come and go.";
    }
    if (!day.monitored()) {
      return day.date().isAfter(today)
          ? ""
          : "No camera has logged on this day, so nobody counts as absent.";
    }
    // On a past day, a camera that stopped for good is usually the desk closing.
    boolean hasUnmonitored =
        day.rows().stream().anyMatch(row -> row.status() == AttendanceStatus.UNMONITORED);
    List<String> outages =
        day.outages().stream()
            .filter(outage -> outage.resumed() || hasUnmonitored || day.date().equals(today))
            .map(AttendanceFormat::toText)
            .toList();
    var sentences =
        new ArrayList<>(
            outages.subList(Math.max(0, outages.size() - MAX_LISTED_OUTAGES), outages.size()));
    if (outages.size() > MAX_LISTED_OUTAGES) {
      sentences.add("There were " + outages.size() + " outages in all");
    }
    if (hasUnmonitored) {
      sentences.add(
          "A camera was down when members were due, so they count as neither absent nor late");
    }
    return sentences.stream().map(sentence -> sentence + ".").collect(Collectors.joining(" "));
  }
}
