package app.mien.server;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingCoordinatorTest {
  @Test
  void requestsThatQueuedTogetherShareATrainingAndALaterOneGetsItsOwn(@TempDir Path home) {
    try (Mien mien = Mien.open(home)) {
      var training = new TrainingCoordinator(mien);
      mien.enrol("A", List.of(Path.of("sample-faces/enrol/A/1.png")));
      var first = training.requestSnapshot();
      var second = training.requestSnapshot();
      assertThat(first.get().recogniser().classifier().names()).containsExactly("A");

      mien.enrol("B", List.of(Path.of("sample-faces/enrol/B/1.png")));
      var later = training.requestSnapshot();
      assertThat(second.get().recogniser().classifier().names()).containsExactly("A");
      assertThat(later.get().recogniser().classifier().names()).containsExactly("A", "B");
    }
  }
}
