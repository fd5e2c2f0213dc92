package app.mien.cli;

import app.mien.Mien;
import app.mien.attendance.RosterImportReport;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.Person;
import app.mien.report.AttendanceFormat;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code people} commands for the roster. */
final class RosterSubcommands {
  private RosterSubcommands() {}

  @Command(
      name = "import",
      description = "Add or update members from a CSV file, with their ID photos.")
  static final class ImportRosterCommand extends GalleryCommand {
    @Parameters(
        paramLabel = "ROSTER.csv",
        description = "It has the columns id, name and group. Only name is required.")
    Path roster;

    @Option(
        names = "--photos",
        paramLabel = "DIR",
        description = "Photos whose file names start with a member's id, or are their name.")
    @Nullable Path photoDirectory;

    @Override
    void run(Mien mien) {
      RosterImportReport report;
      try (var bar = new ProgressBar(err(), "Enrolling")) {
        report = mien.roster().importFrom(roster, photoDirectory, bar);
      }
      out().println(report.formatSummary());
      report
          .formatLists()
          .forEach((title, lines) -> {
            out().println(title + " (" + lines.size() + "):");
            lines.forEach(line -> out().println("  " + line));
          });
      if (!report.unusablePhotos().isEmpty()) {
        reportFailure("Skipped " + formatCount(report.unusablePhotos().size(), "photo") + ".");
      }
      retrain(mien);
    }
  }

  /** A command that takes a member's details. */
  abstract static class DetailsCommand extends GalleryCommand {
    @Parameters(paramLabel = "NAME")
    String name;

    @Option(names = "--id", paramLabel = "ID", description = "The member id; \"\" for none.")
    @Nullable String memberId;

    @Option(names = "--group", paramLabel = "GROUP", description = "The group; \"\" for none.")
    @Nullable String group;
  }

  @Command(name = "add", description = "Add a member without photos.")
  static final class AddMemberCommand extends DetailsCommand {
    @Override
    void run(Mien mien) {
      Person person = mien.roster().add(new MemberDetails(name, memberId, group));
      out().println("Added " + AttendanceFormat.formatMember(person) + ".");
      train(mien.training()::update);
    }
  }

  @Command(name = "edit", description = "Change a member's id or group.")
  static final class EditMemberCommand extends DetailsCommand {
    @Override
    void prepare() {
      if (memberId == null && group == null) {
        throw createUsageError("Say what to change: --id or --group.");
      }
    }

    @Override
    void run(Mien mien) {
      Person person = mien.faces().getPerson(name);
      var details =
          new MemberDetails(
              person.plainName(),
              memberId == null ? person.memberId() : memberId,
              group == null ? person.group() : group);
      out()
          .println(
              "Updated "
                  + AttendanceFormat.formatMember(mien.roster().update(name, details))
                  + ".");
      train(mien.training()::update);
    }
  }

  @Command(name = "archive", description = "Erase a leaver's face data, and keep their attendance.")
  static final class ArchiveMemberCommand extends PeopleSubcommands.ConfirmableCommand {
    @Parameters(paramLabel = "NAME", description = "A name or member id.")
    String name;

    @Override
    void run(Mien mien) {
      Person person = mien.faces().getPerson(name);
      confirmErasure("Archive " + person.name() + ", and erase ", person);
      mien.roster().archive(name);
      out().println("Archived " + person.name() + ". Their attendance stays.");
      train(mien.training()::update);
    }
  }

  @Command(name = "restore", description = "Make an archived member a member again.")
  static final class RestoreMemberCommand extends GalleryCommand {
    @Parameters(paramLabel = "NAME", description = "A name or member id.")
    String name;

    @Override
    void run(Mien mien) {
      out()
          .println(
              "Restored " + mien.roster().restore(name).name() + ". Enrol a photo of them again.");
      train(mien.training()::update);
    }
  }
}
