package app.mien.media.image;

import static org.bytedeco.ffmpeg.global.avcodec.AVDISCARD_ALL;
import static org.bytedeco.ffmpeg.global.avcodec.AV_PKT_FLAG_CORRUPT;
import static org.bytedeco.ffmpeg.global.avformat.AV_DISPOSITION_DEFAULT;
import static org.bytedeco.ffmpeg.global.avformat.AV_STREAM_GROUP_PARAMS_TILE_GRID;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;

import app.mien.media.AlphaCompositor;
import app.mien.media.BgrImage;
import app.mien.media.MatScope;
import app.mien.media.ffmpeg.AvioInput;
import app.mien.media.ffmpeg.Demuxer;
import app.mien.media.ffmpeg.FfmpegException;
import app.mien.media.ffmpeg.FfmpegLoader;
import app.mien.media.ffmpeg.SideData;
import app.mien.media.ffmpeg.VideoDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avformat.AVStream;
import org.bytedeco.ffmpeg.avformat.AVStreamGroup;
import org.bytedeco.ffmpeg.avformat.AVStreamGroupTileGrid;
import org.opencv.core.CvType;
import org.opencv.core.Mat;
import org.opencv.core.Point;
import org.opencv.core.Rect;
import org.opencv.core.Scalar;

/**
 * A HEIC, an AVIF or the first frame of a GIF. To FFmpeg each tile, thumbnail and depth map is a
 * stream of its own, so the main image is assembled here.
 */
final class FfmpegImageDecoder implements ImageDecoder {
  private final byte[] bytes;
  private final ImageFormat format;
  private final ImageHeader header;

  /** Where each stream of the main image goes. Identical tiles may share one. */
  private final Map<Integer, List<Point>> tiles = new HashMap<>();

  /** The part of the tiles that is visible. */
  private final Rect visibleRegion;

  FfmpegImageDecoder(byte[] bytes, ImageFormat format) {
    this.bytes = bytes;
    this.format = format;
    FfmpegLoader.load();
    try (Demuxer demuxer = Demuxer.open(AvioInput.of(bytes))) {
      TileLayout layout = findPrimaryImage(demuxer.getContext());
      visibleRegion = layout.sideData.crop(layout.bounds);
      if (visibleRegion.empty()) {
        throw format.createCorruptError();
      }
      header =
          new ImageHeader(
              visibleRegion.width, visibleRegion.height, layout.sideData.getOrientation());
    } catch (FfmpegException e) {
      throw createFailure(e);
    }
  }

  private record TileLayout(Rect bounds, SideData sideData) {}

  private TileLayout findPrimaryImage(AVFormatContext file) {
    for (int i = 0; i < file.nb_stream_groups(); i++) {
      AVStreamGroup group = file.stream_groups(i);
      if (group.type() == AV_STREAM_GROUP_PARAMS_TILE_GRID && isDefault(group.disposition())) {
        return readTileLayout(group);
      }
    }
    for (int i = 0; i < file.nb_streams(); i++) {
      AVStream stream = file.streams(i);
      if (stream.codecpar().codec_type() == AVMEDIA_TYPE_VIDEO
          && (isDefault(stream.disposition()) || file.nb_streams() == 1)) {
        tiles.put(i, List.of(new Point()));
        var bounds = new Rect(0, 0, stream.codecpar().width(), stream.codecpar().height());
        return new TileLayout(bounds, SideData.of(stream));
      }
    }
    throw format.createCorruptError();
  }

  private static boolean isDefault(int disposition) {
    return (disposition & AV_DISPOSITION_DEFAULT) != 0;
  }

  private TileLayout readTileLayout(AVStreamGroup group) {
    AVStreamGroupTileGrid grid = group.params_tile_grid();
    for (int i = 0; i < grid.nb_tiles(); i++) {
      if (Integer.compareUnsigned(grid.offsets_idx(i), group.nb_streams()) >= 0) {
        throw format.createCorruptError();
      }
      tiles
          .computeIfAbsent(group.streams(grid.offsets_idx(i)).index(), _ -> new ArrayList<>())
          .add(new Point(grid.offsets_horizontal(i), grid.offsets_vertical(i)));
    }
    return new TileLayout(
        new Rect(grid.horizontal_offset(), grid.vertical_offset(), grid.width(), grid.height()),
        new SideData(grid.coded_side_data(), grid.nb_coded_side_data()));
  }

  @Override
  public ImageHeader getHeader() {
    return header;
  }

  @Override
  public Mat decode(int reduction) {
    try (var scope = new MatScope();
        Demuxer demuxer = Demuxer.open(AvioInput.of(bytes))) {
      AVFormatContext file = demuxer.getContext();
      for (int i = 0; i < file.nb_streams(); i++) {
        if (!tiles.containsKey(i)) {
          file.streams(i).discard(AVDISCARD_ALL);
        }
      }
      Mat canvas =
          scope.own(
              new Mat(
                  visibleRegion.size(),
                  CvType.CV_8UC3,
                  Scalar.all(AlphaCompositor.BACKGROUND_LEVEL)));
      // Tiles overhang the image slightly. This bounds the work to what the header declares.
      long remainingPixels = 2 * header.getPixelCount() + 4096 * 4096;
      var pendingTiles = new HashMap<>(tiles);
      while (!pendingTiles.isEmpty()) {
        AVPacket packet = demuxer.read();
        List<Point> positions = pendingTiles.remove(packet.stream_index());
        if (positions != null) {
          long maxPixels = Math.max(1, remainingPixels / positions.size());
          try (var tile = decodeTile(file.streams(packet.stream_index()), packet, maxPixels)) {
            remainingPixels -= tile.mat().total() * positions.size();
            positions.forEach(position -> paste(tile.mat(), position, canvas));
          }
        }
      }
      return canvas.rowRange(0, canvas.rows());
    } catch (FfmpegException e) {
      throw createFailure(e);
    }
  }

  private BgrImage decodeTile(AVStream stream, AVPacket packet, long maxPixels)
      throws FfmpegException {
    if ((packet.flags() & AV_PKT_FLAG_CORRUPT) != 0) {
      throw format.createTruncatedError();
    }
    try (var decoder = new VideoDecoder(stream.codecpar(), maxPixels, Map.of())) {
      decoder.send(packet);
      decoder.send(null);
      VideoDecoder.Output output = decoder.receive(1);
      if (output == null) {
        throw format.createCorruptError();
      }
      return output.image();
    }
  }

  private void paste(Mat tile, Point position, Mat canvas) {
    int x = (int) position.x - visibleRegion.x;
    int y = (int) position.y - visibleRegion.y;
    int left = Math.max(x, 0);
    int top = Math.max(y, 0);
    int right = Math.min(x + tile.cols(), canvas.cols());
    int bottom = Math.min(y + tile.rows(), canvas.rows());
    if (left < right && top < bottom) {
      try (var scope = new MatScope()) {
        scope
            .own(tile.submat(top - y, bottom - y, left - x, right - x))
            .copyTo(scope.own(canvas.submat(top, bottom, left, right)));
      }
    }
  }

  private RuntimeException createFailure(FfmpegException e) {
    return e.isEndOfInput() ? format.createTruncatedError() : format.createCorruptError();
  }
}
