package app.mien.library;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.SyntheticImages;
import app.mien.gallery.FaceGroup;
import app.mien.gallery.Person;
import app.mien.media.MediaFileScanner;
import app.mien.recognition.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class LibraryScanTest extends LibraryFixture {
  @Test
  void rescanReadsOnlyNewAndChangedFilesAndFollowsMovesAndDeletions() throws IOException {
    assertThat(scan().readCount()).isEqualTo(8);
    assertThat(describeGroups()).containsExactly("a1 a2 a3 a4", "b1 b2 b3 b4");
    long faceId = getFace("a1.png").id();
    String revision = library.getRevision();
    assertThat(scan())
        .extracting(ScanReport::readCount, ScanReport::unchangedCount)
        .containsExactly(0, 8);
    assertThat(library.getRevision()).isEqualTo(revision);

    Files.move(
        photos.resolve("a1.png"),
        Files.createDirectory(photos.resolve("100% é")).resolve("moved.png"));
    Files.delete(photos.resolve("a2.png"));
    Files.setLastModifiedTime(photos.resolve("a3.png"), FileTime.fromMillis(0));
    Files.delete(photos.resolve("a4.png"));
    SyntheticImages.copy("unseen/B/2.png", photos.resolve("a4.png"));
    SyntheticImages.copy("unseen/A/2.png", photos.resolve("new.png"));
    assertThat(scan())
        .extracting(
            ScanReport::readCount,
            ScanReport::unchangedCount,
            ScanReport::movedCount,
            ScanReport::removedCount)
        .containsExactly(2, 5, 1, 1);
    assertThat(describeGroups()).containsExactly("a4 b1 b2 b3 b4", "a3 moved new");
    assertThat(getFace("moved.png").id()).isEqualTo(faceId);
  }

  @Test
  void cancelledScanResumesAndUnreadableFilesAreReported() throws IOException {
    Files.writeString(photos.resolve("z.jpg"), "not a photo");
    Progress cancelAfterThree =
        (done, _) -> {
          if (done == 3) {
            throw new CancellationException();
          }
        };
    assertThatThrownBy(() -> library.scan(List.of(photos), cancelAfterThree))
        .isInstanceOf(CancellationException.class);
    ScanReport report = library.rescan(Progress.NONE);
    assertThat(report)
        .extracting(ScanReport::readCount, ScanReport::unchangedCount)
        .containsExactly(5, 3);
    assertThat(report.failures()).containsOnlyKeys(photos.resolve("z.jpg"));
    assertThatThrownBy(() -> library.scan(List.of(home.resolve("missing")), Progress.NONE))
        .hasMessageContaining("no such folder");
    assertThat(library.getDirectories()).containsExactly(new LibraryDirectory(photos, 8));
  }

  @Test
  void unpluggedDriveKeepsItsIndex() throws IOException {
    Path nestedMount = photos.resolve("usb");
    SyntheticImages.copy("unseen/A/2.png", nestedMount.resolve("2020/a5.png"));
    scan();
    nameGroupOf("a1.png", "Ada");
    Files.move(nestedMount, home.resolveSibling("unplugged-nested"));
    Files.createDirectory(nestedMount);
    assertThat(scan().unavailable()).containsExactly(nestedMount);

    Path unplugged = Files.move(photos, home.resolveSibling("unplugged"));
    assertThat(library.rescan(Progress.NONE).unavailable()).containsExactly(photos);
    assertThatThrownBy(() -> nameGroupOf("b1.png", "Bob"))
        .hasMessageContaining("Connect their drive");
    Files.createDirectory(photos);
    assertThat(scan().unavailable()).containsExactly(photos);
    assertThat(findStems("Ada")).containsExactly("a1", "a2", "a3", "a4", "a5");

    Files.delete(photos);
    Files.move(unplugged, photos);
    assertThat(scan())
        .extracting(ScanReport::readCount, ScanReport::unchangedCount)
        .containsExactly(0, 8);
    Files.delete(nestedMount);
    assertThat(scan().removedCount()).isOne();
  }

  @Test
  void deletingEveryPhotoOfADirectoryRemovesThem() throws IOException {
    scan();
    for (Path photo : MediaFileScanner.findPhotos(photos)) {
      Files.delete(photo);
    }
    // The kernel's clock for timestamps lags by a few milliseconds.
    Files.setLastModifiedTime(photos, FileTime.from(Instant.now()));
    assertThat(scan().removedCount()).isEqualTo(8);
  }

  @Test
  void decisionsSurviveRenumberingEditingAndAnotherEmbedder() throws Exception {
    scan();
    library.splitFaces(List.of(getFace("b1.png").id()));
    library.setIgnored(List.of(getFace("b2.png").group()), true);
    nameGroupOf("a1.png", "Ada");
    library.rejectFaces(List.of(getFace("a4.png").id()), "Ada");
    Path spare = Files.move(photos.resolve("a1.png"), photos.resolve("spare"));
    Files.move(photos.resolve("a4.png"), photos.resolve("a1.png"));
    Files.move(spare, photos.resolve("a4.png"));
    Files.setLastModifiedTime(photos.resolve("a1.png"), FileTime.fromMillis(0));
    Files.setLastModifiedTime(photos.resolve("a4.png"), FileTime.fromMillis(0));
    SyntheticImages.save(SyntheticImages.createRow("enrol/B/1.png"), photos.resolve("b1.png"));
    assertThat(scan().readCount()).isEqualTo(3);
    List<String> expected = List.of("Ada: a2 a3 a4", "ignored: b2 b3 b4", "b1", "a1");
    assertThat(describeGroups()).containsExactlyInAnyOrderElementsOf(expected);
    List<Long> numbers = library.getGroups().stream().map(FaceGroup::number).toList();

    changeEmbedder();
    assertThat(describeGroups()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(scan().readCount()).isEqualTo(8);
    assertThat(describeGroups()).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(library.getGroups()).extracting(FaceGroup::number).isEqualTo(numbers);
    assertThat(getFace("a2.png").confirmed()).isTrue();
  }

  @Test
  void forgottenFacesAndPathsDoNotReturn() throws Exception {
    SyntheticImages.copy("unseen/A/2.png", photos.resolve("Lovelace/a5.png"));
    SyntheticImages.save(
        SyntheticImages.createRow("unseen/A/4.png", "unseen/B/4.png"), photos.resolve("both.jpg"));
    scan();
    library.setIgnored(List.of(library.splitFaces(List.of(getFace("a4.png").id()))), true);
    String thumbnail =
        new String(library.readThumbnail(getFace("a1.png").id()).orElseThrow(), ISO_8859_1);
    nameGroupOf("a1.png", "Lovelace");
    assertThat(readDatabaseFile().contains(thumbnail)).isTrue();

    mien.forget("Lovelace");
    assertThat(readDatabaseFile().contains(thumbnail)).isFalse();
    assertThat(scan().readCount()).isZero();
    Files.move(photos.resolve("Lovelace/a5.png"), photos.resolve("Lovelace/renamed.png"));
    Files.copy(photos.resolve("a1.png"), photos.resolve("copy.png"));
    changeEmbedder();
    scan();
    assertThat(describeGroups()).containsExactly("b1 b2 b3 b4 both");
    assertThat(readDatabaseFile().contains("Lovelace")).isFalse();
  }

  @Test
  void removingErasesOnlyThatPartOfTheIndex() throws IOException {
    Path nested = photos.resolve("holiday");
    SyntheticImages.copy("enrol/C/1.png", nested.resolve("c1.png"));
    SyntheticImages.copy("enrol/D/1.png", photos.resolve("holiday2/d1.png"));
    library.scan(List.of(nested), Progress.NONE);
    assertThat(library.scan(List.of(nested, photos), Progress.NONE).readCount()).isEqualTo(9);
    assertThat(library.getDirectories()).containsExactly(new LibraryDirectory(photos, 10));
    nameGroupOf("a1.png", "Ada");

    assertThat(library.removeDirectory(nested)).isOne();
    assertThat(describeGroups()).containsExactly("Ada: a1 a2 a3 a4", "b1 b2 b3 b4", "d1");
    assertThat(readDatabaseFile().contains("c1.png")).isFalse();
    assertThatThrownBy(() -> library.removeDirectory(home))
        .hasMessageContaining("is not in the library");
    assertThat(library.removeAll()).isEqualTo(9);
    assertThat(library.getGroups()).isEmpty();
    assertThat(readDatabaseFile().contains(".png")).isFalse();
    assertThat(mien.people()).extracting(Person::name).containsExactly("Ada");
  }
}
