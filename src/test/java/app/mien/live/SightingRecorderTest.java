package app.mien.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import app.mien.gallery.SightingRepository;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class SightingRecorderTest {
  private final Instant midnight = Instant.now().truncatedTo(ChronoUnit.DAYS);
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private Mien mien;
  private SightingRepository sightings;
  private SightingRecorder recorder;
  private Person person;

  @BeforeEach
  void open(@TempDir Path home) {
    mien = GalleryFixtures.ofSamples(home);
    sightings = mien.gallery().sightings();
    person = mien.people().getFirst();
    recorder =
        new SightingRecorder(mien.gallery(), "door", InstantSource.fixed(midnight), errors::add);
  }

  @AfterEach
  void close() {
    recorder.close();
    mien.close();
    assertThat(errors).isEmpty();
  }

  private void recordAt(boolean verified, long... secondsAfterMidnight) {
    for (long seconds : secondsAfterMidnight) {
      recorder.recordPresence(person, midnight.plusSeconds(seconds), verified, () -> new byte[0]);
    }
  }

  private String formatInterval(Instant start, Instant end) {
    return midnight.until(start).toSeconds() + " " + midnight.until(end).toSeconds();
  }

  private List<String> closeAndReadVisits() {
    recorder.close();
    return sightings.findAll().stream()
        .map(visit ->
            visit.name()
                + " "
                + formatInterval(visit.arrived(), visit.departed())
                + (visit.verified() ? "" : "?"))
        .toList();
  }

  private Sighting arriveAndAwaitRow() {
    recordAt(false, 0);
    return await().until(sightings::findAll, rows -> !rows.isEmpty()).getFirst();
  }

  @Test
  void aVisitSpansMidnightAndAShortAbsenceButNotALongOne() {
    recordAt(true, -30, -10, 10, 100, 101);
    assertThat(closeAndReadVisits()).containsExactly("A -30 10", "A 100 101");
  }

  @Test
  void aVisitIsStoredAtOnceAndReportedOnlyWhenItIsStoredAsVerified() {
    assertThat(arriveAndAwaitRow().verified()).isFalse();
    assertThat(recorder.findRecordedArrival(person)).isEmpty();
    recordAt(true, 2);
    await()
        .untilAsserted(() -> assertThat(recorder.findRecordedArrival(person)).contains(midnight));
    recordAt(false, 3, 100);
    assertThat(recorder.findRecordedArrival(person)).isEmpty();
    assertThat(closeAndReadVisits()).containsExactly("A 0 3", "A 100 100?");
  }

  @Test
  void aConfirmationByHandIsNotOverwritten() {
    sightings.setVerified(arriveAndAwaitRow().id(), true);
    recordAt(false, 5);
    assertThat(closeAndReadVisits()).containsExactly("A 0 5");
  }

  @Test
  void recordingContinuesWhileTheGalleryIsLocked() {
    mien.write(() -> {
      recordAt(true, 0, 1, 100);
      return sightings.findAll();
    });
    assertThat(closeAndReadVisits()).containsExactly("A 0 1", "A 100 100");
  }

  @Test
  void aRenameLosesNoSecondOfAVisitThatIsNotWrittenYet() {
    mien.write(() -> {
      recordAt(true, 0, 4);
      return mien.rename("A", "E");
    });
    assertThat(closeAndReadVisits()).containsExactly("E 0 4");
  }

  @Test
  void someoneWhoIsForgottenMeanwhileLeavesNoRow() {
    recordAt(true, 0);
    mien.forget("A");
    recordAt(true, 1, 100);
    assertThat(closeAndReadVisits()).isEmpty();
  }

  @Test
  void aDisconnectionAndASuspensionAreGapsInMonitoring() {
    LongStream.of(0, 5).forEach(seconds -> recorder.recordFrame(midnight.plusSeconds(seconds)));
    recorder.setConnected(false);
    recorder.recordFrame(midnight.plusSeconds(6));
    recorder.setConnected(true);
    LongStream.of(7, 9, 600, 601)
        .forEach(seconds -> recorder.recordFrame(midnight.plusSeconds(seconds)));
    recorder.close();
    assertThat(mien.gallery().monitoring().findBetween(midnight, midnight.plusSeconds(1000)))
        .map(interval -> formatInterval(interval.started(), interval.ended()))
        .containsExactly("0 5", "7 9", "600 601");
  }
}
