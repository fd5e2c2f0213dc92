package app.mien.ui.photos;

import static java.util.Objects.requireNonNull;

import app.mien.gallery.FaceGroup;
import app.mien.library.PhotoMatch;
import app.mien.ui.model.TextFormats;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The photos that show all the selected people. */
final class SearchViewModel {
  private final PhotosViewModel photos;
  private final TileSelection<FaceGroup> people = new TileSelection<>();
  private final TileSelection<PhotoMatch> results = new TileSelection<>();
  private final StringProperty caption = new SimpleStringProperty("");
  private long requestCount;

  SearchViewModel(PhotosViewModel photos) {
    this.photos = photos;
    people.selectedProperty().subscribe(this::search);
    photos.addLoadListener(snapshot -> {
      Set<Long> numbers =
          people.getSelected().stream().map(FaceGroup::number).collect(Collectors.toSet());
      people.setItems(
          snapshot.groups().stream()
              .filter(group -> group.name() != null)
              .sorted(
                  Comparator.comparing(
                      group -> requireNonNull(group.name()), java.text.Collator.getInstance()))
              .toList());
      people.selectMatching(group -> numbers.contains(group.number()));
      search();
    });
  }

  /** The named groups, by name. */
  TileSelection<FaceGroup> getPeople() {
    return people;
  }

  TileSelection<PhotoMatch> getResults() {
    return results;
  }

  ReadOnlyStringProperty captionProperty() {
    return caption;
  }

  /** The paths of the selected photos, or else of all, one a line. */
  String formatPaths() {
    return (results.getSelected().isEmpty() ? results.getItems() : results.getSelected())
        .stream().map(photo -> photo.file() + System.lineSeparator()).collect(Collectors.joining());
  }

  private void search() {
    List<String> names =
        people.getSelected().stream().map(group -> requireNonNull(group.name())).toList();
    long request = ++requestCount;
    if (names.isEmpty()) {
      results.setItems(List.of());
      caption.set("Tick one or more people");
      return;
    }
    photos
        .getExecutor()
        .read(
            mien -> mien.library().findPhotos(names),
            found -> {
              if (request == requestCount) {
                results.setItems(found);
                caption.set(
                    TextFormats.formatCount(found.size(), "photo")
                        + " of "
                        + names.stream()
                            .map(TextFormats::formatName)
                            .collect(Collectors.joining(" and ")));
              }
            },
            () -> {});
  }
}
