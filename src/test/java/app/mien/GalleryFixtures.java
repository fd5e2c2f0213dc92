package app.mien;

import static app.mien.SyntheticImages.sample;

import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Gallery;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.MobileFaceNet;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Galleries of sample faces, for tests. Each photo's face is found only once. */
public final class GalleryFixtures {
  private static final Map<Path, FaceCrop> CROPS = new ConcurrentHashMap<>();
  private static final Map<Path, EnrolmentSample> FACES = new ConcurrentHashMap<>();

  private GalleryFixtures() {}

  /** A new gallery with A, B, C and D, not yet trained. */
  public static Mien ofSamples(Path home) {
    Mien mien = Mien.open(home);
    for (String name : List.of("A", "B", "C", "D")) {
      mien.enrolment().confirm(name, loadSamples("enrol/" + name));
    }
    return mien;
  }

  /** The faces in a file or directory of {@code sample-faces}, ready to be stored. */
  public static List<EnrolmentSample> loadSamples(String path) {
    return MediaFileScanner.findPhotos(sample(path)).stream()
        .map(file -> FACES.computeIfAbsent(file, GalleryFixtures::createSample))
        .toList();
  }

  private static EnrolmentSample createSample(Path file) {
    return new SampleFactory(new MobileFaceNet())
        .create(getCrop(file), SampleFactory.computeDigest(Photo.read(file).bytes()));
  }

  public static FaceCrop getCrop(String photo) {
    return getCrop(sample(photo));
  }

  private static FaceCrop getCrop(Path file) {
    return CROPS.computeIfAbsent(
        file, _ -> FaceDetectionPipeline.STANDARD.find(Photo.read(file)).getFirst().crop());
  }

  public static String identifyName(Mien mien, String photo) {
    return mien.recogniser().classify(getCrop(photo)).identity().label();
  }

  /** The identity and every output's sum, for each unseen photo and stranger. */
  public static List<String> collectAnswers(Mien mien) {
    return Stream.of("unseen", "strangers")
        .flatMap(directory -> MediaFileScanner.findPhotos(sample(directory)).stream())
        .map(file -> mien.recogniser().classify(getCrop(file)))
        .map(reading -> reading.identity() + Arrays.toString(reading.pass().outputNets()))
        .toList();
  }

  /** Everything stored about each person, in a form that can be compared. */
  public static List<String> readContents(Gallery gallery) {
    return gallery.people().findAll().stream()
        .map(person ->
            JsonMapper.shared().writeValueAsString(gallery.records().read(person))
                + gallery.faces().findByPerson(person).stream()
                    .map(face ->
                        SampleFactory.computeDigest(
                            gallery.faces().readJpeg(face.id()).orElseThrow()))
                    .toList())
        .toList();
  }
}
