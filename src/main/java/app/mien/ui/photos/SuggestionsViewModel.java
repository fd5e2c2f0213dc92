package app.mien.ui.photos;

import app.mien.gallery.IndexedFace;
import app.mien.gallery.Person;
import app.mien.library.Suggestion;
import app.mien.ui.model.TextFormats;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The question "Is this NAME?" for one person at a time. */
final class SuggestionsViewModel {
  private final PhotosViewModel photos;
  private final ObjectProperty<@Nullable Person> person = new SimpleObjectProperty<>();
  private final TileSelection<IndexedFace> faces = new TileSelection<>();
  private final IntegerProperty totalCount = new SimpleIntegerProperty();

  /** The other people's suggestions, in the order in which they will be shown. */
  private final Deque<Suggestion> queue = new ArrayDeque<>();

  private boolean showing;

  SuggestionsViewModel(PhotosViewModel photos) {
    this.photos = photos;
    photos.addLoadListener(this::setSuggestions);
  }

  /** Null if there are no suggestions. */
  ReadOnlyObjectProperty<@Nullable Person> personProperty() {
    return person;
  }

  TileSelection<IndexedFace> getFaces() {
    return faces;
  }

  /** The number of suggested faces, of all people. */
  ReadOnlyIntegerProperty totalCountProperty() {
    return totalCount;
  }

  /** While the question is showing, a reload does not replace the faces that it is about. */
  void setShowing(boolean isShowing) {
    showing = isShowing;
  }

  private void setSuggestions(LibrarySnapshot snapshot) {
    queue.clear();
    queue.addAll(snapshot.suggestions());
    Person shown = person.get();
    Optional<Suggestion> current =
        queue.stream()
            .filter(
                suggestion -> showing && shown != null && suggestion.person().id() == shown.id())
            .findFirst();
    if (current.isEmpty()) {
      showNextPerson();
      return;
    }
    queue.remove(current.get());
    // Retraining may name or reorder the selected faces just as the user presses a key.
    var byId = new LinkedHashMap<Long, IndexedFace>();
    Set<Long> suggestedIds =
        current.get().faces().stream().map(IndexedFace::id).collect(Collectors.toSet());
    faces.getItems().stream()
        .filter(face ->
            suggestedIds.contains(face.id()) || faces.selectedProperty().get().contains(face))
        .forEach(face -> byId.put(face.id(), face));
    current.get().faces().forEach(face -> byId.putIfAbsent(face.id(), face));
    person.set(current.get().person());
    faces.setItems(List.copyOf(byId.values()));
    updateTotalCount();
  }

  private void showNextPerson() {
    Suggestion next = queue.poll();
    person.set(next == null ? null : next.person());
    faces.setItems(next == null ? List.of() : next.faces());
    faces.select(0, false);
    updateTotalCount();
  }

  private void updateTotalCount() {
    totalCount.set(
        faces.getItems().size()
            + queue.stream().mapToInt(suggestion -> suggestion.faces().size()).sum());
  }

  /** Leaves this person's remaining faces for later. */
  void skipPerson() {
    Person shown = person.get();
    if (shown != null) {
      queue.add(new Suggestion(shown, List.copyOf(faces.getItems())));
      showNextPerson();
    }
  }

  /** Answers for the selected faces, and selects the next. */
  void answer(boolean isPerson) {
    Person shown = person.get();
    if (shown == null || faces.getSelected().isEmpty()) {
      return;
    }
    int position = faces.getItems().indexOf(faces.getSelected().getFirst());
    List<Long> ids = faces.removeSelected().stream().map(IndexedFace::id).toList();
    faces.select(position, false);
    updateTotalCount();
    if (faces.getItems().isEmpty()) {
      showNextPerson();
    }
    if (isPerson) {
      photos.submitDecision(
          library -> library.confirmFaces(ids, shown.name()), GroupsViewModel::formatNaming);
    } else {
      photos.submitDecision(
          library -> {
            library.rejectFaces(ids, shown.name());
            return ids.size();
          },
          count ->
              "Marked %s as not %s."
                  .formatted(
                      TextFormats.formatCount(count, "face"),
                      TextFormats.formatName(shown.name())));
    }
  }
}
