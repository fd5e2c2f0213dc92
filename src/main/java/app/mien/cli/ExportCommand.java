package app.mien.cli;

import app.mien.Mien;
import app.mien.archive.Tally;
import app.mien.error.MienException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Save the whole gallery as one file, to move it or back it up.",
    footer = {
      "%nThe file holds faces and names, and is not encrypted. Forgetting a person later",
      "does not change it.%n%nExamples:",
      "  mien export gallery.zip",
      "  mien export --network network.json"
    })
final class ExportCommand extends GalleryCommand {
  @Parameters(paramLabel = "FILE", description = "The ZIP file to write.")
  Path file;

  @Option(names = "--network", description = "Write only the network, as JSON for `net predict`.")
  boolean network;

  @Option(
      names = {"-f", "--force"},
      description = "Replace FILE if it exists.")
  boolean force;

  @Override
  void prepare() {
    if (!force && Files.isRegularFile(file)) {
      throw new MienException(file + " exists. Choose another name, or replace it with --force.");
    }
  }

  @Override
  void run(Mien mien) {
    // The empty export of a mistyped --home must not pass for a backup, or replace one.
    if (mien.people().isEmpty()) {
      throw new MienException(getEmptyGalleryMessage());
    }
    if (network) {
      int people = requireRecogniser(mien).classifier().names().size();
      mien.exportNetworkTo(file, force);
      out().println("Exported the network of " + formatPeopleCount(people) + " to " + file + ".");
    } else {
      Tally tally;
      try (var bar = new ProgressBar(err(), "Exporting")) {
        tally = mien.exportTo(file, force, bar);
      }
      out().println("Exported " + describe(tally) + " to " + file + ".");
    }
  }

  static String describe(Tally tally) {
    return formatPeopleCount(tally.people())
        + ", "
        + formatCount(tally.photos(), "photo")
        + (tally.patterns() == 0 ? "" : ", " + formatCount(tally.patterns(), "\"not\" pattern"))
        + " and "
        + formatCount(tally.sightings(), "sighting");
  }
}
