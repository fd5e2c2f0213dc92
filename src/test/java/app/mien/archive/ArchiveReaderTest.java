package app.mien.archive;

import static app.mien.recognition.Progress.NONE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.error.MienException;
import app.mien.gallery.NegativeSample;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever a file holds, import takes it whole, or refuses it clearly and changes nothing. */
class ArchiveReaderTest {
  private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|\\[[-\\d.,E]*]|\\d+|[{}\\[\\]]");
  private static final List<String> VALUES =
      List.of(
          ("null true 0 -1 2 1.5 1e99 99999999999 [] {} [null] [1e99] [\"NaN\"] [1] \"\" \"A\""
                  + " \"../x\" \"\\n\" \"\\ud800\" \"pixels\" \"+1000000000-01-01T00:00:00Z\""
                  + " \"1970-01-01T00:00:00Z\" \"name\" ,")
              .split(" "));

  private final SplittableRandom random = new SplittableRandom(1);

  @TempDir Path directory;
  private Path validArchive;
  private Path modifiedArchive;
  private List<String> original = List.of();
  private Mien mien;

  @BeforeEach
  void exportASmallGallery() {
    validArchive = directory.resolve("valid.zip");
    modifiedArchive = directory.resolve("modified.zip");
    try (Mien source = Mien.open(directory.resolve("source"))) {
      source.enrolment().confirm("A", GalleryFixtures.loadSamples("enrol/A/1.png"));
      source.enrolment().confirm("B", GalleryFixtures.loadSamples("enrol/B/1.png"));
      source.enrolment().reject("A", GalleryFixtures.getCrop("strangers/1.png"));
      source.attendance().setRetentionDays(OptionalInt.empty());
      Instant noon = Instant.parse("2026-01-05T12:00:00Z");
      source.attendance().addVisit("A", noon, noon.plusSeconds(60));
      source.recogniser();
      source.exportTo(validArchive, false, NONE);
      original = GalleryFixtures.readContents(source.gallery());
    }
    mien = Mien.open(directory.resolve("target"));
  }

  @AfterEach
  void close() {
    mien.close();
  }

  /**
   * Whether the modified archive was imported. A refusal must name it and leave the gallery alone.
   */
  private boolean tryImport() {
    long before = mien.gallery().getChangeCounter();
    try {
      mien.importFrom(modifiedArchive, NONE);
      return true;
    } catch (MienException e) {
      assertThat(e).hasMessageStartingWith("Cannot import " + modifiedArchive);
      assertThat(mien.gallery().getChangeCounter()).isEqualTo(before);
      return false;
    }
  }

  private void removeEveryone() {
    mien.people().forEach(person -> mien.gallery().people().remove(person));
  }

  private void assertRefused(String cause) {
    assertThatThrownBy(() -> mien.importFrom(modifiedArchive, NONE))
        .isInstanceOf(MienException.class)
        .hasMessageContaining(cause);
    assertThat(mien.people()).isEmpty();
  }

  private void replaceEntry(String path, byte[] content) {
    Map<String, byte[]> entries = ZipFixtures.read(validArchive);
    entries.put(path, content);
    ZipFixtures.write(modifiedArchive, entries);
  }

  private void editEntry(String path, UnaryOperator<String> change) {
    replaceEntry(path, change.apply(ZipFixtures.readText(validArchive, path)).getBytes(UTF_8));
  }

  private String findCropPath() {
    return ZipFixtures.read(validArchive).keySet().stream()
        .filter(p -> p.endsWith(".jpg"))
        .toList()
        .getLast();
  }

  @Test
  void aChangedByteOrTruncationIsRefusedOrHarmless() throws IOException {
    byte[] whole = Files.readAllBytes(validArchive);
    int refused = 0;
    for (int n = 0; n < 400; n++) {
      // Half the changes go to the ZIP's directory, which is at the end.
      int at = random.nextInt(n % 2 == 0 ? 0 : whole.length - 420, whole.length);
      byte[] bytes = Arrays.copyOf(whole, n % 10 == 0 ? at + 1 : whole.length);
      bytes[at] ^= (byte) random.nextInt(1, 256);
      Files.write(modifiedArchive, bytes);
      if (tryImport()) {
        assertThat(GalleryFixtures.readContents(mien.gallery())).isEqualTo(original);
        removeEveryone();
      } else {
        refused++;
      }
    }
    assertThat(refused).isBetween(200, 399);
  }

