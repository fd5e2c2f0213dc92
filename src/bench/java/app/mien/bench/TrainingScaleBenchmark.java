package app.mien.bench;

import app.mien.Mien;
import app.mien.gallery.EnrolmentSample;
import app.mien.identity.SyntheticEmbeddings;
import app.mien.media.Photo;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Times whole {@code mien train} and {@code mien enrol} processes on synthetic galleries. Run it in
 * the checkout. Its arguments are a scratch directory, the photos a person, the number of rounds,
 * and the command that starts Mien.
 */
public final class TrainingScaleBenchmark {
  private static final Path PHOTO = Path.of("sample-faces/enrol/A/1.png");

  private final Path directory;
  private final int photoCount;
  private final int roundCount;
  private final List<String> launcher;

  private TrainingScaleBenchmark(List<String> arguments) {
    directory = Path.of(arguments.get(0));
    photoCount = Integer.parseInt(arguments.get(1));
    roundCount = Integer.parseInt(arguments.get(2));
    launcher = arguments.subList(3, arguments.size());
  }

  public static void main(String[] args) {
    var benchmark = new TrainingScaleBenchmark(List.of(args));
    benchmark.compare("Train", 2_500, 10_000, benchmark::measureTraining);
    benchmark.compare("Enrol one more among", 100, 10_000, benchmark::measureEnrolment);
  }

  private void compare(String title, int small, int large, Function<Path, ResourceUsage> work) {
    var medians = new ArrayList<ResourceUsage>();
    for (int personCount : List.of(small, large)) {
      Path home = createGallery(personCount);
      List<ResourceUsage> runs =
          Stream.generate(() -> work.apply(home))
              .limit(roundCount)
              .sorted(Comparator.comparingDouble(ResourceUsage::seconds))
              .toList();
      ResourceUsage median = runs.get(roundCount / 2);
      medians.add(median);
      System.out.printf(
          "%s %,d people: %.2f s (%.2f to %.2f), %.2f s of processor time, %.0f MB%n",
          title,
          personCount,
          median.seconds(),
          runs.getFirst().seconds(),
          runs.getLast().seconds(),
          median.cpuSeconds(),
          median.getPeakMegabytes());
    }
    System.out.printf(
        "Ratio: %.2f, and %.2f in processor time%n",
        medians.getLast().seconds() / medians.getFirst().seconds(),
        medians.getLast().cpuSeconds() / medians.getFirst().cpuSeconds());
  }

  private ResourceUsage measureTraining(Path home) {
    return runMien(home, "train");
  }

  private ResourceUsage measureEnrolment(Path home) {
    try (Mien mien = Mien.open(home)) {
      mien.faces().findPerson("New").ifPresent(mien.gallery().people()::remove);
      mien.recogniser();
    }
    return runMien(home, "enrol", "--name", "New", PHOTO.getParent());
  }

  private ResourceUsage runMien(Path home, Object... arguments) {
    var command = new ArrayList<Object>(launcher);
    command.addAll(List.of("--home", home));
    command.addAll(List.of(arguments));
    return ResourceUsage.of(command);
  }

  /** Every photo has one real crop, so that the file has a real gallery's size. */
  private Path createGallery(int personCount) {
    Path home = directory.resolve(personCount + "x" + photoCount);
    try (Mien mien = Mien.open(home)) {
      if (mien.people().isEmpty()) {
        EnrolmentSample real =
            mien.enrolment()
                .createSample(
                    FaceDetectionPipeline.STANDARD.find(Photo.read(PHOTO)).getFirst().crop());
        var embeddings = new SyntheticEmbeddings();
        mien.write(() -> {
          for (int index = 0; index < personCount; index++) {
            List<EnrolmentSample> samples =
                embeddings.createPerson(photoCount).stream()
                    .map(embedding ->
                        new EnrolmentSample(
                            UUID.randomUUID().toString(),
                            real.sourceSize(),
                            real.jpeg(),
                            real.embedder(),
                            embedding,
                            false))
                    .toList();
            mien.enrolment().addUnchecked("Person " + index, samples);
          }
          return home;
        });
      }
    }
    return home;
  }
}
