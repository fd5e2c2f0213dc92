package app.mien.cli;

import app.mien.Mien;
import app.mien.gallery.NamedSource;
import app.mien.live.Source;
import app.mien.report.JsonLine;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sources",
    description = "Add, list and remove named cameras and streams.",
    subcommands = {
      SourcesCommand.AddSource.class,
      SourcesCommand.ListSources.class,
      SourcesCommand.RemoveSource.class
    },
    commandListHeading = "%nCommands:%n",
    footer = {
      "%nExamples:",
      "  mien sources add \"Front desk\" 0",
      "  mien sources add \"Back door\" rtsp://USER:PASSWORD@HOST/PATH",
      "  mien watch --all --log"
    })
final class SourcesCommand extends GalleryCommand {
  static final String NO_SOURCES_MESSAGE =
      "There are no named sources yet. Add one with: mien sources add NAME CAMERA_OR_URL";

  @Override
  void run(Mien mien) {
    printSources(this, mien.live().getSources());
  }

  private static void printSources(Subcommand command, List<NamedSource> sources) {
    if (sources.isEmpty()) {
      command.err().println(NO_SOURCES_MESSAGE);
    }
    int width = sources.stream().mapToInt(source -> source.name().length()).max().orElse(0);
    for (NamedSource source : sources) {
      String rotation =
          source.rotation().isPresent() ? "  rotated by " + source.rotation().getAsInt() : "";
      command
          .out()
          .println(
              source.name()
                  + " ".repeat(width - source.name().length() + 2)
                  + source.getLabel()
                  + rotation);
    }
  }

  @Command(
      name = "add",
      description = "Keep a camera or stream with the gallery, under a name.",
      sortOptions = false)
  static final class AddSource extends GalleryCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "What events and the log call it.")
    String name;

    @Parameters(
        index = "1",
        paramLabel = "CAMERA_OR_URL",
        description =
            "A camera's number or name, a stream's address, or a video file. With -, it is read from standard input.")
    String address;

    @Mixin SourceOptions sourceOptions;

    @Option(names = "--replace", description = "Replace a source of that name.")
    boolean replace;

    @Override
    void run(Mien mien) {
      Source source =
          sourceOptions.createSource(
              Source.parseAddress(address.equals("-") ? readAddress() : address));
      NamedSource added = mien.live().addSource(name, source.input(), source.rotation(), replace);
      out().println("Added " + added + ".");
    }

    private static String readAddress() {
      return isInteractive()
          ? new String(
              Objects.requireNonNullElse(
                  Objects.requireNonNull(System.console()).readPassword("Address: "), new char[0]))
          : Objects.requireNonNullElse(IO.readln(), "");
    }
  }

  @Command(name = "list", description = "List the sources, without their passwords.")
  static final class ListSources extends GalleryCommand {
    @Option(names = "--json", description = "Print one JSON object a source.")
    boolean json;

    @Override
    void run(Mien mien) {
      if (json) {
        mien.live().getSources().stream().map(ListSources::toJson).forEach(out()::println);
      } else {
        printSources(this, mien.live().getSources());
      }
    }

    private static String toJson(NamedSource source) {
      return JsonLine.of(json -> {
        json.writeStringProperty("name", source.name())
            .writeStringProperty("kind", source.kind().name().toLowerCase(Locale.ROOT))
            .writeStringProperty("address", source.getLabel())
            .writeName("rotate");
        source.rotation().ifPresentOrElse(json::writeNumber, json::writeNull);
      });
    }
  }

  @Command(name = "remove", description = "Erase a source and its password. Its sightings stay.")
  static final class RemoveSource extends GalleryCommand {
    @Parameters(paramLabel = "NAME")
    String name;

    @Override
    void run(Mien mien) {
      out().println("Removed " + mien.live().removeSource(name).name() + ".");
    }
  }
}