  @Test
  void aChangedValueIsRefusedOrLeavesAGalleryThatWorks() {
    int refused = 0;
    for (int n = 0; n < 600; n++) {
      editEntry(n % 3 == 0 ? "gallery.json" : "people/1.json", this::withOneTokenReplaced);
      if (tryImport()) {
        assertThat(GalleryFixtures.identifyName(mien, "enrol/B/1.png")).isIn("B", "Unknown");
        mien.exportTo(modifiedArchive, true, NONE);
        assertThat(mien.importFrom(modifiedArchive, NONE).added()).isEqualTo(Tally.NOTHING);
        removeEveryone();
      } else {
        refused++;
      }
    }
    assertThat(refused).isBetween(300, 599);
  }

  private String withOneTokenReplaced(String json) {
    List<MatchResult> tokens = TOKEN.matcher(json).results().toList();
    MatchResult token = tokens.get(random.nextInt(tokens.size()));
    String value = VALUES.get(random.nextInt(VALUES.size()));
    return json.substring(0, token.start()) + value + json.substring(token.end());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"../out.txt", "/out.txt", "photos/../../out.jpg", "people\\3.json", "gallery.db"})
  void aPathThatAnExportNeverHasIsRefused(String path) {
    replaceEntry(path, new byte[1]);

    assertRefused("no part of a gallery");
  }

  @Test
  void sizesPastTheLimitsAreRefused() {
    replaceEntry(findCropPath(), new byte[128_001]);
    assertRefused("over the limit of 128,000 bytes");

    editEntry("people/1.json", json -> json + " ".repeat(20_000_000));
    assertRefused("100 times its size");
  }

  @Test
  void anEntryLargerThanItClaimsIsRefused() throws IOException {
    editEntry("people/1.json", json -> json + " ".repeat(20_000_000));
    byte[] bytes = Files.readAllBytes(modifiedArchive);
    // In the directory, an entry's size stands 22 bytes before its name.
    int name = new String(bytes, ISO_8859_1).lastIndexOf("people/1.json");
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(name - 22, 9000);
    Files.write(modifiedArchive, bytes);

    assertRefused("people/1.json is damaged");
  }

  @Test
  void aCropThatIsMissingUnlistedOrInvalidIsRefused() {
    Map<String, byte[]> entries = ZipFixtures.read(validArchive);
    byte[] crop = requireNonNull(entries.remove(findCropPath()));
    ZipFixtures.write(modifiedArchive, entries);
    assertRefused("is missing");

    replaceEntry("photos/" + new UUID(1, 1) + ".jpg", crop);
    assertRefused("do not each belong to one person");

    replaceEntry(
        findCropPath(), SyntheticImages.toPhoto(SyntheticImages.createBlank(640, 480)).bytes());
    assertRefused("not 176 pixels square");
  }

  @Test
  void aNewerFormatSaysWhatToDo() {
    editEntry("gallery.json", json -> json.replace("\"version\":2", "\"version\":3,\"more\":1"));

    assertRefused("from a newer Mien. This Mien reads format 2: upgrade it");
  }

  @Test
  void anotherModelsEmbeddingsAreMadeAgainAndItsNegativeSamplesAreKept() {
    editEntry(
        "people/1.json",
        json -> json.replace("mobilefacenet-1", "other").replaceAll("\\[[-\\d.,E]+]", "[1]"));

    assertThat(mien.importFrom(modifiedArchive, NONE).notes())
        .singleElement()
        .asString()
        .contains("model");

    assertThat(mien.gallery().faces().findEmbeddings().getFirst().embedding())
        .isEqualTo(GalleryFixtures.loadSamples("enrol/A/1.png").getFirst().embedding());
    assertThat(mien.gallery().negativeSamples().findAll())
        .extracting(NegativeSample::embedder)
        .containsExactly("other");
  }
}
