package app.mien;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.enrolment.GalleryEditor;
import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Gallery;
import app.mien.gallery.NegativeSample;
import app.mien.gallery.NetworkRepository;
import app.mien.gallery.Person;
import app.mien.identity.FeatureSpace;
import app.mien.network.NetworkChoices;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.TrainingOptions;
import app.mien.vision.FeatureKind;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Searches the gallery's files, byte by byte, for what was forgotten. */
class ErasureTest {
  private static final String NAME = "Person to forget é";
  private static final String CAMERA = "A camera that saw only them";

  /** Values are split across pages, so they are looked for in pieces of this many bytes. */
  private static final int FRAGMENT_BYTES = 16;

  /** What every crop starts with: the JPEG tables, and grey margin. */
  private static final int JPEG_HEADER_BYTES = 700;

  private final Map<String, byte[]> traces = new LinkedHashMap<>();

  @TempDir Path directory;
  private Path home;
  private Mien mien;

  /**
   * With pixel features everyone is a hard negative, so each network is trained on the others'
   * faces.
   */
  @BeforeEach
  void storeEveryKindOfTrace() {
    home = directory.resolve("home");
    mien = GalleryFixtures.ofSamples(home);
    mien.train(TrainingOptions.DEFAULT.withFeatures(FeatureKind.PIXELS));
    mien.rename("A", NAME);
    mien.enrolment().reject("B", GalleryFixtures.getCrop("unseen/A/2.png"));
    mien.enrolment().reject(NAME, GalleryFixtures.getCrop("strangers/1.png"));
    mien.recogniser();
    Gallery gallery = mien.gallery();
    Person person = gallery.people().getByName(NAME);
    gallery.sightings().add(person, Instant.now(), Instant.now(), CAMERA);

    gallery
        .sightings()
        .add(
            gallery.people().getByName("B"),
            Instant.now(),
            Instant.now(),
            "videos/" + NAME + " and B.mp4");
    traces.put("name", NAME.getBytes(UTF_8));
    traces.put("sighting", CAMERA.getBytes(UTF_8));
    addFaceTraces(GalleryFixtures.loadSamples("enrol/A"));
    for (NegativeSample negativeSample : gallery.negativeSamples().findAll()) {
      traces.put("pattern " + negativeSample.id(), bytes(negativeSample.embedding()));
      traces.put("pixels " + negativeSample.id(), bytes(negativeSample.pixels()));
    }
    for (NetworkRepository.PersonWeights part : gallery.networks().findAllWeights()) {
      if (part.person() == person.id()) {
        traces.put("weights", Arrays.copyOfRange(part.weights(), 200, part.weights().length));
      }
    }
  }

  @AfterEach
  void close() {
    mien.close();
  }

  private void addFaceTraces(List<EnrolmentSample> faces) {
    for (EnrolmentSample face : faces) {
      byte[] jpeg = face.jpeg();
      traces.put("digest " + face.digest(), face.digest().getBytes(UTF_8));
      traces.put("crop " + face.digest(), Arrays.copyOfRange(jpeg, JPEG_HEADER_BYTES, jpeg.length));
      traces.put("vector " + face.digest(), bytes(face.embedding()));
    }
  }

  private static byte[] bytes(float[] vector) {
    ByteBuffer bytes = ByteBuffer.allocate(4 * vector.length);
    bytes.asFloatBuffer().put(vector);
    return bytes.array();
  }

  private static Stream<String> streamFragments(byte[] bytes) {
    return IntStream.rangeClosed(0, bytes.length - FRAGMENT_BYTES)
        .mapToObj(at -> new String(bytes, at, FRAGMENT_BYTES, ISO_8859_1));
  }

  /** The traces of which any piece is in any file. Runs of a few bytes are nobody's. */
  private List<String> findTracesOnDisk() throws IOException {
    var onDisk = new HashSet<String>();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        streamFragments(Files.readAllBytes(file)).forEach(onDisk::add);
      }
    }
    return traces.entrySet().stream()
        .filter(trace ->
            streamFragments(trace.getValue())
                .anyMatch(piece -> onDisk.contains(piece) && piece.chars().distinct().count() > 8))
        .map(Map.Entry::getKey)
        .toList();
  }

  @Test
  void nothingOfThemIsLeftInAnyFile() throws IOException {
    assertThat(findTracesOnDisk()).containsExactlyElementsOf(traces.keySet());

    mien.forget(NAME);

    assertThat(findTracesOnDisk()).isEmpty();
  }

  @Test
  void earlierNamesAndMergedPhotosGoToo() throws IOException {
    String second = "Their second name";
    String third = "Their third name, which is longer";
    traces.put("second name", second.getBytes(UTF_8));
    traces.put("third name", third.getBytes(UTF_8));
    addFaceTraces(GalleryFixtures.loadSamples("unseen/A/4.png"));
    mien.enrolment().confirm(second, GalleryFixtures.loadSamples("unseen/A/4.png"));
    mien.merge(NAME, second);
    mien.rename(second, third);

    mien.forget(third);

    assertThat(findTracesOnDisk()).isEmpty();
  }

  @Test
  void anotherProcessWithTheGalleryOpenKeepsNoTraceAndSeesThemGo() throws IOException {
    try (var other = new GalleryChildProcess(home)) {
      assertThat(other.sendRequest("names")).contains(NAME);

      mien.forget(NAME);

      assertThat(findTracesOnDisk()).isEmpty();
      assertThat(other.sendRequest("names")).isEqualTo("[B, C, D]");
    }
  }

  @Test
  void theNetworkIsTheOneThatNeverKnewThem() {
    mien.forget(NAME);

    assertThat(mien.training().isUpToDate()).isTrue();
    try (Mien never = Mien.open(directory.resolve("never"))) {
      for (String name : List.of("B", "C", "D")) {
        never.enrolment().confirm(name, GalleryFixtures.loadSamples("enrol/" + name));
      }
      never.train(mien.training().getOptions());
      assertThat(GalleryFixtures.collectAnswers(mien))
          .isEqualTo(GalleryFixtures.collectAnswers(never));
    }
  }

  @Test
  void anInterruptedErasureIsFinishedAtTheNextOpening() throws IOException {
    Person person = mien.faces().getPerson(NAME);
    new GalleryEditor(mien.gallery(), new FeatureSpaces(FeatureSpace.createEmbeddingSpace()))
        .eraseFaceData(person);
    mien.attendance().eraseMentionsOf(person);
    mien.gallery().people().remove(person);
    assertThat(mien.gallery().isVacuumPending()).isTrue();

    Mien.open(home).close();

    assertThat(mien.gallery().isVacuumPending()).isFalse();
    assertThat(mien.training().isUpToDate()).isTrue();
    assertThat(findTracesOnDisk()).isEmpty();
  }

  @Test
  void aNegativeSampleOfSomeoneElseUnderAnotherNameStays() {
    mien.enrolment().reject("C", GalleryFixtures.getCrop("strangers/2.png"));

    mien.forget(NAME);

    assertThat(mien.gallery().negativeSamples().findAll())
        .map(NegativeSample::person)
        .containsExactly(mien.gallery().people().getByName("C").id());
  }

  @Test
  void hiddenUnitsChosenForMorePeopleDoNotStopIt() {
    var many = new NetworkChoices(null, 2000, null, null, 1, null);
    mien.train(TrainingOptions.DEFAULT.withNetwork(many));

    mien.forget(NAME);

    assertThat(GalleryFixtures.identifyName(mien, "unseen/C/2.png")).isEqualTo("C");
  }
}
