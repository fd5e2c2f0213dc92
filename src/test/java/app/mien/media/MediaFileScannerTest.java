package app.mien.media;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class MediaFileScannerTest {
  private final byte[] photo = ImageFixtures.readFixture("cmyk.jpg");
  @TempDir Path directory;

  private Path write(String name, byte[] content) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, content);
  }

  @Test
  void findsPhotosByContentAtAnyDepthAndSkipsHiddenAndSystemFiles() throws IOException {
    for (String name : new String[] {"._a.jpg", ".thumbnails/a.jpg", "@eaDir/a.jpg", "a.NEF"}) {
      write(name, photo);
    }
    for (String name : new String[] {".DS_Store", "Thumbs.db", "notes.txt", "README"}) {
      write(name, "BMW and P5, GIF and PNG".getBytes(UTF_8));
    }
    write("clip.mp4", ImageFixtures.readFixture("turned.mp4"));
    assertThat(MediaFileScanner.findPhotos(directory)).isEmpty();

    Path[] photos = {
      write("a/b/c/deep.JPG", photo),
      write("b.txt", photo),
      write("empty.png", new byte[0]),
      write("no extension", ImageFixtures.readFixture("turned.heic"))
    };
    assertThat(MediaFileScanner.findPhotos(directory)).containsExactly(photos);
  }

  @Test
  void countsImagesOfUnsupportedFormatsInOneLine() throws IOException {
    var unsupported = new UnsupportedFiles();
    write("notes.txt", "text".getBytes(UTF_8));
    MediaFileScanner.findPhotos(directory, unsupported);
    assertThat(unsupported.describe()).isEmpty();
    write("a.jxl", ImageFixtures.parseHex("ff0a 37ec"));
    write("b/a.NEF", photo);
    write("b/a.RAF", "FUJIFILMCCD-RAW 0201".getBytes(UTF_8));
    write("b/a.CR3", "\0\0\0\30ftypcrx \0\0\0\1crx isom".getBytes(UTF_8));
    assertThat(MediaFileScanner.findPhotosAndVideos(directory, unsupported)).isEmpty();
    assertThat(unsupported.describe().orElseThrow())
        .startsWith("Skipped 1 JPEG XL file, 3 camera raw files.");
  }

  @Test
  void findsVideosByContentOnRequest() throws IOException {
    Path stillImage = write("a.mp4", ImageFixtures.readFixture("turned.heic"));
    Path video = write("b", ImageFixtures.readFixture("wide-pixels.mkv"));
    write("c.m3u8", "#EXTM3U\nb\n".getBytes(UTF_8));
    assertThat(MediaFileScanner.findPhotosAndVideos(directory)).containsExactly(stillImage, video);
    assertThat(MediaFileScanner.isVideo(video)).isTrue();
    assertThat(MediaFileScanner.isVideo(stillImage)).isFalse();
  }

  @Test
  void returnsAFileThatIsNamedDirectlyWhateverItIs() throws IOException {
    for (Path file : new Path[] {directory.resolve("missing"), write(".notes", new byte[1])}) {
      assertThat(MediaFileScanner.findPhotos(file)).containsExactly(file);
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "links need a privilege")
  void followsLinksOnceAndNeverUpwards() throws IOException {
    Path own = write("people/A/z/1.jpg", photo);
    write("people/B/1.jpg", photo);
    Path person = directory.resolve("people/A");
    Files.createSymbolicLink(person.resolve("again"), own.getParent());
    Files.createSymbolicLink(person.resolve("far"), write("trip/2.jpg", photo).getParent());
    Files.createSymbolicLink(person.resolve("up"), Path.of(".."));
    Files.createSymbolicLink(person.resolve("self"), Path.of("self"));
    assertThat(MediaFileScanner.findPhotos(person))
        .containsExactly(person.resolve("far/2.jpg"), own);
  }

  @Test
  void listsAnUnreadableDirectorySoThatItIsReported() throws IOException {
    Path locked = write("locked/1.jpg", photo).getParent();
    try {
      assumeFalse(!locked.toFile().setReadable(false, false) || Files.isReadable(locked));
      assertThat(MediaFileScanner.findPhotos(directory)).containsExactly(locked);
      assertThatThrownBy(() -> Photo.read(locked)).hasMessage("permission denied");
    } finally {
      var _ = locked.toFile().setReadable(true);
    }
  }
}
