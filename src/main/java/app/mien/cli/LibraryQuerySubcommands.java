package app.mien.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.gallery.FaceGroup;
import app.mien.gallery.IndexedFace;
import app.mien.library.PhotoMatch;
import app.mien.library.Suggestion;
import app.mien.report.JsonLine;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.function.BiConsumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JsonGenerator;

/** The {@code library} commands that list groups, faces and photos. */
final class LibraryQuerySubcommands {
  private LibraryQuerySubcommands() {}

  private static String formatFace(IndexedFace face) {
    return "%d  %s  at %d,%d"
        .formatted(face.id(), face.file(), (int) face.box().x(), (int) face.box().y());
  }

  private static void writeFaces(
      JsonGenerator json,
      List<IndexedFace> faces,
      BiConsumer<JsonGenerator, IndexedFace> firstProperty) {
    json.writeArrayPropertyStart("faces");
    for (IndexedFace face : faces) {
      firstProperty.accept(json.writeStartObject(), face);
      json.writeObjectPropertyStart("box")
          .writeNumberProperty("x", (int) face.box().x())
          .writeNumberProperty("y", (int) face.box().y())
          .writeNumberProperty("width", (int) face.box().width())
          .writeNumberProperty("height", (int) face.box().height())
          .writeEndObject()
          .writeNumberProperty("id", face.id())
          .writeBooleanProperty("confirmed", face.confirmed())
          .writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeFile(JsonGenerator json, IndexedFace face) {
    json.writeStringProperty("file", face.file().toString());
  }

  @Command(name = "groups", description = "List the groups of faces, largest first.")
  static final class GroupsCommand extends GalleryCommand {
    @Option(names = "--json", description = "Print one JSON object a group, single faces included.")
    boolean json;

    @Option(names = "--all", description = "Include ignored groups and single faces.")
    boolean all;

    @Override
    void run(Mien mien) {
      SequencedMap<FaceGroup, List<IndexedFace>> groups = mien.library().getFacesByGroup();
      if (groups.isEmpty()) {
        err()
            .println(
                mien.library().getDirectories().isEmpty()
                    ? LibraryCommand.EMPTY_MESSAGE
                    : "The library has no faces.");
      }
      List<FaceGroup> listed =
          groups.keySet().stream()
              .filter(group ->
                  all
                      || (!group.ignored()
                          && (json || group.faceCount() > 1 || group.name() != null)))
              .toList();
      int nameWidth =
          Math.min(40, listed.stream().mapToInt(group -> getLabel(group).length()).max().orElse(1));
      for (FaceGroup group : listed) {
        List<IndexedFace> faces = requireNonNull(groups.get(group));
        out()
            .println(
                json
                    ? formatJson(group, faces)
                    : String.format(
                        Locale.ROOT,
                        "%5d  %-" + nameWidth + "s  %12s  %s",
                        group.number(),
                        getLabel(group),
                        formatCount(group.faceCount(), "face"),
                        faces.getFirst().file()));
      }
      if (!json && listed.size() < groups.size()) {
        err()
            .printf(
                Locale.ROOT,
                "Single faces and ignored groups, which --all lists: %,d%n",
                groups.size() - listed.size());
      }
      if (!json && listed.stream().anyMatch(group -> group.name() == null)) {
        err().println("To name a group: mien library name GROUP NAME");
      }
    }

    private static String getLabel(FaceGroup group) {
      return requireNonNullElse(group.name(), group.ignored() ? "(ignored)" : "(no name)");
    }

    private static String formatJson(FaceGroup group, List<IndexedFace> faces) {
      return JsonLine.of(line -> {
        line.writeNumberProperty("group", group.number()).writeStringProperty("name", group.name());
        writeFaces(line, faces, LibraryQuerySubcommands::writeFile);
        line.writeBooleanProperty("ignored", group.ignored());
      });
    }
  }

  @Command(name = "show", description = "List a group's faces: id, photo and position.")
  static final class ShowCommand extends GalleryCommand {
    @Parameters(paramLabel = "GROUP", description = "A number from `library groups`.")
    long group;

    @Override
    void run(Mien mien) {
      if (mien.library().getGroups().stream().noneMatch(listed -> listed.number() == group)) {
        throw new MienException(
            "There is no group " + group + ". To list them: mien library groups");
      }
      mien.library().getFaces(group).forEach(face -> out().println(formatFace(face)));
    }
  }

  @Command(name = "suggestions", description = "List unnamed faces that resemble enrolled people.")
  static final class SuggestionsCommand extends GalleryCommand {
    @Option(names = "--json", description = "Print one JSON object a person.")
    boolean json;

    @Override
    void run(Mien mien) {
      List<Suggestion> suggestions = mien.library().getSuggestions();
      for (Suggestion suggestion : suggestions) {
        if (json) {
          out()
              .println(
                  JsonLine.of(line ->
                      writeFaces(
                          line.writeStringProperty("name", suggestion.person().name()),
                          suggestion.faces(),
                          LibraryQuerySubcommands::writeFile)));
        } else {
          out().println("Is this " + suggestion.person().name() + "?");
          suggestion.faces().forEach(face -> out().println("  " + formatFace(face)));
        }
      }
      err()
          .println(
              suggestions.isEmpty()
                  ? "There are no suggestions."
                  : "Answer with: mien library confirm NAME FACE..., or mien library reject NAME FACE...");
    }
  }

  @Command(name = "find", description = "Print the photos that show all these people.")
  static final class FindCommand extends GalleryCommand {
    @Parameters(arity = "1..*", paramLabel = "NAME", description = "Enrolled people.")
    List<String> names;

    @Option(names = "--json", description = "Print one JSON object a photo.")
    boolean json;

    @Override
    void run(Mien mien) {
      List<PhotoMatch> photos = mien.library().findPhotos(names);
      if (photos.isEmpty()) {
        err()
            .println(
                mien.library().getDirectories().isEmpty()
                    ? LibraryCommand.EMPTY_MESSAGE
                    : "No photo was found.");
      }
      photos.forEach(photo -> out().println(json ? formatJson(photo) : photo.file()));
    }

    private static String formatJson(PhotoMatch photo) {
      return JsonLine.of(line ->
          writeFaces(
              line.writeStringProperty("file", photo.file().toString()),
              photo.faces(),
              (object, face) -> object.writeStringProperty("name", face.name())));
    }
  }
}
