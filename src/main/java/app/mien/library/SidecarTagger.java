package app.mien.library;

import static java.util.Objects.requireNonNull;

import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.gallery.IndexedFace;
import app.mien.gallery.LibraryPhoto;
import app.mien.media.MediaFileScanner;
import app.mien.recognition.Progress;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMeta;
import com.adobe.internal.xmp.XMPMetaFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** One run that writes the index's names to sidecars. */
final class SidecarTagger {
  private final Gallery gallery;
  private final List<String> conflicts = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private int writtenCount;
  private int unchangedCount;

  SidecarTagger(Gallery gallery) {
    this.gallery = gallery;
  }

  TagReport writeTags(List<Path> directories, Progress progress) {
    Function<Path, Optional<LibraryPhoto>> lookup =
        FileLocations.createLookup(gallery.library().findPhotos());
    Map<Path, List<IndexedFace>> namedFaces =
        gallery.library().queries().findAllFaces().stream()
            .filter(face -> face.name() != null)
            .sorted(Comparator.comparingDouble(face -> face.box().x()))
            .collect(Collectors.groupingBy(IndexedFace::file));
    // The files are listed from the disk, because the index lacks the paths of erased faces'
    // photos.
    var files = new TreeSet<Path>();
    for (Path directory : directories) {
      if (Files.exists(directory)) {
        files.addAll(MediaFileScanner.findPhotos(FileLocations.canonicalise(directory)));
      } else {
        failures.add(directory + ": the folder is not available");
      }
    }
    int doneCount = 0;
    for (Path file : files) {
      progress.step(doneCount++, files.size());
      lookup
          .apply(file)
          .ifPresent(photo -> tagPhoto(file, photo, namedFaces.getOrDefault(file, List.of())));
    }
    return new TagReport(writtenCount, unchangedCount, conflicts, failures);
  }

  private void tagPhoto(Path file, LibraryPhoto photo, List<IndexedFace> faces) {
    XmpSidecar sidecar = XmpSidecar.of(file);
    if (faces.isEmpty() && !sidecar.exists()) {
      return;
    }
    if (!FileLocations.isUnchanged(photo, file)) {
      failures.add(file + ": it has changed since it was indexed; scan again");
      return;
    }
    try {
      XMPMeta xmp = sidecar.read().orElseGet(XMPMetaFactory::create);
      byte[] before = XmpSidecar.serialise(xmp);
      new XmpEditor(xmp).removeOwnEntries();
      if (!faces.isEmpty()) {
        addNames(xmp, file, photo, faces);
      }
      byte[] after = XmpSidecar.serialise(xmp);
      if (!Arrays.equals(before, after)) {
        sidecar.write(after, file);
        writtenCount++;
      } else if (!faces.isEmpty()) {
        unchangedCount++;
      }
    } catch (XMPException e) {
      failures.add(sidecar.createError(e).getMessage());
    } catch (MienException e) {
      failures.add(e.getMessage());
    }
  }

  private void addNames(XMPMeta xmp, Path file, LibraryPhoto photo, List<IndexedFace> faces)
      throws XMPException {
    var editor = new XmpEditor(xmp);
    PhotoMetadata metadata = PhotoMetadata.read(file);
    for (XMPMeta packet : metadata.packets()) {
      editor.inheritEntries(packet);
    }
    List<FaceRegion> existing = metadata.readRegions(Optional.of(xmp));
    int orientation = metadata.orientation();
    List<FaceRegion> existingMwg = XmpRegions.readMwg(xmp, orientation);
    for (IndexedFace face : faces) {
      var region =
          FaceRegion.fromPixels(
              requireNonNull(face.name()), face.box(), photo.width(), photo.height());
      List<String> otherNames =
          existing.stream()
              .filter(region::overlaps)
              .map(other -> Normalizer.normalize(other.name(), Normalizer.Form.NFC))
              .toList();
      if (!otherNames.isEmpty() && !otherNames.contains(region.name())) {
        conflicts.add(
            "%s: the face of %s is tagged as %s, which was kept"
                .formatted(file, region.name(), otherNames.getFirst()));
        continue;
      }
      if (existingMwg.stream().noneMatch(region::overlaps)) {
        boolean isTransposed = orientation >= 5;
        editor.addRegion(
            region.toStored(orientation),
            isTransposed ? photo.height() : photo.width(),
            isTransposed ? photo.width() : photo.height());
      }
      editor.addKeywords(region.name());
    }
  }
}
