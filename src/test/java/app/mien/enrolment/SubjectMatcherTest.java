package app.mien.enrolment;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.math.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SubjectMatcherTest {
  private final FeatureSpace space = FeatureSpace.createEmbeddingSpace();
  private final FaceTemplate stored = createTemplate("enrol/A/1.png");

  private FaceTemplate createTemplate(String photo) {
    return space.computeCentroid(
        List.of(space.createTemplate(GalleryFixtures.loadSamples(photo).getFirst().embedding())));
  }

  /** A file whose only face has this score against the stored one. */
  private List<Candidate> createFile(String photo, float score) {
    float[] vector = createTemplate(photo).vector();
    var template =
        new FaceTemplate(
            vector, 2 * (Vectors.dot(vector, stored.vector()) - score) - stored.impostorLevel());
    return List.of(new Candidate(List.of(), template, List.of(), 1, Optional.empty()));
  }

  @Test
  void aMerelyPlausibleFaceIsRejectedAmongManyOtherPeople() {
    List<Candidate> plausible = createFile("enrol/A/3.png", 0.05f);
    assertThat(SubjectMatcher.match(space, List.of(stored), List.of(plausible)))
        .map(Optional::isPresent)
        .containsExactly(true);

    var files = new ArrayList<>(List.of(plausible, createFile("enrol/A/5.png", 0.3f)));
    files.addAll(Collections.nCopies(10, createFile("enrol/B/1.png", -0.5f)));
    assertThat(
            SubjectMatcher.match(space, List.of(stored), files).stream().flatMap(Optional::stream))
        .containsExactlyElementsOf(files.get(1));
  }
}
