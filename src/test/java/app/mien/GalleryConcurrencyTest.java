package app.mien;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.gallery.Person;
import app.mien.recognition.TrainingOptions;
import app.mien.recognition.TrainingReport;
import app.mien.training.TrainingMonitor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One gallery, used by several threads, instances and processes at once. */
class GalleryConcurrencyTest {
  private static final List<String> NAMES = List.of("A", "B", "C", "D");

  @TempDir Path home;

  private static void runConcurrently(int threads, IntConsumer work)
      throws InterruptedException, ExecutionException {
    List<Callable<Object>> tasks =
        IntStream.range(0, threads)
            .mapToObj(n -> Executors.callable(() -> work.accept(n)))
            .toList();
    try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
      for (Future<Object> job : pool.invokeAll(tasks)) {
        job.get();
      }
    }
  }

  @Test
  void twoInstancesSeeEachOthersChanges() {
    try (Mien first = GalleryFixtures.ofSamples(home);
        Mien second = Mien.open(home)) {
      assertThat(GalleryFixtures.identifyName(second, "unseen/A/2.png")).isEqualTo("A");
      first.rename("A", "E");
      assertThat(GalleryFixtures.identifyName(second, "unseen/A/2.png")).isEqualTo("E");
      second.forget("E");
      assertThat(GalleryFixtures.identifyName(first, "unseen/A/2.png")).isEqualTo("Unknown");
    }
  }

  @Test
  void twoProcessesWriteAtOnceAndLoseNothing() throws Exception {
    try (Mien mien = GalleryFixtures.ofSamples(home);
        var other = new GalleryChildProcess(home)) {
      other.sendRequest("names");
      runConcurrently(
          2, thread -> IntStream.range(0, 30).forEach(n -> add(mien, other, thread, n)));

      List<String> names = mien.people().stream().map(Person::name).toList();
      assertThat(names).hasSize(64);
      assertThat(other.sendRequest("names")).isEqualTo(names.toString());
    }
  }

  private static void add(Mien mien, GalleryChildProcess other, int thread, int n) {
    try {
      if (thread == 0) {
        assertThat(other.sendRequest("add There " + n)).isEqualTo("There " + n);
      } else {
        mien.gallery().people().findOrAdd("Here " + n);
        mien.recogniser();
      }
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  @Test
  void manyMayMakeOneNewGalleryAtOnce() throws Exception {
    runConcurrently(
        8,
        n -> {
          try (Mien mien = Mien.open(home.resolve("new"))) {
            mien.gallery().people().findOrAdd("Person " + n);
          }
        });

    try (Mien mien = Mien.open(home.resolve("new"))) {
      assertThat(mien.people()).hasSize(8);
    }
  }

  @Test
  void eachOf32ThreadsHasItsFaceNamedAtOnceAndTheResultIsAFullTrainings() throws Exception {
    try (Mien first = Mien.open(home);
        Mien second = Mien.open(home)) {
      runConcurrently(
          32,
          n -> {
            Mien mien = n % 3 == 0 ? first : second;
            String name = NAMES.get(n % 4);
            String photo = "enrol/%s/%d.png".formatted(name, 1 + 2 * (n / 4 % 5));
            mien.enrolment().confirm(name, GalleryFixtures.loadSamples(photo));
            assertThat(GalleryFixtures.identifyName(mien, photo)).isEqualTo(name);
            mien.enrolment().confirm("Guest " + n, GalleryFixtures.loadSamples("strangers/1.png"));
            mien.forget("Guest " + n);
          });

      assertThat(first.people()).map(Person::photos).containsExactly(5, 5, 5, 5);
      List<String> stepByStep = GalleryFixtures.collectAnswers(first);
      second.train(TrainingOptions.DEFAULT);
      assertThat(GalleryFixtures.collectAnswers(first)).isEqualTo(stepByStep);
    }
  }

  @Test
  void addingAFaceTrainsOnlyThoseItTouches() {
    try (Mien mien = GalleryFixtures.ofSamples(home)) {
      mien.recogniser();
      mien.enrolment().confirm("A", GalleryFixtures.loadSamples("unseen/A/2.png"));

      assertThat(mien.training().update(new TrainingMonitor()).outcomes()).hasSize(1);
    }
  }

  @Test
  void longReadDoesNotBlockIdentification() {
    try (Mien mien = GalleryFixtures.ofSamples(home)) {
      mien.recogniser();

      String name =
          mien.read(() -> {
            assertThat(mien.people()).hasSize(4);
            return CompletableFuture.supplyAsync(
                    () -> GalleryFixtures.identifyName(mien, "unseen/A/4.png"))
                .orTimeout(60, TimeUnit.SECONDS)
                .join();
          });

      assertThat(name).isEqualTo("A");
    }
  }

  @Test
  void aTrainingThatIsOvertakenKeepsItsWorkAndLeavesOutWhoeverWent() {
    try (Mien mien = GalleryFixtures.ofSamples(home)) {
      var trained = new AtomicInteger();
      var monitor =
          new TrainingMonitor((_, _) -> {
            if (trained.incrementAndGet() == 1) {
              mien.gallery().people().remove(mien.faces().getPerson("A"));
              mien.enrolment().confirm("E", GalleryFixtures.loadSamples("unseen/A/2.png"));
            }
          });

      TrainingReport report = mien.training().retrain(TrainingOptions.DEFAULT, monitor);

      assertThat(report.outcomes()).hasSize(4);
      assertThat(trained).hasValue(5);
      assertThat(GalleryFixtures.identifyName(mien, "unseen/A/4.png")).isEqualTo("E");
    }
  }
}
