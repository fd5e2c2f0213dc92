package app.mien.library;

import app.mien.error.MienException;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMeta;
import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.xmp.XmpDirectory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The metadata of a photo, apart from its own sidecar.
 *
 * @param orientation the EXIF orientation, from 1 to 8
 * @param packets the XMP of a sidecar in Lightroom's naming ({@code a.xmp}), then the embedded XMP
 */
record PhotoMetadata(int orientation, List<XMPMeta> packets) {

  static PhotoMetadata read(Path photo) {
    Metadata metadata = readEmbedded(photo);
    var packets = new ArrayList<XMPMeta>();
    XmpSidecar.findShared(photo).flatMap(XmpSidecar::read).ifPresent(packets::add);
    metadata
        .getDirectoriesOfType(XmpDirectory.class)
        .forEach(directory -> packets.add(directory.getXMPMeta()));
    int orientation =
        metadata.getDirectoriesOfType(ExifIFD0Directory.class).stream()
            .map(exif -> exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION))
            .filter(value -> value != null && value >= 1 && value <= 8)
            .findFirst()
            .orElse(1);
    return new PhotoMetadata(orientation, packets);
  }

  private static Metadata readEmbedded(Path photo) {
    if (!Files.isRegularFile(photo)) {
      throw new MienException(
          photo + ": " + (Files.exists(photo) ? "cannot be read" : "no such file or folder"));
    }
    try (InputStream in = Files.newInputStream(photo)) {
      return parseEmbedded(in, Files.size(photo));
    } catch (IOException e) {
      throw MienException.of(photo.toString(), e);
    }
  }

  private static Metadata parseEmbedded(InputStream in, long length) {
    try {
      return ImageMetadataReader.readMetadata(in, length);
    } catch (ImageProcessingException | IOException | RuntimeException e) {
      // Some formats have no metadata, and the pixels of a file with malformed metadata may be
      // intact.
      return new Metadata();
    }
  }

  /**
   * The named faces, as regions of the displayed image. Of two sources that name one face, the
   * earlier wins, and {@code sidecar} is the first.
   */
  List<FaceRegion> readRegions(Optional<XMPMeta> sidecar) throws XMPException {
    var regions = new ArrayList<FaceRegion>();
    for (XMPMeta packet : Stream.concat(sidecar.stream(), packets.stream()).toList()) {
      regions.addAll(
          XmpRegions.read(packet, orientation).stream()
              .filter(region -> regions.stream().noneMatch(region::overlaps))
              .toList());
    }
    return regions;
  }
}
