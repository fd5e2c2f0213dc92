package app.mien.cli;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.library.LibraryDirectory;
import app.mien.library.ScanReport;
import app.mien.library.TagReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "library",
    description = "Find, group and name the faces in unsorted photos.",
    commandListHeading = "%nCommands:%n",
    subcommands = {
      LibraryCommand.ScanCommand.class,
      LibraryQuerySubcommands.GroupsCommand.class,
      LibraryQuerySubcommands.ShowCommand.class,
      LibraryEditSubcommands.NameCommand.class,
      LibraryEditSubcommands.MergeCommand.class,
      LibraryEditSubcommands.SplitCommand.class,
      LibraryEditSubcommands.IgnoreCommand.class,
      LibraryQuerySubcommands.SuggestionsCommand.class,
      LibraryEditSubcommands.ConfirmCommand.class,
      LibraryEditSubcommands.RejectCommand.class,
      LibraryQuerySubcommands.FindCommand.class,
      LibraryCommand.TagCommand.class,
      LibraryCommand.RemoveCommand.class
    },
    footer = {
      "%nAlone, it lists the library's folders. Photos are never changed.%n%nExamples:",
      "  mien library scan ~/Pictures",
      "  mien library groups",
      "  mien library name 1 Ada",
      "  mien library find Ada"
    })
final class LibraryCommand extends GalleryCommand {
  static final String EMPTY_MESSAGE =
      "The library is empty. Add photos with: mien library scan FOLDER";

  @Override
  void run(Mien mien) {
    List<LibraryDirectory> directories = mien.library().getDirectories();
    if (directories.isEmpty()) {
      err().println(EMPTY_MESSAGE);
    }
    directories.forEach(directory ->
        out().println(directory.path() + "  " + formatCount(directory.photoCount(), "photo")));
  }

  /** {@code directories}, or if it is empty, all the library's. */
  private static List<Path> resolveDirectories(Mien mien, List<Path> directories) {
    List<Path> resolved =
        directories.isEmpty()
            ? mien.library().getDirectories().stream().map(LibraryDirectory::path).toList()
            : directories;
    if (resolved.isEmpty()) {
      throw new MienException(EMPTY_MESSAGE);
    }
    return resolved;
  }

  @Command(
      name = "scan",
      description = "Index the faces in folders. A second scan reads only what has changed.")
  static final class ScanCommand extends GalleryCommand {
    @Parameters(
        paramLabel = "DIR",
        description = "Folders of photos. The default is all that were scanned before.")
    List<Path> directories = List.of();

    @Override
    void run(Mien mien) {
      ScanReport report;
      try (var bar = new ProgressBar(err(), "Scanning")) {
        report = mien.library().scan(resolveDirectories(mien, directories), bar);
      }
      report.unsupported().ifPresent(err()::println);
      report.failures().forEach((file, reason) -> reportFailure(file + ": " + reason));
      report
          .unavailable()
          .forEach(directory ->
              reportFailure(
                  "%s is missing or empty, as on an unplugged drive, so its index was kept. To erase it: mien library remove \"%1$s\""
                      .formatted(directory)));
      out()
          .printf(
              Locale.ROOT,
              "Read %s with %s; %,d unchanged, %,d moved, %,d removed.%n",
              formatCount(report.readCount(), "photo"),
              formatCount(report.faceCount(), "face"),
              report.unchangedCount(),
              report.movedCount(),
              report.removedCount());
      if (report.faceCount() > 0) {
        err().println("To see who is in them: mien library groups");
      }
    }
  }

  @Command(name = "tag", description = "Write the names to XMP sidecars: a.jpg gets a.jpg.xmp.")
  static final class TagCommand extends GalleryCommand {
    @Parameters(
        paramLabel = "DIR",
        description = "Scanned folders. The default is the whole library.")
    List<Path> directories = List.of();

    @Override
    void run(Mien mien) {
      TagReport report;
      try (var bar = new ProgressBar(err(), "Tagging")) {
        report = mien.library().writeTags(resolveDirectories(mien, directories), bar);
      }
      report.conflicts().forEach(err()::println);
      report.failures().forEach(this::reportFailure);
      out()
          .printf(
              Locale.ROOT,
              "Wrote %s; %,d up to date.%n",
              formatCount(report.writtenCount(), "sidecar"),
              report.unchangedCount());
    }
  }

  @Command(
      name = "remove",
      description = "Erase folders from the index. Photos, sidecars and enrolled people stay.")
  static final class RemoveCommand extends GalleryCommand {
    @Parameters(paramLabel = "DIR", description = "Scanned folders, or subfolders of them.")
    List<Path> directories = List.of();

    @Option(names = "--all", description = "Erase the whole index.")
    boolean all;

    @Option(
        names = {"-y", "--yes"},
        description = "Do not ask.")
    boolean yes;

    @Override
    void prepare() {
      if (all != directories.isEmpty()) {
        throw createUsageError("Give either the folders to remove, or --all.");
      }
    }

    @Override
    void run(Mien mien) {
      confirm(yes, "Erase these photos' faces from the index, with your decisions about them?");
      int photoCount = all ? mien.library().removeAll() : 0;
      for (Path directory : directories) {
        photoCount += mien.library().removeDirectory(directory);
        mien.library().getDirectories().stream()
            .filter(root -> directory.toAbsolutePath().normalize().startsWith(root.path()))
            .forEach(root ->
                err()
                    .println(
                        "The next scan of "
                            + root.path()
                            + " will index "
                            + directory
                            + " again."));
      }
      out().println("Removed " + formatCount(photoCount, "photo") + " from the index.");
    }
  }
}
