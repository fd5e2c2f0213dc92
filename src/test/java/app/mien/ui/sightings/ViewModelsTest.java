package app.mien.ui.sightings;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import app.mien.attendance.AttendanceRow;
import app.mien.attendance.AttendanceStatus;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.MonitoringRepository;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No JavaFX toolkit is started, and every task runs on the test's thread. */
class ViewModelsTest implements GalleryAccess {
  private final Clock clock =
      Clock.fixed(
          Instant.now().truncatedTo(ChronoUnit.DAYS).plus(Duration.ofHours(12)), ZoneOffset.UTC);
  private final LocalDate yesterday = LocalDate.now(clock).minusDays(1);
  private final Instant noon = clock.instant().minus(Duration.ofDays(1));

  @TempDir Path home;
  private Mien mien;
  private DayViewModel model;
  private Sighting unverified;

  @Override
  public <T> void read(Function<Mien, T> query, Consumer<T> onSuccess) {
    onSuccess.accept(query.apply(mien));
  }

  @Override
  public void change(Consumer<Mien> change, Runnable onFinished) {
    change.accept(mien);
    onFinished.run();
  }

  @BeforeEach
  void showYesterday() {
    mien = Mien.open(home);
    Person zoe = mien.roster().add(new MemberDetails("Zoë Martin", "007", "4B"));
    Person bob = mien.roster().add(new MemberDetails("Bob", "2", "4B"));
    mien.roster().add(new MemberDetails("Cy", "3", "5A"));
    mien.gallery().sightings().add(zoe, noon, noon, "door");
    unverified =
        mien.gallery()
            .sightings()
            .add(bob, noon.plusMillis(60_500), noon.plusSeconds(70), "door")
            .orElseThrow();
    mien.gallery().sightings().setVerified(unverified.id(), false);
    model = new DayViewModel(this, clock);
    model.moveDate(-1);
  }

  @AfterEach
  void closeGallery() {
    mien.close();
  }

  private List<String> listNames() {
    return model.rows().get().stream().map(row -> row.person().name()).toList();
  }

  @Test
  void theHeadcountFollowsTheGroupButNotTheSearch() {
    assertThat(model.headcount().get()).isEqualTo("1 of 3 here, 1 absent, 1 unverified");

    model.group.set("4B");
    model.search.set("martin zoe");
    assertThat(listNames()).containsExactly("Zoë Martin");
    assertThat(model.headcount().get()).isEqualTo("1 of 2 here, 1 unverified");

    model.search.set("");
    model.statusFilter.set(DayViewModel.StatusFilter.NOT_HERE);
    assertThat(listNames()).containsExactly("Bob");
  }

  @Test
  void confirmingAMemberKeepsThemSelectedAndMakesThemPresent() {
    assertThat(model.visits().get()).map(Sighting::name).containsExactly("Bob", "Zoë Martin");
    model.select(model.rows().get().getFirst());

    assertThat(model.createConfirmation(model.rows().get().getFirst()).apply(mien)).hasSize(1);
    model.reload();

    assertThat(model.selectedRow().get())
        .returns(AttendanceStatus.PRESENT, AttendanceRow::status)
        .returns(true, AttendanceRow::edited);
    assertThat(model.visits().get()).map(Sighting::name).containsExactly("Bob");
  }

  @Test
  void theWarningNamesOutagesAndUnmonitoredDays() {
    mien.gallery().monitoring().merge(new MonitoringRepository.Interval("Side", noon, noon));
    mien.gallery()
        .monitoring()
        .merge(
            new MonitoringRepository.Interval(
                "Side", noon.plusSeconds(600), noon.plusSeconds(900)));
    model.reload();
    assertThat(model.warning().get()).isEqualTo("Side was down from 12:00 to 12:10.");

    model.showToday();
    assertThat(model.warning().get()).startsWith("Logging is off");
    model.logging.set(true);
    assertThat(mien.attendance().isLogging()).isTrue();
    assertThat(model.warning().get()).startsWith("No camera has logged");
  }

  @Test
  void aCorrectionKeepsTheStoredValueOfAnUntouchedTime() {
    var form = new VisitForm(yesterday, ZoneOffset.UTC, unverified);
    mien.gallery().sightings().extend(unverified.id(), noon.plusSeconds(900));
    form.member.set("3");

    assertThat(form.createChange().apply(mien))
        .returns("Cy", Sighting::name)
        .returns(noon.plusMillis(60_500), Sighting::arrived)
        .returns(noon.plusSeconds(900), Sighting::departed);
  }

  @Test
  void theCalendarExplainsBadInputAndListsWhatItStored() {
    var calendar = new CalendarViewModel(this, yesterday);
    calendar.group.set("4B");
    calendar.days.forEach((day, selected) -> selected.set(day == DayOfWeek.TUESDAY));
    calendar.start.set("soon");
    calendar.saveSchedule();
    assertThat(calendar.error.get()).contains("not a time");

    calendar.start.set("6pm");
    calendar.graceMinutes.set("10");
    calendar.saveSchedule();
    calendar.holidayFirst.set("25 Dec 2027");
    calendar.addHoliday();
    assertThat(calendar.items.get())
        .map(CalendarViewModel.Item::text)
        .containsExactly("4B: Tue at 18:00, late after 18:10", "4B: holiday 2027-12-25");

    calendar.items.get().forEach(calendar::remove);
    assertThat(calendar.items.get()).isEmpty();
  }

  @Test
  void anExportDefaultsToTheShownMonthAndGroup() {
    var form = new ExportForm(LocalDate.of(2024, 2, 10), "4B", clock);

    assertThat(form.suggestFileName()).isEqualTo("attendance-2024-02-01-to-2024-02-29.xlsx");
    assertThat(form.createExport(home.resolve("february.xlsx")).apply(mien)).isEqualTo(2 * 29);
  }
}
