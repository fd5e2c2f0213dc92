package app.mien.media.ffmpeg;

import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_DISPLAYMATRIX;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_DATA_FRAME_CROPPING;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_side_data_get;

import app.mien.media.Orientation;
import org.bytedeco.ffmpeg.avcodec.AVPacketSideData;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.javacpp.IntPointer;
import org.jspecify.annotations.Nullable;
import org.opencv.core.Rect;

/** A container's display metadata for one stream or tile grid. */
public record SideData(@Nullable AVPacketSideData entries, int count) {
  public static SideData of(AVStream stream) {
    return new SideData(
        stream.codecpar().coded_side_data(), stream.codecpar().nb_coded_side_data());
  }

  public Orientation getOrientation() {
    IntPointer matrix = findEntry(AV_PKT_DATA_DISPLAYMATRIX, 9);
    return matrix == null
        ? Orientation.IDENTITY
        : Orientation.ofMatrix(matrix.get(0), matrix.get(1), matrix.get(3), matrix.get(4));
  }

  /** The part of {@code bounds} that is shown. */
  public Rect crop(Rect bounds) {
    IntPointer margins = findEntry(AV_PKT_DATA_FRAME_CROPPING, 4);
    if (margins == null) {
      return bounds;
    }
    int top = margins.get(0);
    int left = margins.get(2);
    return new Rect(
        bounds.x + left,
        bounds.y + top,
        bounds.width - left - margins.get(3),
        bounds.height - top - margins.get(1));
  }

  private @Nullable IntPointer findEntry(int type, long intCount) {
    AVPacketSideData entry = av_packet_side_data_get(entries, count, type);
    return entry == null || entry.size() < 4 * intCount ? null : new IntPointer(entry.data());
  }
}
