package app.mien.ui.model;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UndoModelTest {
  @TempDir Path home;

  @Test
  void aMergeIsReportedAndItsButtonUndoesItAndRetrains() {
    try (var fixture = new ModelFixture(home, "A", "B")) {
      GalleryModel gallery = fixture.gallery;
      FxToolkit.run(
          () -> gallery.change(new PersonEdits(gallery.undo()).merge(fixture.getPerson("A"), "B")));
      FxToolkit.waitUntil(() -> gallery.snapshot().get().people().size() == 1);
      assertThat(FxToolkit.call(fixture::getMessages)).containsExactly("Merged A into B.");

      FxToolkit.run(
          () -> requireNonNull(fixture.notifications.getNotifications().getFirst().undo()).run());
      FxToolkit.waitUntil(() -> fixture.getMessages().equals(List.of("Undone: Merged A into B.")));
      FxToolkit.waitUntil(() -> gallery.snapshot().get().isTrained());
      assertThat(
              gallery
                  .getRecogniser()
                  .classify(GalleryFixtures.getCrop("unseen/A/2.png"))
                  .identity()
                  .label())
          .isEqualTo("A");
    }
  }

  @Test
  void aChangeThatStoresNothingOffersNoUndo() {
    try (var fixture = new ModelFixture(home, "A")) {
      FxToolkit.run(() ->
          fixture.gallery.change(fixture.gallery.undo().record(Mien::people, _ -> "Nothing new.")));
      FxToolkit.waitUntil(() -> fixture.getMessages().contains("Nothing new."));
      assertThat(fixture.notifications.getNotifications().getFirst().undo()).isNull();
    }
  }

  @Test
  void forgettingInAnotherProcessLeavesNothingToUndo() {
    try (var fixture = new ModelFixture(home, "A", "B")) {
      GalleryModel gallery = fixture.gallery;
      var erasureCount = new AtomicInteger();
      FxToolkit.run(() -> {
        gallery.addErasureListener(erasureCount::incrementAndGet);
        gallery.change(new PersonEdits(gallery.undo()).merge(fixture.getPerson("A"), "B"));
      });
      FxToolkit.waitUntil(() -> gallery.snapshot().get().people().size() == 1);
      assertThat(erasureCount).hasValue(0);

      fixture.other.forget("B");
      FxToolkit.waitUntil(() -> erasureCount.get() > 0);
      FxToolkit.run(gallery.undo()::undo);
      FxToolkit.waitUntil(() -> fixture.getMessages().contains("There is nothing to undo."));
      assertThat(fixture.other.people()).isEmpty();
    }
  }
}
