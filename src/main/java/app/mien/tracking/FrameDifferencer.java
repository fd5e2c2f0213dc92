package app.mien.tracking;

import static app.mien.media.Frame.THUMBNAIL_HEIGHT;
import static app.mien.media.Frame.THUMBNAIL_WIDTH;

import app.mien.media.Frame;
import app.mien.vision.Box;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;

/** Where a frame differs from an earlier one, measured on their thumbnails. */
final class FrameDifferencer {
  /** Grey levels. Sensor noise and compression stay below this in a thumbnail. */
  private static final int NOISE_THRESHOLD = 12;

  /** Changed pixels of the thumbnail that are closer than this belong to one region. */
  private static final int MAX_REGION_GAP = 2;

  /** A region with fewer changed pixels is noise, or a fraction of the smallest face. */
  private static final int MIN_REGION_PIXELS = 5;

  private final byte[] thumbnail;
  private final int width;
  private final int height;

  FrameDifferencer(Frame frame) {
    thumbnail = frame.getThumbnail();
    width = frame.width();
    height = frame.height();
  }

  Box getBounds() {
    return new Box(0, 0, width, height);
  }

  /** The changed fraction of a frame, and the bounding box of each connected part of it. */
  record Change(double fraction, List<Box> regions) {}

  /** The fraction of a box, in the frame's pixels, that has changed since {@code reference}. */
  double measureChangeWithin(Box box, FrameDifferencer reference) {
    ThumbnailRegion region = toRegion(box);
    int changedCount = 0;
    for (int row = region.top; row < region.bottom; row++) {
      for (int column = region.left; column < region.right; column++) {
        changedCount += hasChanged(row * THUMBNAIL_WIDTH + column, reference) ? 1 : 0;
      }
    }
    return (double) changedCount / region.getPixelCount();
  }

  /** What lies in none of the boxes and has changed since {@code reference}. */
  Change findChangeOutside(List<Box> boxes, FrameDifferencer reference) {
    List<ThumbnailRegion> excluded = boxes.stream().map(this::toRegion).toList();
    var changed = new BitSet(thumbnail.length);
    for (int index = 0; index < thumbnail.length; index++) {
      if (hasChanged(index, reference)
          && !isCovered(excluded, index % THUMBNAIL_WIDTH, index / THUMBNAIL_WIDTH)) {
        changed.set(index);
      }
    }
    double fraction = (double) changed.cardinality() / thumbnail.length;
    var regions = new ArrayList<Box>();
    while (!changed.isEmpty()) {
      removeFirstRegion(changed).ifPresent(regions::add);
    }
    return new Change(fraction, regions);
  }

  private boolean hasChanged(int index, FrameDifferencer reference) {
    return width != reference.width
        || height != reference.height
        || Math.abs((thumbnail[index] & 0xff) - (reference.thumbnail[index] & 0xff))
            > NOISE_THRESHOLD;
  }

  /** A flood fill from the first changed pixel. The result is in the frame's pixels. */
  private Optional<Box> removeFirstRegion(BitSet changed) {
    var pending = new ArrayDeque<>(List.of(changed.nextSetBit(0)));
    changed.clear(pending.getFirst());
    var columns = new IntSummaryStatistics();
    var rows = new IntSummaryStatistics();
    while (!pending.isEmpty()) {
      int column = pending.getFirst() % THUMBNAIL_WIDTH;
      int row = pending.removeFirst() / THUMBNAIL_WIDTH;
      columns.accept(column);
      rows.accept(row);
      for (int y = Math.max(0, row - MAX_REGION_GAP); y <= row + MAX_REGION_GAP; y++) {
        for (int x = Math.max(0, column - MAX_REGION_GAP);
            x <= Math.min(column + MAX_REGION_GAP, THUMBNAIL_WIDTH - 1);
            x++) {
          if (changed.get(y * THUMBNAIL_WIDTH + x)) {
            changed.clear(y * THUMBNAIL_WIDTH + x);
            pending.add(y * THUMBNAIL_WIDTH + x);
          }
        }
      }
    }
    double scaleX = (double) width / THUMBNAIL_WIDTH;
    double scaleY = (double) height / THUMBNAIL_HEIGHT;
    return Optional.of(
            new Box(
                columns.getMin() * scaleX,
                rows.getMin() * scaleY,
                (columns.getMax() - columns.getMin() + 1) * scaleX,
                (rows.getMax() - rows.getMin() + 1) * scaleY))
        .filter(_ -> columns.getCount() >= MIN_REGION_PIXELS);
  }

  private static boolean isCovered(List<ThumbnailRegion> regions, int column, int row) {
    for (ThumbnailRegion region : regions) {
      if (column >= region.left
          && column < region.right
          && row >= region.top
          && row < region.bottom) {
        return true;
      }
    }
    return false;
  }

  private ThumbnailRegion toRegion(Box box) {
    double scaleX = (double) THUMBNAIL_WIDTH / width;
    double scaleY = (double) THUMBNAIL_HEIGHT / height;
    int left = Math.clamp((long) (box.x() * scaleX), 0, THUMBNAIL_WIDTH - 1);
    int top = Math.clamp((long) (box.y() * scaleY), 0, THUMBNAIL_HEIGHT - 1);
    long right = (long) Math.ceil((box.x() + box.width()) * scaleX);
    long bottom = (long) Math.ceil((box.y() + box.height()) * scaleY);
    return new ThumbnailRegion(
        left,
        top,
        Math.clamp(right, left + 1, THUMBNAIL_WIDTH),
        Math.clamp(bottom, top + 1, THUMBNAIL_HEIGHT));
  }

  /** At least one pixel of the thumbnail. Right and bottom are just outside. */
  private record ThumbnailRegion(int left, int top, int right, int bottom) {
    int getPixelCount() {
      return (right - left) * (bottom - top);
    }
  }
}
