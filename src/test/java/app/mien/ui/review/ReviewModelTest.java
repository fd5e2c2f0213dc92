package app.mien.ui.review;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.gallery.Person;
import app.mien.identity.Identity;
import app.mien.identity.IdentityCode;
import app.mien.live.RecentFaceClusterer;
import app.mien.ui.model.FxToolkit;
import app.mien.ui.model.ModelFixture;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReviewModelTest {
  @TempDir Path home;

  private static ReviewModel createModel(ModelFixture fixture, String... seenPhotos) {
    RecentFaceClusterer recent = fixture.other.enrolment().createRecentFaceClusterer();
    Stream.of(seenPhotos).map(GalleryFixtures::getCrop).forEach(recent::add);
    return FxToolkit.call(() -> new ReviewModel(fixture.gallery, () -> recent));
  }

  private static String describe(Question question) {
    return switch (question) {
      case Question.RecentFaces recent ->
          recent.suggestion().map(Person::name).orElse("Unknown")
              + (recent.needsAnswer() ? "?" : "");
      case Question.SuspectPhoto suspect -> "suspect " + suspect.outlier().person().name();
      case Question.LookAlikes pair -> pair.first().name() + "=" + pair.second().name();
    };
  }

  private static void waitForQuestions(ReviewModel model, String... expected) {
    FxToolkit.waitUntil(() -> {
      model.refresh();
      return model.questions.stream()
          .map(ReviewModelTest::describe)
          .toList()
          .equals(List.of(expected));
    });
  }

  @Test
  void whatNeedsAnAnswerPrecedesCertainNames() {
    try (var fixture = new ModelFixture(home, "A", "B")) {
      fixture.other.enrolment().addUnchecked("A", GalleryFixtures.loadSamples("enrol/C/1.png"));
      fixture.other.enrolment().addUnchecked("B2", GalleryFixtures.loadSamples("unseen/B"));
      fixture.synchronise();
      ReviewModel model = createModel(fixture, "unseen/D/2.png", "unseen/A/2.png");
      waitForQuestions(model, "suspect A", "B=B2", "Unknown?", "A");

      FxToolkit.run(() -> model.dismiss(model.questions.get(1)));
      fixture.synchronise();
      waitForQuestions(model, "suspect A", "Unknown?", "A");
    }
  }

  @ParameterizedTest
  @CsvSource({"0.05, Unknown?", "0.3, A?", "0.7, A?", "0.99, A"})
  void confidenceDecidesTheQuestion(double confidence, String expected) {
    try (var fixture = new ModelFixture(home, "A")) {
      Identity identity =
          confidence > 0.5
              ? new Identity.Known("A", new IdentityCode(0, 1), confidence)
              : new Identity.Unknown(Optional.of("A"), IdentityCode.unknown(1), confidence);
      var cluster =
          new RecentFaceClusterer.IdentifiedCluster(1, List.of(), identity, Instant.EPOCH);
      assertThat(describe(Question.RecentFaces.of(cluster, fixture.gallery.snapshot().get())))
          .isEqualTo(expected);
    }
  }

  @Test
  void undoingAnAnswerRemovesThePhotoAndAsksAgain() {
    try (var fixture = new ModelFixture(home, "A")) {
      ReviewModel model = createModel(fixture, "unseen/A/2.png");
      waitForQuestions(model, "A");
      var question = (Question.RecentFaces) model.questions.getFirst();
      FxToolkit.run(() -> model.confirm(question, question.cluster().faces()));
      waitForQuestions(model);
      assertThat(fixture.getPerson("A").photos()).isEqualTo(6);

      FxToolkit.run(fixture.gallery.undo()::undo);
      waitForQuestions(model, "A");
      assertThat(fixture.getPerson("A").photos()).isEqualTo(5);
    }
  }
}
