package app.mien.ui.photos;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.error.MienException;
import app.mien.gallery.FaceGroup;
import app.mien.gallery.IndexedFace;
import app.mien.recognition.Progress;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PhotosViewModelTest {
  @TempDir Path directory;
  private final List<String> messages = new ArrayList<>();
  private final List<GroupsViewModel.Conflict> conflicts = new ArrayList<>();
  private final Deque<Runnable> pendingWork = new ArrayDeque<>();
  private Mien mien;
  private PhotosViewModel photos;
  private GroupsViewModel unnamed;
  private GroupsViewModel named;
  private SuggestionsViewModel suggestions;
  private SearchViewModel search;

  /** Runs work on the test's thread, when the test says so. */
  private final class ManualExecutor implements LibraryExecutor {
    @Override
    public <T> void read(Function<Mien, T> query, Consumer<T> onSuccess, Runnable onFinished) {
      pendingWork.add(() -> {
        try {
          onSuccess.accept(query.apply(mien));
        } catch (MienException e) {
          messages.add(e.getMessage());
        }
        onFinished.run();
      });
    }

    @Override
    public <T> void change(Function<Mien, T> change, Consumer<T> onSuccess, Runnable onFinished) {
      read(change, onSuccess, onFinished);
    }

    @Override
    public <T> void runLongTask(
        String title,
        BiFunction<Mien, Progress, T> task,
        Consumer<T> onSuccess,
        Runnable onFinished) {
      read(open -> task.apply(open, Progress.NONE), onSuccess, onFinished);
    }

    @Override
    public <T> Function<Mien, T> makeUndoable(
        Function<Mien, T> change, Function<T, String> message) {
      return change.andThen(result -> {
        messages.add(message.apply(result));
        return result;
      });
    }
  }

  @BeforeEach
  void scanSamples() {
    mien = Mien.open(directory);
    photos = new PhotosViewModel(new ManualExecutor(), report -> messages.add(report.summary()));
    unnamed = new GroupsViewModel(photos, GroupsViewModel.Kind.UNNAMED, conflicts::add);
    named = new GroupsViewModel(photos, GroupsViewModel.Kind.NAMED, conflicts::add);
    suggestions = new SuggestionsViewModel(photos);
    search = new SearchViewModel(photos);
    photos.scan(List.of(SyntheticImages.sample("enrol/A"), SyntheticImages.sample("unseen/B")));
    runPendingWork();
  }

  @AfterEach
  void closeGallery() {
    mien.close();
  }

  private void runPendingWork() {
    while (!pendingWork.isEmpty()) {
      pendingWork.removeFirst().run();
    }
  }

  private void enterName(String name) {
    unnamed.nameProperty().set(name);
    unnamed.nameSelectedGroups();
  }

  @Test
  void namesCanBeEnteredFasterThanTheyAreStored() {
    assertThat(unnamed.getFaces().getItems()).hasSize(5);
    photos.refresh();
    enterName("Ada");
    enterName("Bob");
    assertThat(unnamed.getGroups().getItems()).isEmpty();
    runPendingWork();
    assertThat(messages)
        .containsExactly(
            "Found 8 faces in 8 photos.", "Named 5 faces as Ada.", "Named 3 faces as Bob.");
    assertThat(photos.snapshotProperty().get().formatSummary())
        .isEqualTo("8 photos, 8 faces, 2 people named");

    search.getPeople().toggle(1);
    runPendingWork();
    assertThat(search.captionProperty().get()).isEqualTo("3 photos of Bob");
    assertThat(search.formatPaths().lines()).hasSize(3);
    search.getPeople().toggle(0);
    runPendingWork();
    assertThat(search.captionProperty().get()).isEqualTo("0 photos of Ada and Bob");
  }

  @Test
  void refusedGroupReturnsToTheListAndCanBeNamedAnyway() {
    enterName("Unknown");
    runPendingWork();
    assertThat(messages.getLast()).contains("cannot be called");
    assertThat(unnamed.getGroups().getItems()).hasSize(2);

    unnamed.nameProperty().set("half typed");
    unnamed.getGroups().select(0, false);
    assertThat(unnamed.nameProperty().get()).isEmpty();
    enterName("Ada");
    enterName("Ada");
    runPendingWork();
    assertThat(unnamed.getFaces().getItems()).hasSize(3);
    conflicts.getFirst().override().run();
    runPendingWork();
    assertThat(named.getFaces().getItems()).hasSize(8);

    named.getFaces().select(0, false);
    named.getFaces().select(1, true);
    named.rejectSelectedFaces();
    runPendingWork();
    assertThat(named.getGroups().getSelected()).extracting(FaceGroup::faceCount).containsExactly(6);
  }

  @Test
  void suggestionsAreAnsweredOneOrManyAtATime() {
    unnamed.getFaces().select(0, false);
    unnamed.getFaces().select(2, true);
    unnamed.splitSelectedFaces();
    runPendingWork();
    enterName("Ada");
    runPendingWork();
    suggestions.setShowing(true);
    assertThat(suggestions.totalCountProperty().get()).isEqualTo(3);
    IndexedFace second = suggestions.getFaces().getItems().get(1);
    suggestions.answer(false);
    runPendingWork();
    assertThat(suggestions.getFaces().getSelected()).containsExactly(second);
    suggestions.getFaces().selectAll();
    suggestions.answer(true);
    runPendingWork();
    assertThat(suggestions.personProperty().get()).isNull();
    assertThat(messages).endsWith("Marked 1 face as not Ada.", "Named 2 faces as Ada.");
    assertThat(mien.library().findPhotos(List.of("Ada"))).hasSize(4);
  }

  @Test
  void groupsAreMergedAndIgnored() {
    unnamed.getGroups().selectAll();
    unnamed.mergeSelectedGroups();
    runPendingWork();
    assertThat(unnamed.getGroups().getSelected())
        .extracting(FaceGroup::faceCount)
        .containsExactly(8);
    unnamed.setSelectedGroupsIgnored(true);
    runPendingWork();
    assertThat(unnamed.getGroups().getItems()).isEmpty();
    assertThat(mien.library().getGroups()).extracting(FaceGroup::ignored).containsExactly(true);
  }
}
