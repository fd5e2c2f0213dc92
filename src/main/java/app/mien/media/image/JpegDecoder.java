package app.mien.media.image;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;
import static org.bytedeco.ffmpeg.global.avutil.AV_PIX_FMT_NONE;

import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.VideoDecoder;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.imgcodecs.Imgcodecs;

/**
 * Decodes a JPEG. FFmpeg takes ordinary photos, since OpenCV's build of libjpeg has no SIMD code.
 * OpenCV takes small images, rare variants, and corrupt files, from which it recovers more.
 */
final class JpegDecoder implements ImageDecoder {
  private static final byte[] END_MARKER = {-1, (byte) 0xD9};

  /** More than the bits that libjpeg reads ahead of the last block. */
  private static final int PADDING_BYTES = 16;

  /** Below this size, the faster decoder saves too little to repay loading its library. */
  private static final int MIN_FFMPEG_PIXELS = 200_000;

  private final JpegFile file;

  JpegDecoder(byte[] bytes) {
    file = new JpegFile(bytes);
  }

  @Override
  public ImageHeader getHeader() {
    return file.header;
  }

  @Override
  public Optional<BgrImage> decodeLazily(int reduction) {
    boolean isOrdinary = file.hasOneScan && file.getComponentCount() == 3;
    return isOrdinary && file.header.getPixelCount() >= MIN_FFMPEG_PIXELS
        // FFmpeg's IDCT for half size has no SIMD code, and is no faster than that for full size.
        ? decodeStrictly(
            reduction == 2 && !MemoryReservation.isCounted(estimateWorkingBytes(1)) ? 1 : reduction)
        : Optional.empty();
  }

  @Override
  public Mat decode(int reduction) {
    if (!file.hasEndMarker()) {
      // libjpeg would accept truncated data, and would parse any trailer as further segments.
      try (BgrImage complete =
          decodeStrictly(reduction).orElseThrow(ImageFormat.JPEG::createTruncatedError)) {
        return complete.mat().clone();
      }
    }
    // Many cameras leave spare bytes before the end marker, which libjpeg would warn about. It
    // needs that marker only to know that no further scan follows.
    ByteBuffer[] parts = file.getCodedData(file.hasOneScan ? new byte[PADDING_BYTES] : END_MARKER);
    try (var scope = new MatScope()) {
      Mat encoded =
          scope.own(
              new Mat(1, Stream.of(parts).mapToInt(ByteBuffer::remaining).sum(), CvType.CV_8U));
      int offset = 0;
      for (ByteBuffer part : parts) {
        encoded.put(
            0, offset, part.array(), part.arrayOffset() + part.position(), part.remaining());
        offset += part.remaining();
      }
      return OpenCvImageDecoder.decode(
          encoded,
          switch (reduction) {
            case 2 -> Imgcodecs.IMREAD_REDUCED_COLOR_2;
            case 4 -> Imgcodecs.IMREAD_REDUCED_COLOR_4;
            case 8 -> Imgcodecs.IMREAD_REDUCED_COLOR_8;
            default -> Imgcodecs.IMREAD_COLOR;
          });
    }
  }

  /** Empty on any error, such as coded data that ends before the last block. */
  private Optional<BgrImage> decodeStrictly(int reduction) {
    var options =
        Map.of(
            "err_detect",
            "explode",
            "lowres",
            String.valueOf(Integer.numberOfTrailingZeros(reduction)));
    try (var decoder =
        VideoDecoder.open(
            AV_CODEC_ID_MJPEG, 0, 0, AV_PIX_FMT_NONE, 2 * ImageHeader.MAX_PIXELS, options)) {
      decoder.sendBytes(file.getCodedData(END_MARKER));
      return Optional.ofNullable(decoder.receive(1)).map(VideoDecoder.Output::image);
    } catch (FfmpegException e) {
      return Optional.empty();
    }
  }

  /** With several scans, the decoder holds every coefficient, however small the result. */
  @Override
  public long estimateWorkingBytes(int reduction) {
    return 6 * file.header.getPixelCount() / (file.hasOneScan ? reduction * reduction : 1);
  }
}
