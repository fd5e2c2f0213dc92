package app.mien.media.video;

import static org.assertj.core.api.Assertions.assertThat;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_H264;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_NONE;

import app.mien.media.BgrImage;
import app.mien.media.ImageFixtures;
import app.mien.media.ffmpeg.AvioInput;
import app.mien.media.ffmpeg.Demuxer;
import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.FfmpegLoader;
import app.mien.media.ffmpeg.VideoDecoder;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.junit.jupiter.api.Test;

class DeferringDecoderTest {
  private static final int FRAME_COUNT = 60;

  /** The hash of each image that the fixture yields, by frame number. */
  private static NavigableMap<Integer, Integer> decode(IntPredicate isIdle, double packetSeconds)
      throws FfmpegException {
    FfmpegLoader.load();
    var hashes = new TreeMap<Integer, Integer>();
    try (Demuxer demuxer = Demuxer.open(AvioInput.of(ImageFixtures.readFixture("doorway.ts")));
        var decoder =
            new DeferringDecoder(
                VideoDecoder.open(AV_CODEC_ID_H264, 0, 0, AV_PIX_FMT_NONE, 1_000_000, Map.of()),
                1)) {
      long start = 0;
      for (int index = 0; index < FRAME_COUNT; index++) {
        AVPacket packet = demuxer.read();
        start = index == 0 ? packet.pts() : start;
        VideoDecoder.Output output =
            decoder.send(packet, index * packetSeconds, isIdle.test(index));
        for (output = output == null ? decoder.receive() : output;
            output != null;
            output = decoder.receive()) {
          try (BgrImage image = output.image()) {
            hashes.put((int) ((output.timestamp() - start) / 9000), Arrays.hashCode(image.toPng()));
          }
        }
      }
    }
    return hashes;
  }

  @Test
  void anIdleStreamYieldsOnlyKeyFramesUntilTheFaceEnters() throws FfmpegException {
    NavigableMap<Integer, Integer> idle = decode(_ -> true, 0.1);
    assertThat(idle.headMap(31)).containsOnlyKeys(0, 10, 20, 30);
    assertThat(idle.subMap(35, 40)).isNotEmpty();
    assertThat(decode(_ -> false, 0.1)).containsAllEntriesOf(idle.headMap(FRAME_COUNT - 3));
  }

  @Test
  void leavingTheIdleStateResumesAtOnceWithExactFrames() throws FfmpegException {
    assertThat(decode(index -> index < 15, 0.1).tailMap(14))
        .isEqualTo(decode(_ -> false, 0.1).tailMap(14));
  }

  @Test
  void aLongGopIsDecodedAfterTheMaximumDeferral() throws FfmpegException {
    assertThat(decode(_ -> true, 0.5).subMap(11, 20)).isNotEmpty();
  }
}
