package app.mien.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import app.mien.error.MienException;
import app.mien.media.VideoInput.PlaybackMode;
import app.mien.media.VideoInput.VideoFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Size;
import org.opencv.imgproc.Imgproc;

@Timeout(60)
class VideoFileTest {
  @TempDir Path directory;

  /** Ten frames, each 20 levels lighter than the last. */
  private Path writeRampVideo(String name, int framesPerSecond) {
    List<BgrImage> images =
        IntStream.range(0, 10).mapToObj(i -> ImageFixtures.createGrey(20 * i)).toList();
    return Mp4Writer.write(directory.resolve(name), images, framesPerSecond);
  }

  private static List<Frame> readAll(VideoInput input) {
    List<Frame> frames = new ArrayList<>();
    try (FrameSource source = FrameSource.open(input)) {
      for (Frame frame; (frame = source.next()) != null; ) {
        frames.add(frame);
      }
    }
    return frames;
  }

  @Test
  void givesEveryFrameWithItsTimeAndEachOutlivesTheSource() {
    List<Frame> frames = readAll(new VideoFile(writeRampVideo("a.mp4", 25)));
    assertThat(frames).hasSize(10);
    for (int i = 0; i < 10; i++) {
      try (Frame frame = frames.get(i)) {
        BgrImage image = CompletableFuture.supplyAsync(frame::getImage).join();
        assertThat(Core.mean(image.mat()).val[1]).isCloseTo(20 * i, within(4.0));
        assertThat(frame.seconds()).isCloseTo(i / 25.0, within(1e-6));
      }
    }
    assertThatThrownBy(frames.getFirst()::getImage).isInstanceOf(IllegalStateException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"turned.mp4", "wide-pixels.mkv", "ten-bit.mov", "animated.gif"})
  void decodesImageAndThumbnailAsAPlayerDoes(String name) {
    try (FrameSource source =
            FrameSource.open(new VideoFile(ImageFixtures.FIXTURES.resolve(name)));
        Frame frame = source.next()) {
      Mat expected = ImageFixtures.createFace();
      var thumbnail = new Mat(60, 80, CvType.CV_8U);
      thumbnail.put(0, 0, frame.getThumbnail());
      assertThat(new Size(frame.width(), frame.height())).isEqualTo(expected.size());
      assertThat(ImageFixtures.measureDifference(frame.getImage().mat(), expected)).isLessThan(5);

      Imgproc.cvtColor(expected, expected, Imgproc.COLOR_BGR2GRAY);
      Imgproc.resize(expected, expected, thumbnail.size(), 0, 0, Imgproc.INTER_AREA);
      assertThat(ImageFixtures.measureDifference(thumbnail, expected)).isLessThan(8);
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "a name cannot hold a colon")
  void takesAFileNameLiterally() {
    assertThat(readAll(VideoInput.parse(writeRampVideo("concat:a|%d?.jpg", 25).toString())))
        .hasSize(10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ffconcat version 1.0\nfile a.mp4\n", "#EXTM3U\n#EXTINF:1,\na.mp4\n"})
  void refusesAPlaylistNamedLikeAVideo(String playlist) throws IOException {
    writeRampVideo("a.mp4", 25);
    Path file = Files.writeString(directory.resolve("b.mp4"), playlist);
    assertThatThrownBy(() -> FrameSource.open(new VideoFile(file)))
        .hasMessage("Cannot open " + file + ": not a video.");
  }

  @Test
  void namesAMissingFileInEveryPlaybackMode() {
    for (PlaybackMode mode : PlaybackMode.values()) {
      assertThatThrownBy(() -> FrameSource.open(new VideoFile(directory.resolve("a.mp4"), mode)))
          .isInstanceOf(MienException.class)
          .hasMessageEndingWith("a.mp4: no such file or folder");
    }
  }

  @Test
  void givesTheFramesOfATruncatedVideoAndThenThrows() throws IOException {
    Path file = writeRampVideo("a.mp4", 25);
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 100));
    try (FrameSource source = FrameSource.open(new VideoFile(file))) {
      source.next().close();
      assertThatThrownBy(
              () -> {
                for (Frame frame; (frame = source.next()) != null; ) {
                  frame.close();
                }
              })
          .hasMessageContaining("damaged or cut short");
    }
  }

  @Test
  void ignoresATimestampJumpInATransportStream() {
    var file = new VideoFile(ImageFixtures.FIXTURES.resolve("timestamp-jump.ts"));
    assertThat(readAll(file).getLast().seconds()).isCloseTo(1.9, within(1e-6));
    try (FrameSource source = FrameSource.open(file)) {
      assertThat(source.getDurationSeconds()).isLessThan(3);
    }
  }

  @Test
  void realTimeModeDelaysEachFrameUntilItsTimestamp() {
    Path file = writeRampVideo("a.mp4", 50);
    long start = System.nanoTime();
    List<Frame> frames = readAll(new VideoFile(file, PlaybackMode.REAL_TIME));
    assertThat(frames.getLast().seconds()).isCloseTo(0.18, within(1e-6));
    assertThat(frames)
        .allMatch(frame -> (frame.arrivedNanos() - start) / 1e9 >= frame.seconds() - 1e-3);
  }

  @Test
  void timeIncreasesAcrossLoopsAndASlowReaderGetsTheNewestFrame() {
    List<Double> times = new ArrayList<>();
    try (FrameSource source =
        FrameSource.open(new VideoFile(writeRampVideo("a.mp4", 100), PlaybackMode.LOOP))) {
      await()
          .pollInterval(Duration.ofMillis(100))
          .until(() -> {
            try (Frame frame = source.next()) {
              times.add(frame.seconds());
              return frame.seconds() > 0.5;
            }
          });
    }
    assertThat(times).isSorted().doesNotHaveDuplicates().hasSizeLessThan(40);
  }
}
