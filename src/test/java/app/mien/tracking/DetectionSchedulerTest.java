package app.mien.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.SyntheticImages;
import app.mien.media.Frame;
import app.mien.vision.Box;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;
import org.opencv.imgproc.Imgproc;

class DetectionSchedulerTest {
  private final DetectionScheduler scheduler = new DetectionScheduler();

  /** The regions searched in a grey 1080p frame with a white square at each of {@code corners}. */
  private List<Box> selectRegions(double seconds, int... corners) {
    try (Frame frame = Frame.of(SyntheticImages.createBlank(1920, 1080), seconds)) {
      for (int corner : corners) {
        Imgproc.rectangle(
            frame.getImage().mat(), new Rect(corner, corner / 2, 100, 100), Scalar.all(255), -1);
      }
      return scheduler.selectRegions(
          new FrameDifferencer(frame), seconds, List.of(), List.of(), 70);
    }
  }

  @Test
  void aStaticSceneIsSearchedLessAndLessOften() {
    assertThat(IntStream.range(0, 70).filter(seconds -> !selectRegions(seconds).isEmpty()))
        .containsExactly(0, 1, 3, 9, 21, 45, 69);
    assertThat(scheduler.getActivitySeconds()).isZero();
  }

  @Test
  void distantChangesAreSearchedSeparatelyAndOnceMoreAfterTheyStop() {
    selectRegions(0);
    selectRegions(0.5);
    List<Box> regions = selectRegions(1, 200, 1600);
    assertThat(regions).hasSize(2).allMatch(region -> region.area() < 0.05 * 1920 * 1080);
    assertThat(regions.getFirst().intersection(new Box(200, 100, 100, 100)).area())
        .isEqualTo(10_000);
    assertThat(selectRegions(1.1, 200, 1600)).isEmpty();
    assertThat(selectRegions(1.3, 200, 1600)).isEqualTo(regions);
    assertThat(selectRegions(1.6, 200, 1600)).isEmpty();
  }
}
