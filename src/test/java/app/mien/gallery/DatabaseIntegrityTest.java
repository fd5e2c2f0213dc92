package app.mien.gallery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.enrolment.PersonDetails;
import app.mien.error.MienException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseIntegrityTest {
  private static final int PAGE = 4096;

  /** Where SQLite's header keeps the user version, and the application's id. */
  private static final int VERSION_AT = 60;

  private static final int APPLICATION_AT = 68;

  @TempDir Path home;
  private Path file;
  private byte[] good = {};
  private List<String> answers = List.of();

  @BeforeEach
  void trainAGallery() throws IOException {
    try (Mien mien = GalleryFixtures.ofSamples(home)) {
      answers = GalleryFixtures.collectAnswers(mien);
    }
    file = home.resolve("gallery.db");
    good = Files.readAllBytes(file);
  }

  private List<String> readAnswers() {
    try (Mien mien = Mien.open(home)) {
      return GalleryFixtures.collectAnswers(mien);
    }
  }

  private void assertRefusedUntouched(byte[] content, String... message) throws IOException {
    Files.write(file, content);
    assertThatThrownBy(this::readAnswers)
        .isInstanceOf(MienException.class)
        .hasMessageContainingAll(message);
    assertThat(file).hasBinaryContent(content);
    assertThat(home.toFile().list()).containsExactly("gallery.db");
  }

  @Test
  void aNewerFormatIsRefusedUntouched() throws IOException {
    assertRefusedUntouched(
        ByteBuffer.wrap(good).putInt(VERSION_AT, Schema.VERSION + 1).array(),
        "newer Mien",
        "upgrade");
  }

  @Test
  void anotherProgramsDatabaseIsRefusedUntouched() throws IOException {
    assertRefusedUntouched(
        ByteBuffer.wrap(good).putInt(APPLICATION_AT, 7).array(), "not a Mien gallery", "--home");
  }

  @Test
  void aDamagedFileIsRefusedUntouched() throws IOException {
    byte[] pageLost = good.clone();
    Arrays.fill(pageLost, 8 * PAGE, 9 * PAGE, (byte) 0);

    byte[] noDatabase = "Some notes. ".repeat(500).getBytes(ISO_8859_1);

    for (byte[] content : List.of(pageLost, noDatabase, Arrays.copyOf(good, good.length / 2))) {
      assertRefusedUntouched(content, "is damaged", "backup");
    }
  }

  @Test
  void aChangedWeightIsRefusedUntouched() throws IOException {
    String weights;
    try (Gallery gallery = Gallery.open(home)) {
      weights =
          new String(gallery.networks().findAllWeights().getFirst().weights(), 400, 32, ISO_8859_1);
    }
    good[new String(good, ISO_8859_1).indexOf(weights)] ^= 0x40;

    assertRefusedUntouched(good, "is damaged");
  }

  @Test
  void aSpoiltSectorAnywhereIsRefusedOrChangesNoAnswer() throws IOException {
    var random = new SplittableRandom(1);
    int refused = 0;
    for (int page = 0; page < good.length / PAGE; page++) {
      byte[] content = good.clone();
      byte[] noise = new byte[512];
      random.nextBytes(noise);
      System.arraycopy(noise, 0, content, page * PAGE + 512 * (page % 2) * 7, noise.length);
      Files.write(file, content);
      try (Mien mien = Mien.open(home)) {
        var reading = mien.recogniser().classify(GalleryFixtures.getCrop("unseen/A/2.png"));
        assertThat(answers)
            .contains(reading.identity() + Arrays.toString(reading.pass().outputNets()));
      } catch (MienException e) {
        assertThat(e).hasMessageContaining("is damaged");
        refused++;
      }
      assertThat(file).hasBinaryContent(content);
    }
    assertThat(refused).isPositive();
  }

  @Test
  void afterAChangeOfModelFeaturesAreMadeAgainFromTheCrops() {
    try (Gallery gallery = Gallery.open(home)) {
      float[] older = {0.6f, 0.8f};
      gallery
          .faces()
          .findAll()
          .forEach(f -> gallery.faces().replaceEmbedding(f.id(), older, "older"));
      gallery.negativeSamples().add(gallery.people().getByName("A"), older, new float[0], "older");
      gallery.networks().store(List.of(new NetworkRepository.PersonWeights(1, 0, new byte[3])));
      gallery.settings().put("network.made-by", "course-1 older");
    }

    assertThat(readAnswers()).isEqualTo(answers);
    try (Mien mien = Mien.open(home)) {
      assertThat(mien.faces().getDetails(mien.people().getFirst()).negativeSamples())
          .extracting(PersonDetails.Item::active)
          .containsExactly(false);
    }
  }

  @Test
  void openingDeletesSightingsPastRetentionOnceTheClockIsConfirmed() {
    Instant longAgo = Instant.now().minus(Duration.ofDays(366));
    try (Gallery gallery = Gallery.open(home)) {
      gallery.sightings().add(gallery.people().getByName("A"), longAgo, longAgo, "camera");
      assertThat(gallery.sightings().findAll()).hasSize(1);

      gallery.settings().put("clock.confirmed", Instant.now());
      Mien.open(home).close();

      assertThat(gallery.sightings().findAll()).isEmpty();
    }
  }
}
