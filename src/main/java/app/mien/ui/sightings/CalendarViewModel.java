package app.mien.ui.sightings;

import app.mien.attendance.DateTimeParser;
import app.mien.attendance.ScheduleService;
import app.mien.error.MienException;
import app.mien.gallery.Holiday;
import app.mien.gallery.Schedule;
import app.mien.report.AttendanceFormat;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The schedules and holidays of a gallery, and the text that edits one group's. */
final class CalendarViewModel {
  static final String EVERYONE = "Everyone";

  /** A listed schedule or holiday, with the change that removes it. */
  record Item(String text, Consumer<ScheduleService> removal) {}

  private record Contents(List<String> groups, List<Item> items, Schedule current) {}

  final StringProperty group = new SimpleStringProperty(EVERYONE);
  final Map<DayOfWeek, BooleanProperty> days = new EnumMap<>(DayOfWeek.class);
  final StringProperty start = new SimpleStringProperty("");
  final StringProperty graceMinutes = new SimpleStringProperty("");
  final StringProperty since = new SimpleStringProperty("");
  final StringProperty holidayFirst = new SimpleStringProperty("");
  final StringProperty holidayLast = new SimpleStringProperty("");
  final StringProperty holidayName = new SimpleStringProperty("");
  final ObjectProperty<List<String>> groups = new SimpleObjectProperty<>(List.of(EVERYONE));
  final ObjectProperty<List<Item>> items = new SimpleObjectProperty<>(List.of());

  /** Why the last input was refused, or empty. */
  final StringProperty error = new SimpleStringProperty("");

  private final GalleryAccess gallery;
  private final LocalDate today;

  CalendarViewModel(GalleryAccess gallery, LocalDate today) {
    this.gallery = gallery;
    this.today = today;
    Arrays.stream(DayOfWeek.values()).forEach(day -> days.put(day, new SimpleBooleanProperty()));
    group.subscribe(_ -> reload(true));
  }

  void saveSchedule() {
    submit(() -> {
      String grace = graceMinutes.get().strip();
      if (!grace.matches("\\d{0,6}")) {
        throw new MienException("\"" + grace + "\" is not a number of minutes.");
      }
      var schedule =
          new Schedule(
              getGroup(),
              since.get().isBlank()
                  ? LocalDate.EPOCH
                  : DateTimeParser.parseDate(since.get(), today),
              days.entrySet().stream()
                  .filter(day -> day.getValue().get())
                  .map(Map.Entry::getKey)
                  .collect(Collectors.toSet()),
              start.get().isBlank() ? null : DateTimeParser.parseTime(start.get()),
              Integer.parseInt("0" + grace));
      return service -> service.setSchedule(schedule);
    });
  }

  void addHoliday() {
    submit(() -> {
      var holiday =
          new Holiday(
              getGroup(),
              DateTimeParser.parseDateRange(holidayFirst.get(), holidayLast.get(), today),
              holidayName.get());
      List.of(holidayFirst, holidayLast, holidayName).forEach(field -> field.set(""));
      return service -> service.addHoliday(holiday);
    });
  }

  void remove(Item item) {
    submit(item::removal);
  }

  private void submit(Supplier<Consumer<ScheduleService>> parser) {
    try {
      Consumer<ScheduleService> change = parser.get();
      error.set("");
      gallery.change(mien -> change.accept(mien.attendance().schedules()), () -> reload(false));
    } catch (MienException e) {
      error.set(e.getMessage());
    }
  }

  private @Nullable String getGroup() {
    return EVERYONE.equals(group.get()) ? null : group.get();
  }

  private void reload(boolean fillsForm) {
    String chosenGroup = getGroup();
    gallery.read(
        mien -> {
          ScheduleService service = mien.attendance().schedules();
          return new Contents(
              mien.roster().findGroups(),
              listItems(service),
              service.getSchedule(chosenGroup, today));
        },
        contents -> {
          groups.set(Stream.concat(Stream.of(EVERYONE), contents.groups.stream()).toList());
          items.set(contents.items);
          if (fillsForm && Objects.equals(chosenGroup, getGroup())) {
            days.forEach((day, selected) -> selected.set(contents.current.days().contains(day)));
            start.set(Objects.toString(contents.current.start(), ""));
            graceMinutes.set(String.valueOf(contents.current.graceMinutes()));
          }
        });
  }

  private static List<Item> listItems(ScheduleService schedules) {
    return Stream.concat(
            schedules.findSchedules().stream()
                .map(item ->
                    new Item(
                        AttendanceFormat.toText(item), service -> service.removeSchedule(item))),
            schedules.findHolidays().stream()
                .map(item ->
                    new Item(
                        AttendanceFormat.toText(item),
                        service -> service.removeHolidays(item.group(), item.dates()))))
        .toList();
  }
}
