package app.mien.ui.photos;

import static java.util.Objects.requireNonNull;

import app.mien.Mien;
import app.mien.gallery.FaceGroup;
import app.mien.gallery.IndexedFace;
import app.mien.library.NamingConflictException;
import app.mien.library.NamingResult;
import app.mien.ui.model.TextFormats;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/**
 * One list of groups (unnamed, named or ignored), the faces of the selected ones, and their
 * actions.
 */
final class GroupsViewModel {
  private final PhotosViewModel photos;
  private final Consumer<Conflict> conflictListener;
  private final TileSelection<FaceGroup> groups = new TileSelection<>();
  private final TileSelection<IndexedFace> faces = new TileSelection<>();
  private final StringProperty name = new SimpleStringProperty("");
  private List<Long> selectedNumbers = List.of();

  /** The groups to select at the next load, because their name was refused. */
  private List<Long> refusedNumbers = List.of();

  private long faceRequestCount;
  private boolean updating;

  /** Which groups a list holds. */
  enum Kind {
    UNNAMED,
    NAMED,
    IGNORED;

    static Kind of(FaceGroup group) {
      return group.name() != null ? NAMED : group.ignored() ? IGNORED : UNNAMED;
    }
  }

  /** An objection to a name, and the action that gives the name anyway. */
  record Conflict(String name, String reason, Runnable override) {}

  GroupsViewModel(PhotosViewModel photos, Kind kind, Consumer<Conflict> conflictListener) {
    this.photos = photos;
    this.conflictListener = conflictListener;
    groups.selectedProperty().subscribe(this::loadSelectedFaces);
    photos.addLoadListener(snapshot ->
        setGroups(snapshot.groups().stream().filter(group -> Kind.of(group) == kind).toList()));
  }

  TileSelection<FaceGroup> getGroups() {
    return groups;
  }

  TileSelection<IndexedFace> getFaces() {
    return faces;
  }

  /**
   * The typed name. It is cleared when the selection changes, so it never applies to other faces.
   */
  StringProperty nameProperty() {
    return name;
  }

  /**
   * Keeps the selection by group number; if that is gone, the group in its position is selected.
   */
  private void setGroups(List<FaceGroup> newGroups) {
    int position =
        groups.getSelected().isEmpty()
            ? 0
            : groups.getItems().indexOf(groups.getSelected().getFirst());
    Set<Long> numbers = Set.copyOf(refusedNumbers.isEmpty() ? selectedNumbers : refusedNumbers);
    refusedNumbers = List.of();
    updating = true;
    groups.setItems(newGroups);
    groups.selectMatching(group -> numbers.contains(group.number()));
    if (groups.getSelected().isEmpty()) {
      groups.select(position, false);
    }
    updating = false;
    loadSelectedFaces();
  }

  private void loadSelectedFaces() {
    if (updating) {
      return;
    }
    List<Long> numbers = groups.getSelected().stream().map(FaceGroup::number).toList();
    if (!numbers.equals(selectedNumbers)) {
      name.set("");
      faces.setItems(List.of());
    }
    selectedNumbers = numbers;
    long request = ++faceRequestCount;
    photos
        .getExecutor()
        .read(
            mien ->
                numbers.stream()
                    .flatMap(number -> mien.library().getFaces(number).stream())
                    .toList(),
            loaded -> {
              if (request == faceRequestCount) {
                faces.setItems(loaded);
              }
            },
            () -> {});
  }

  /**
   * Removes the selected groups from the list before the change is stored, and selects the next.
   */
  private List<Long> removeSelectedGroups() {
    List<Long> numbers = selectedNumbers;
    Set<FaceGroup> selected = groups.selectedProperty().get();
    setGroups(groups.getItems().stream().filter(group -> !selected.contains(group)).toList());
    return numbers;
  }

  /** Gives the typed name to the selected groups. */
  void nameSelectedGroups() {
    String typedName = name.get().strip();
    if (!typedName.isEmpty() && !selectedNumbers.isEmpty()) {
      submitName(removeSelectedGroups(), typedName, false);
    }
  }

  private void submitName(List<Long> numbers, String typedName, boolean force) {
    Function<Mien, NamingResult> naming =
        photos
            .getExecutor()
            .makeUndoable(
                mien -> mien.library().nameGroups(numbers, typedName, force),
                GroupsViewModel::formatNaming);
    photos.submitChange(
        mien -> {
          try {
            var _ = naming.apply(mien);
            return Optional.<String>empty();
          } catch (NamingConflictException e) {
            return Optional.of(e.getMessage());
          }
        },
        conflict ->
            conflict.ifPresent(reason -> {
              refusedNumbers = numbers;
              conflictListener.accept(
                  new Conflict(typedName, reason, () -> submitName(numbers, typedName, true)));
            }));
  }

  static String formatNaming(NamingResult result) {
    return "Named %s as %s."
        .formatted(
            TextFormats.formatCount(result.faceCount(), "face"),
            TextFormats.formatName(result.name()));
  }

  void mergeSelectedGroups() {
    List<Long> numbers = selectedNumbers;
    photos.submitDecision(
        library -> library.mergeGroups(numbers),
        _ -> "Merged " + TextFormats.formatCount(numbers.size(), "group") + ".");
  }

  void setSelectedGroupsIgnored(boolean ignored) {
    List<Long> numbers = removeSelectedGroups();
    photos.submitDecision(
        library -> {
          library.setIgnored(numbers, ignored);
          return numbers.size();
        },
        count ->
            (ignored ? "Ignored " : "Restored ") + TextFormats.formatCount(count, "group") + ".");
  }

  /** Moves the selected faces to a new unnamed group. */
  void splitSelectedFaces() {
    List<Long> ids = faces.removeSelected().stream().map(IndexedFace::id).toList();
    photos.submitDecision(
        library -> library.splitFaces(ids),
        _ -> "Moved " + TextFormats.formatCount(ids.size(), "face") + " to a new group.");
  }

  /** Takes their names from the selected faces. */
  void rejectSelectedFaces() {
    List<IndexedFace> rejected = faces.removeSelected();
    photos.submitDecision(
        library -> {
          rejected.stream()
              .collect(
                  Collectors.groupingBy(
                      face -> requireNonNull(face.name()),
                      Collectors.mapping(IndexedFace::id, Collectors.toList())))
              .forEach((person, ids) -> library.rejectFaces(ids, person));
          return rejected.size();
        },
        count -> "Took the name from " + TextFormats.formatCount(count, "face") + ".");
  }
}
