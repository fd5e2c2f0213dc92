package app.mien.cli;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.library.NamingConflictException;
import app.mien.library.NamingResult;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code library} commands that record the user's decisions about groups and faces. */
final class LibraryEditSubcommands {
  private static final String GROUP_HELP = "From `library groups`.";
  private static final String FACE_HELP = "Ids from `library show` or `library suggestions`.";
  private static final String NAME_HELP = "A new or an enrolled person.";

  private LibraryEditSubcommands() {}

  private static String formatResult(NamingResult result) {
    return "%s: %s named, %s added"
        .formatted(
            result.name(),
            GalleryCommand.formatCount(result.faceCount(), "face"),
            GalleryCommand.formatCount(result.enrolledCount(), "photo"));
  }

  @Command(
      name = "name",
      description = "Name a group, enrol its best and most varied faces, and train.")
  static final class NameCommand extends GalleryCommand {
    @Parameters(index = "0", paramLabel = "GROUP", description = GROUP_HELP)
    long group;

    @Parameters(index = "1", paramLabel = "NAME", description = NAME_HELP)
    String name;

    @Option(
        names = "--force",
        description = "Name it even if its faces are too poor, or seem to be someone else's.")
    boolean force;

    @Override
    void run(Mien mien) {
      try {
        out().println(formatResult(mien.library().nameGroup(group, name, force)));
      } catch (NamingConflictException e) {
        throw new MienException(
            e.getMessage() + " Nothing was changed. To name the group anyway, repeat with --force.",
            e);
      }
      retrain(mien);
    }
  }

  @Command(name = "merge", description = "Join groups that show one person.")
  static final class MergeCommand extends GalleryCommand {
    @Parameters(
        arity = "2..*",
        paramLabel = "GROUP",
        description = GROUP_HELP + " At most one may have a name.")
    List<Long> groups;

    @Override
    void run(Mien mien) {
      out().println("Merged into group " + mien.library().mergeGroups(groups) + ".");
      retrain(mien);
    }
  }

  @Command(name = "split", description = "Move faces out of their group, into a new one.")
  static final class SplitCommand extends GalleryCommand {
    @Parameters(arity = "1..*", paramLabel = "FACE", description = FACE_HELP)
    List<Long> faces;

    @Override
    void run(Mien mien) {
      out().println("Moved to group " + mien.library().splitFaces(faces) + ".");
      retrain(mien);
    }
  }

  @Command(name = "ignore", description = "Hide groups, and never name or suggest their faces.")
  static final class IgnoreCommand extends GalleryCommand {
    @Parameters(arity = "1..*", paramLabel = "GROUP", description = GROUP_HELP)
    List<Long> groups;

    @Option(names = "--restore", description = "Stop ignoring them.")
    boolean restore;

    @Override
    void run(Mien mien) {
      mien.library().setIgnored(groups, !restore);
      out()
          .println(
              (restore ? "Restored " : "Ignored ") + formatCount(groups.size(), "group") + ".");
    }
  }

  @Command(name = "confirm", description = "Say that faces show this person, and train.")
  static final class ConfirmCommand extends GalleryCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = NAME_HELP)
    String name;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "FACE", description = FACE_HELP)
    List<Long> faces;

    @Override
    void run(Mien mien) {
      out().println(formatResult(mien.library().confirmFaces(faces, name)));
      retrain(mien);
    }
  }

  @Command(name = "reject", description = "Say that faces do not show this person.")
  static final class RejectCommand extends GalleryCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "An enrolled person.")
    String name;

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "FACE", description = FACE_HELP)
    List<Long> faces;

    @Override
    void run(Mien mien) {
      mien.library().rejectFaces(faces, name);
      out()
          .println(
              "Not "
                  + mien.faces().getPerson(name).name()
                  + ": "
                  + formatCount(faces.size(), "face"));
      retrain(mien);
    }
  }
}
