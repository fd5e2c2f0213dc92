package app.mien.enrolment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.error.MienException;
import app.mien.gallery.Person;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UndoHistoryTest {
  @TempDir Path home;
  private Instant now = Instant.parse("2027-01-04T09:00:00Z");
  private Mien mien;
  private UndoHistory history;

  @BeforeEach
  void openGallery() {
    mien = Mien.open(home);
    for (String name : List.of("A", "B")) {
      mien.enrolment().addUnchecked(name, GalleryFixtures.loadSamples("enrol/" + name));
    }
    history = new UndoHistory(mien.gallery(), () -> now);
  }

  @AfterEach
  void closeGallery() {
    mien.close();
  }

  private void record(Runnable change) {
    history.record(
        () -> {
          change.run();
          return 0;
        },
        _ -> {});
  }

  private String getPhotoId(String name) {
    return mien.faces().findPhotos(mien.faces().getPerson(name)).getLast().id();
  }

  private void enrol(String name, String photos) {
    mien.enrolment().confirm(name, GalleryFixtures.loadSamples(photos));
  }

  @Test
  void everyKindOfChangeIsRevertedInReverseOrder() {
    List<Runnable> changes =
        List.of(
            () -> mien.enrol("C'); --", List.of(SyntheticImages.sample("enrol/C/1.png"))),
            () -> enrol("A", "unseen/A/2.png"),
            () -> mien.enrolment().reject("B", GalleryFixtures.getCrop("unseen/D/2.png")),
            // This deletes the negative sample.
            () -> enrol("B", "unseen/D/2.png"),
            () -> enrol("B", "unseen/A/2.png"),
            // This replaces A's photo from the same file.
            () -> mien.faces().movePhoto(getPhotoId("B"), "A"),
            () -> mien.faces().removePhoto(getPhotoId("A")),
            () -> mien.rename("C'); --", "C"),
            () -> mien.merge("A", "B"));
    List<String> expectedAnswers = GalleryFixtures.collectAnswers(mien);
    var states = new ArrayDeque<List<String>>();
    for (Runnable change : changes) {
      states.push(GalleryFixtures.readContents(mien.gallery()));
      record(change);
      mien.recogniser();
      assertThat(GalleryFixtures.readContents(mien.gallery())).isNotEqualTo(states.peek());
    }
    for (List<String> expected : states) {
      assertThat(history.undo()).isPresent();
      assertThat(GalleryFixtures.readContents(mien.gallery())).isEqualTo(expected);
    }
    assertThat(history.undo()).isEmpty();
    assertThat(GalleryFixtures.collectAnswers(mien)).isEqualTo(expectedAnswers);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void forgettingClearsTheHistory(boolean inAnotherConnection) {
    record(() -> mien.merge("A", "B"));
    try (Mien other = Mien.open(home)) {
      (inAnotherConnection ? other : mien).forget("B");
    }
    assertThat(history.undo()).isEmpty();
    assertThat(mien.people()).isEmpty();
    record(() -> enrol("C", "enrol/C/1.png"));
    assertThat(history.undo()).isPresent();
    assertThat(mien.people()).isEmpty();
  }

  @Test
  void anErasureThatIsNotVacuumedYetClearsTheHistory() {
    record(() -> mien.faces().removePhoto(getPhotoId("A")));
    mien.gallery().scheduleVacuum();
    assertThat(history.undo()).isEmpty();
  }

  @Test
  void changesByOtherThreadsAreKept() {
    record(() -> {
      enrol("A", "enrol/C/1.png");
      CompletableFuture.runAsync(() -> enrol("C", "enrol/C/3.png"), Thread::startVirtualThread)
          .join();
    });
    history.undo();
    assertThat(mien.people()).extracting(Person::photos).containsExactly(5, 5, 1);
  }

  @Test
  void aNewPersonWhoHasGainedPhotosSinceIsNotDeleted() {
    record(() -> enrol("C", "enrol/C/1.png"));
    enrol("C", "enrol/C/3.png");
    assertThatThrownBy(history::undo).hasMessageContaining("no longer be undone");
    assertThat(mien.faces().getPerson("C").photos()).isEqualTo(2);
  }

  @Test
  void aConflictingChangeRefusesTheUndoAndRevertsNothing() {
    record(() -> mien.merge("A", "B"));
    enrol("A", "enrol/C/1.png");
    List<String> expected = GalleryFixtures.readContents(mien.gallery());
    assertThatThrownBy(history::undo).hasMessageContaining("no longer be undone");
    assertThat(GalleryFixtures.readContents(mien.gallery())).isEqualTo(expected);
  }

  @Test
  void aChangeThatWritesNothingIsNoStep() {
    record(() -> mien.enrolment().addUnchecked("A", GalleryFixtures.loadSamples("enrol/A")));
    assertThatThrownBy(
            () -> record(() -> mien.write(() -> mien.rename(mien.rename("A", "C").name(), "B"))))
        .isInstanceOf(MienException.class);
    assertThat(history.getSteps()).isEmpty();
  }

  @Test
  void oldStepsAreDiscarded() {
    IntStream.range(0, 25).forEach(index -> record(() -> mien.faces().addPerson("P" + index)));
    assertThat(history.getSteps()).hasSize(20);
    now = now.plus(Duration.ofMinutes(61));
    assertThat(history.undo()).isEmpty();
  }
}
