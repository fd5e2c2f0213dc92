package app.mien.cli;

import app.mien.Mien;
import app.mien.attendance.AttendanceService;
import app.mien.attendance.DateTimeParser;
import app.mien.error.MienException;
import app.mien.gallery.Sighting;
import app.mien.platform.OutputFile;
import app.mien.report.SightingFormatter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code sightings} commands that change the log. */
final class SightingSubcommands {
  private SightingSubcommands() {}

  /** A time without a date is on the day of {@code sameDayAs}. */
  private static Instant parseInstant(String input, Instant sameDayAs) {
    ZoneId zone = ZoneId.systemDefault();
    return DateTimeParser.parseInstant(input, LocalDate.ofInstant(sameDayAs, zone), zone);
  }

  private static String describe(Sighting visit) {
    return SightingFormatter.toText(visit, ZoneId.systemDefault()).strip();
  }

  @Command(name = "add", description = "Add a visit by hand.")
  static final class AddCommand extends GalleryCommand {
    @Parameters(index = "0", paramLabel = "NAME")
    String name;

    @Parameters(
        index = "1",
        paramLabel = "ARRIVED",
        description = "Such as 9:05, 5:30pm or \"2027-01-25 17:30\".")
    String arrived;

    @Parameters(
        index = "2",
        arity = "0..1",
        paramLabel = "DEPARTED",
        description = "Give its date too if it is on a later day.")
    @Nullable String departed;

    @Option(names = "--date", paramLabel = "DATE", description = "The day. The default is today.")
    String date = "today";

    @Override
    void run(Mien mien) {
      ZoneId zone = ZoneId.systemDefault();
      Instant start =
          DateTimeParser.parseInstant(
              arrived, DateTimeParser.parseDate(date, LocalDate.now(zone)), zone);
      Instant end = departed == null ? start : parseInstant(departed, start);
      out().println("Added " + describe(mien.attendance().addVisit(name, start, end)));
    }
  }

  @Command(name = "correct", description = "Change an entry's person or times.")
  static final class CorrectCommand extends GalleryCommand {
    @Parameters(paramLabel = "ID", description = "As `sightings --entries` prints it.")
    long id;

    @Option(names = "--name", paramLabel = "NAME", description = "Who it really was.")
    @Nullable String name;

    @Option(
        names = "--arrived",
        paramLabel = "TIME",
        description = "Without a date, it is on the day that the visit began.")
    @Nullable String arrived;

    @Option(
        names = "--departed",
        paramLabel = "TIME",
        description = "Likewise, or for a visit across midnight, on the day that it ended.")
    @Nullable String departed;

    @Override
    void prepare() {
      if (name == null && arrived == null && departed == null) {
        throw createUsageError("Say what to change: --name, --arrived or --departed.");
      }
    }

    @Override
    void run(Mien mien) {
      Sighting visit = mien.write(() -> correctVisit(mien.attendance()));
      out().println("Corrected " + describe(visit));
    }

    private Sighting correctVisit(AttendanceService attendance) {
      Sighting old = attendance.getVisit(id);
      Instant start = arrived == null ? old.arrived() : parseInstant(arrived, old.arrived());
      Instant end = departed == null ? old.departed() : parseInstant(departed, start);
      if (departed != null && end.isBefore(start)) {
        end = parseInstant(departed, old.departed());
      }
      return attendance.correctVisit(id, name == null ? old.name() : name, start, end);
    }
  }

  @Command(name = "confirm", description = "Count unverified visits as present.")
  static final class ConfirmCommand extends GalleryCommand {
    @Parameters(arity = "1..*", paramLabel = "ID", description = "From `sightings --entries`.")
    List<Long> ids;

    @Override
    void run(Mien mien) {
      mien.write(() -> ids.stream().map(mien.attendance()::confirmVisit).toList())
          .forEach(visit -> out().println("Confirmed " + describe(visit)));
    }
  }

