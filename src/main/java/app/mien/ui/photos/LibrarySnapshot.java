package app.mien.ui.photos;

import app.mien.gallery.FaceGroup;
import app.mien.library.LibraryDirectory;
import app.mien.library.LibraryService;
import app.mien.library.Suggestion;
import app.mien.ui.model.TextFormats;
import java.util.List;

/** The library at one revision. */
record LibrarySnapshot(
    String revision,
    List<LibraryDirectory> directories,
    List<FaceGroup> groups,
    List<Suggestion> suggestions) {
  static final LibrarySnapshot UNREAD = new LibrarySnapshot("", List.of(), List.of(), List.of());

  static LibrarySnapshot read(LibraryService library) {
    // First, so that a concurrent change causes another read.
    String revision = library.getRevision();
    return new LibrarySnapshot(
        revision, library.getDirectories(), library.getGroups(), library.getSuggestions());
  }

  String formatSummary() {
    if (directories.isEmpty()) {
      return "Name the people in unsorted photos";
    }
    return String.join(
        ", ",
        TextFormats.formatCount(
            directories.stream().mapToInt(LibraryDirectory::photoCount).sum(), "photo"),
        TextFormats.formatCount(groups.stream().mapToInt(FaceGroup::faceCount).sum(), "face"),
        TextFormats.formatCount(
                groups.stream().filter(group -> group.name() != null).count(), "person")
            + " named");
  }
}
