package app.mien.cli;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import app.mien.identity.Identity;
import app.mien.recognition.Identification;
import app.mien.report.SightingFormatter;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code people} commands that change the gallery. Each leaves it trained. */
final class PeopleSubcommands {
  private PeopleSubcommands() {}

  /** A change that cannot be undone. */
  abstract static class ConfirmableCommand extends GalleryCommand {
    @Option(
        names = {"-y", "--yes"},
        description = "Do not ask for confirmation.")
    boolean yes;

    /**
     * Asks before the photos of {@code person} are erased. The question starts with {@code prefix}.
     */
    final void confirmErasure(String prefix, Person person) {
      confirm(yes, prefix + formatCount(person.photos(), "photo") + " for good?");
    }
  }

  @Command(name = "remove-photo", description = "Remove a photo or a \"not\" pattern, by its id.")
  static final class RemovePhotoCommand extends ConfirmableCommand {
    @Parameters(paramLabel = "ID", description = "As `people show` prints it.")
    String id;

    @Override
    void run(Mien mien) {
      confirm(yes, "Remove " + id + " for good?");
      if (!mien.faces().removeNegativeSample(id)) {
        mien.faces().removePhoto(id);
      }
      out().println("Removed " + id + ".");
      retrain(mien);
    }
  }

  @Command(name = "move-photo", description = "Give a photo to another person.")
  static final class MovePhotoCommand extends GalleryCommand {
    @Parameters(index = "0", paramLabel = "ID", description = "As `people show` prints it.")
    String id;

    @Parameters(
        index = "1",
        paramLabel = "NAME",
        description = "Who it shows. A new name adds a person.")
    String name;

    @Override
    void run(Mien mien) {
      Person person = mien.faces().movePhoto(id, name);
      out().println(person.name() + " now has " + formatCount(person.photos(), "photo") + ".");
      retrain(mien);
    }
  }

  @Command(name = "reject", description = "Say that a photo does not show the person it was named.")
  static final class RejectCommand extends GalleryCommand {
    @Parameters(index = "0", paramLabel = "NAME")
    String name;

    @Parameters(index = "1", paramLabel = "PHOTO", description = "Only the face's vector is kept.")
    Path photo;

    @Override
    void run(Mien mien) {
      Person person = mien.faces().getPerson(name);
      List<Identification> faces = mien.identify(photo);
      List<Identification> candidates =
          faces.size() == 1 ? faces : faces.stream().filter(face -> isNamed(face, person)).toList();
      if (candidates.size() != 1) {
        throw new MienException(
            "%s shows %s, and %d named %s. Crop it to the face that you mean."
                .formatted(
                    photo, formatCount(faces.size(), "face"), candidates.size(), person.name()));
      }
      mien.enrolment().reject(name, candidates.getFirst().face().crop());
      retrain(mien);
      out().println("That face will not be named " + person.name() + ".");
      printRecentVisits(mien, person);
    }

    /** The same face may have been logged under the wrong name. */
    private void printRecentVisits(Mien mien, Person person) {
      ZoneId zone = ZoneId.systemDefault();
      List<Sighting> visits =
          mien.attendance().findVisits(LocalDate.now(zone).minusDays(1), null, person.name(), zone);
      if (!visits.isEmpty()) {
        err()
            .println(
                "If one of these visits was that face too: mien sightings delete ID, or correct ID --name NAME");
        visits.forEach(visit -> err().println(SightingFormatter.toText(visit, zone)));
      }
    }

    private static boolean isNamed(Identification face, Person person) {
      return face.identity() instanceof Identity.Known known && known.name().equals(person.name());
    }
  }

  @Command(name = "rename", description = "Change a person's name.")
  static final class RenameCommand extends GalleryCommand {
    @Parameters(index = "0", paramLabel = "OLD")
    String from;

    @Parameters(index = "1", paramLabel = "NEW")
    String to;

    @Override
    void run(Mien mien) {
      Person person = mien.rename(from, to);
      out().println("Renamed " + from + " to " + person.name() + ".");
      train(mien.training()::update);
    }
  }

  @Command(name = "merge", description = "Make two people one, who keeps the second name.")
  static final class MergeCommand extends ConfirmableCommand {
    @Parameters(index = "0", paramLabel = "FROM")
    String from;

    @Parameters(index = "1", paramLabel = "INTO")
    String into;

    @Override
    void run(Mien mien) {
      String source = mien.faces().getPerson(from).name();
      String target = mien.faces().getPerson(into).name();
      confirm(yes, "Merge " + source + " into " + target + "?");
      Person person = mien.merge(source, target);
      out().println(person.name() + " now has " + formatCount(person.photos(), "photo") + ".");
      retrain(mien);
    }
  }

  @Command(name = "forget", description = "Erase a person, their photos and their sightings.")
  static final class ForgetCommand extends ConfirmableCommand {
    @Parameters(paramLabel = "NAME", description = "A name or member id.")
    String name;

    @Override
    void run(Mien mien) {
      Person person = mien.faces().getPerson(name);
      confirmErasure("Erase " + person.name() + " and ", person);
      mien.forget(name);
      out().println("Forgot " + person.name() + ".");
    }
  }
}
