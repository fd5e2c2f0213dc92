package app.mien.media.image;

import static java.util.Objects.requireNonNullElse;

import app.mien.media.Orientation;
import com.drew.imaging.tiff.TiffProcessingException;
import com.drew.imaging.tiff.TiffReader;
import com.drew.lang.ByteArrayReader;
import com.drew.lang.RandomAccessReader;
import com.drew.metadata.Directory;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifDirectoryBase;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.exif.ExifTiffHandler;
import java.io.IOException;
import java.util.Arrays;
import java.util.Set;

/** Reads the first directory of a TIFF structure, which is also what an EXIF block holds. */
final class ExifReader {
  private ExifReader() {}

  /** The orientation in an EXIF block. Viewers ignore a corrupt block. */
  static Orientation readOrientation(byte[] bytes, int offset, int length) {
    int prefixLength = length > 6 && bytes[offset] == 'E' ? "Exif\0\0".length() : 0;
    return getOrientation(
        readFirstDirectory(Arrays.copyOfRange(bytes, offset + prefixLength, offset + length)));
  }

  static Orientation getOrientation(Directory directory) {
    return Orientation.ofExif(
        requireNonNullElse(directory.getInteger(ExifDirectoryBase.TAG_ORIENTATION), 0));
  }

  /** The tags that could be read. Maker notes and other nested data are skipped, for speed. */
  static Directory readFirstDirectory(byte[] tiff) {
    var metadata = new Metadata();
    var handler =
        new ExifTiffHandler(metadata, null, 0) {
          @Override
          public boolean tryEnterSubIfd(int tag) {
            return false;
          }

          @Override
          public boolean hasFollowerIfd() {
            return false;
          }

          @Override
          public boolean customProcessTag(
              int offset,
              Set<Integer> visited,
              int headerOffset,
              RandomAccessReader reader,
              int tag,
              int byteCount) {
            return false;
          }
        };
    try {
      new TiffReader().processTiff(new ByteArrayReader(tiff), handler, 0);
    } catch (TiffProcessingException | IOException _) {
      // The caller decides what the missing tags mean.
    }
    return requireNonNullElse(
        metadata.getFirstDirectoryOfType(ExifIFD0Directory.class), new ExifIFD0Directory());
  }
}