  @Command(
      name = "snapshots",
      description = "Show or set whether a snapshot of each arrival is stored.")
  static final class SnapshotsCommand extends PeopleSubcommands.ConfirmableCommand {
    @Parameters(
        arity = "0..1",
        paramLabel = "on|off|delete",
        description = "Off keeps the stored ones, and delete removes them.")
    String action = "";

    @Override
    void run(Mien mien) {
      AttendanceService attendance = mien.attendance();
      switch (action.toLowerCase(Locale.ROOT)) {
        case "" -> {}
        case "on" -> attendance.setTakingSnapshots(true);
        case "off" -> attendance.setTakingSnapshots(false);
        case "delete" -> {
          confirm(yes, "Delete every snapshot for good?");
          out().println("Deleted " + formatCount(attendance.deleteSnapshots(), "snapshot") + ".");
        }
        default -> throw createUsageError("Give on, off or delete, not \"" + action + "\".");
      }
      out().println("Snapshots are " + (attendance.isTakingSnapshots() ? "on." : "off."));
    }
  }

  @Command(name = "save-snapshot", description = "Save a visit's snapshot as a new JPEG file.")
  static final class SaveSnapshotCommand extends GalleryCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "From `sightings --entries`.")
    long id;

    @Parameters(index = "1", paramLabel = "FILE")
    Path file;

    @Override
    void run(Mien mien) {
      Sighting visit = mien.attendance().getVisit(id);
      byte[] jpeg =
          mien.attendance()
              .readSnapshot(id)
              .orElseThrow(() -> new MienException("The sighting " + id + " has no snapshot."));
      new OutputFile(file, new OutputFile.Kind("a file that Mien may replace", true, _ -> false))
          .write(jpeg);
      out().println("Saved the snapshot of " + visit.name() + " to " + file + ".");
    }
  }

  @Command(name = "delete", description = "Delete entries.")
  static final class DeleteCommand extends PeopleSubcommands.ConfirmableCommand {
    @Parameters(arity = "1..*", paramLabel = "ID", description = "From `sightings --entries`.")
    List<Long> ids;

    @Override
    void run(Mien mien) {
      List<Sighting> visits = ids.stream().distinct().map(mien.attendance()::getVisit).toList();
      confirm(yes, "Delete " + formatCount(visits.size(), "sighting") + " for good?");
      mien.write(() ->
              visits.stream().map(visit -> mien.attendance().removeVisit(visit.id())).toList())
          .forEach(visit -> out().println("Deleted " + describe(visit)));
    }
  }

  @Command(name = "retention", description = "Show or set how long sightings are kept.")
  static final class RetentionCommand extends PeopleSubcommands.ConfirmableCommand {
    @Parameters(arity = "0..1", paramLabel = "DAYS", description = "A number of days, or forever.")
    @Nullable String period;

    @Override
    void run(Mien mien) {
      if (period != null) {
        setPeriod(
            mien.attendance(),
            period.equalsIgnoreCase("forever") ? OptionalInt.empty() : parseDays(period));
      }
      OptionalInt days = mien.attendance().getRetentionDays();
      String kept = days.isPresent() ? "for " + formatCount(days.getAsInt(), "day") : "forever";
      out().println("Sightings are kept " + kept + ".");
    }

    private OptionalInt parseDays(String input) {
      if (!input.matches("[1-9]\\d{0,8}")) {
        throw createUsageError("Give a number of days, such as 90, or the word forever.");
      }
      return OptionalInt.of(Integer.parseInt(input));
    }

    private void setPeriod(AttendanceService attendance, OptionalInt days) {
      int expiredCount = attendance.countExpired(days);
      confirm(
          yes || expiredCount == 0,
          "Delete " + formatCount(expiredCount, "older sighting") + " for good?");
      int deletedCount = attendance.setRetentionDays(days);
      if (deletedCount > 0) {
        out().println("Deleted " + formatCount(deletedCount, "older sighting") + ".");
      }
    }
  }
}
