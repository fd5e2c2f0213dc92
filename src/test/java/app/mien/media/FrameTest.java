package app.mien.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_RAWVIDEO;
import static org.bytedeco.ffmpeg.global.avutil.av_get_pix_fmt;

import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.FfmpegLoader;
import app.mien.media.ffmpeg.VideoDecoder;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.Mat;
import org.opencv.core.Rect;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

class FrameTest {
  private static Frame decodeRaw(String pixelFormat, Mat bgr) throws FfmpegException {
    FfmpegLoader.load();
    var yuv = new Mat();
    Imgproc.cvtColor(bgr, yuv, Imgproc.COLOR_BGR2YUV_I420);
    int width = bgr.cols();
    int area = (int) bgr.total();
    var planar = new byte[area * 3 / 2];
    yuv.get(0, 0, planar);
    ByteBuffer packet = ByteBuffer.allocate(2 * area);
    switch (pixelFormat) {
      case "nv12" -> {
        packet.put(planar, 0, area);
        IntStream.range(0, area / 4)
            .forEach(i -> packet.put(planar[area + i]).put(planar[area * 5 / 4 + i]));
      }
      case "yuyv422" ->
          IntStream.range(0, area)
              .forEach(i ->
                  packet
                      .put(planar[i])
                      .put(
                          planar[
                              area
                                  + i % 2 * area / 4
                                  + i / width / 2 * width / 2
                                  + i % width / 2]));
      default -> packet.put(planar);
    }
    try (var decoder =
        VideoDecoder.open(
            AV_CODEC_ID_RAWVIDEO,
            width,
            bgr.rows(),
            av_get_pix_fmt(pixelFormat),
            area * 4L,
            Map.of())) {
      decoder.sendBytes(packet.flip());
      return Frame.of(decoder.receive(1).image(), 0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"yuv420p", "nv12", "yuyv422"})
  void anyRegionInAnyRotationMatchesTheSameRegionOfTheOriginal(String pixelFormat)
      throws FfmpegException {
    var random = new Random(1);
    for (int degrees = 0; degrees < 360; degrees += 90) {
      Mat upright = ImageFixtures.createFace();
      try (Frame frame = decodeRaw(pixelFormat, upright).rotate(degrees)) {
        for (int turn = 0; turn < degrees / 90; turn++) {
          Core.rotate(upright, upright, Core.ROTATE_90_CLOCKWISE);
        }
        for (int trial = 0; trial < 30; trial++) {
          int factor = 1 + random.nextInt(6);
          var size = new Size(1 + random.nextInt(60 / factor), 1 + random.nextInt(60 / factor));
          int width = factor * (int) size.width;
          int height = factor * (int) size.height;
          var region =
              new Rect(
                  random.nextInt(frame.width() - width + 1),
                  random.nextInt(frame.height() - height + 1),
                  width,
                  height);
          var expected = new Mat();
          Imgproc.resize(upright.submat(region), expected, size, 0, 0, Imgproc.INTER_AREA);
          try (BgrImage actual = frame.copyRegion(region.x, region.y, width, height, factor)) {
            assertThat(ImageFixtures.measureDifference(actual.mat(), expected))
                .as("%s / %d", region, factor)
                .isLessThan(4);
          }
        }
        assertThat(ImageFixtures.measureDifference(frame.getImage().mat(), upright)).isLessThan(3);
      }
    }
  }

  @Test
  void rejectsARotationThatIsNoQuarterTurn() {
    try (Frame frame = Frame.of(ImageFixtures.createGrey(1), 0)) {
      assertThatThrownBy(() -> frame.rotate(45)).hasMessageContaining("0, 90, 180 or 270");
    }
  }
}
