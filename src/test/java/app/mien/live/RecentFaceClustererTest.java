package app.mien.live;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.identity.FeatureSpace;
import app.mien.media.Photo;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecentFaceClustererTest {
  private final RecentFaceClusterer recent =
      new RecentFaceClusterer(FeatureSpace.createEmbeddingSpace());

  private static FaceCrop findCrop(String photo) {
    return FaceDetectionPipeline.STANDARD
        .find(Photo.read(SyntheticImages.sample(photo)))
        .getFirst()
        .crop();
  }

  @Test
  void eachPersonGetsOneClusterAndADuplicateIsKeptOnce(@TempDir Path home) {
    Stream.of("A/2", "B/2", "A/4", "B/4", "A/2")
        .forEach(photo -> recent.add(findCrop("unseen/" + photo + ".png")));
    try (Mien mien = Mien.open(home)) {
      mien.enrol("A", List.of(SyntheticImages.sample("enrol/A")));
      List<RecentFaceClusterer.IdentifiedCluster> groups =
          recent.identifyClusters(mien.recogniser());

      assertThat(groups)
          .extracting(group -> group.identity().label())
          .containsExactly("A", "Unknown");
      assertThat(groups.getFirst().faces()).hasSizeBetween(1, 2);
    }
  }

  @Test
  void theLeastRecentlySeenClustersAreEvicted(@TempDir Path home) {
    FaceCrop crop = findCrop("unseen/A/2.png");
    for (int stranger = 0; stranger < 100; stranger++) {
      float[] embedding = new float[192];
      embedding[stranger] = 1;
      recent.add(crop, embedding);
    }
    try (Mien mien = Mien.open(home)) {
      assertThat(recent.identifyClusters(mien.recogniser()))
          .hasSize(RecentFaceClusterer.MAX_CLUSTERS)
          .first()
          .extracting(RecentFaceClusterer.IdentifiedCluster::id)
          .isEqualTo(100L);
    }
  }
}
