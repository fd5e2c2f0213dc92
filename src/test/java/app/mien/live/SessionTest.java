package app.mien.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.gallery.MonitoringRepository;
import app.mien.media.BgrImage;
import app.mien.media.Frame;
import app.mien.media.VideoInput;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.opencv.core.Core;

@Timeout(60)
class SessionTest {
  private static final String A = "unseen/A/2.png";
  private static final WatchOptions LOGGING =
      WatchOptions.DEFAULT.withLogging(WatchOptions.Logging.ON);

  @TempDir Path directory;
  private final List<String> errors = new CopyOnWriteArrayList<>();
  private Mien mien;
  private Watch watch;

  @BeforeEach
  void open() {
    mien = Mien.open(directory.resolve("home"));
    watch = mien.live().openWatch(true, errors::add);
  }

  @AfterEach
  void close() {
    watch.close();
    mien.close();
    assertThat(errors).isEmpty();
  }

  private VideoInput createCamera() {
    return new VideoInput.VideoFile(
        new SyntheticVideo().of(1, A).write(directory.resolve("a.mp4")),
        VideoInput.PlaybackMode.LOOP);
  }

  private Source createSource(String name, SyntheticVideo video) {
    Path file = video.write(directory.resolve(name + ".mp4"));
    return Source.of(
        mien.live().addSource(name, new VideoInput.VideoFile(file), OptionalInt.empty(), false));
  }

  /** Enrols A and B, then watches to the end. */
  private List<String> watchToEnd(WatchOptions options, Source... sources) {
    List.of("A", "B")
        .forEach(
            name -> mien.enrolment().confirm(name, GalleryFixtures.loadSamples("enrol/" + name)));
    var events = new ArrayList<String>();
    mien.live()
        .watch(
            List.of(sources),
            options,
            event ->
                events.add(
                    (event.source().name()
                            + " "
                            + event.kind()
                            + event
                                .face()
                                .map(face ->
                                    " "
                                        + face.name().orElse("Unknown")
                                        + (face.verified() ? "" : "?"))
                                .orElse(""))
                        .strip()));
    return events;
  }

  @Test
  void thePreviewContinuesWhileRecognitionIsBlockedAndStaleFramesAreDropped() throws Exception {
    BlockingQueue<Double> previewed = new LinkedBlockingQueue<>();
    BlockingQueue<Double> recognised = new LinkedBlockingQueue<>();
    var blocker = new Semaphore(0);
    var listener =
        new Session.Listener() {
          @Override
          public void onPreview(Frame frame) {
            previewed.add(frame.seconds());
          }

          @Override
          public void onRecognised(Frame frame, FrameResult result) {
            recognised.add(result.seconds());
            blocker.acquireUninterruptibly();
            blocker.release();
          }
        };
    try (var _ = watch.start(Source.of(createCamera()), WatchOptions.DEFAULT, listener)) {
      double first = recognised.take();
      while (previewed.take() < first + 0.5) {}
      double buffered = previewed.take();
      previewed.take();
      assertThat(watch.processors.availablePermits())
          .as("A blocked listener holds no processor")
          .isEqualTo(Runtime.getRuntime().availableProcessors());
      blocker.release();
      assertThat(recognised.take()).isGreaterThanOrEqualTo(buffered);
    }
  }

  @Test
  void anEnrolmentByAnotherProcessAppliesAndClosingMakesEveryoneLeave() throws Exception {
    BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    var listener =
        new Session.Listener() {
          @Override
          public void onResult(FrameResult result) {
            events.addAll(result.events());
          }
        };
    try (var _ = watch.start(Source.of(createCamera()), WatchOptions.DEFAULT, listener)) {
      assertThat(events.take().name()).isEmpty();
      GalleryFixtures.ofSamples(directory.resolve("home")).close();
      assertThat(events.take().name()).contains("A");
    }
    assertThat(events).map(Event::kind).containsExactly(Event.Kind.LEFT);
  }

  @Test
  void theJavaApiWatchesUntilItsThreadIsInterrupted() {
    mien.enrolment().confirm("A", GalleryFixtures.loadSamples("enrol/A"));
    var events = new CopyOnWriteArrayList<String>();
    Thread caller = Thread.currentThread();
    mien.watch(
        createCamera(),
        event -> {
          events.add(event.kind() + " " + event.name().orElse("Unknown"));
          if (event.kind() == Event.Kind.ARRIVED) {
            caller.interrupt();
          }
        });
    assertThat(Thread.interrupted()).isTrue();
    assertThat(events).containsExactly("arrived A", "left A");
  }

  @Test
  void aLinkageErrorIsAFailureAndNotTheEndOfTheVideo() {
    var listener =
        new Session.Listener() {
          @Override
          public void onRecognised(Frame frame, FrameResult result) {
            throw new UnsatisfiedLinkError("libmissing");
          }
        };
    assertThat(watch.start(Source.of(createCamera()), WatchOptions.DEFAULT, listener).awaitEnd())
        .hasValueSatisfying(failure -> assertThat(failure).hasMessageContaining("libmissing"));
  }

  @Test
  void aMovingFaceIsVerifiedAndAPhotoIsLoggedAsUnverified() {
    List<String> events =
        watchToEnd(
            LOGGING,
            createSource("front", new SyntheticVideo().createTalkingFace(1.5, A)),
            createSource("back", new SyntheticVideo().of(1.5, "unseen/B/2.png")));
    assertThat(events)
        .hasSize(7)
        .containsSubsequence(
            "front camera_connected", "front arrived A?", "front verified A", "front left A")
        .containsSubsequence("back camera_connected", "back arrived B?", "back left B?");
    assertThat(mien.gallery().sightings().findAll())
        .map(visit ->
            visit.name()
                + " "
                + visit.source()
                + " "
                + visit.verified()
                + " "
                + visit.hasSnapshot())
        .containsExactlyInAnyOrder("A front true false", "B back false false");
    assertThat(mien.gallery().monitoring().findBetween(Instant.EPOCH, Instant.now()))
        .map(MonitoringRepository.Interval::source)
        .containsExactlyInAnyOrder("front", "back");
  }

  @Test
  void aPhotoDoesNotInheritTheVerificationOfWhoeverHoldsIt() {
    Source source =
        createSource(
            "front", new SyntheticVideo().createTalkingFace(1.5, A).of(1.5, "unseen/B/2.png"));
    assertThat(watchToEnd(LOGGING, source)).contains("front left A", "front left B?");
  }

  @Test
  void withTheCheckOffAPhotoCounts() {
    mien.live().getSettings().setPhotoCheckEnabled(false);
    assertThat(watchToEnd(LOGGING, createSource("front", new SyntheticVideo().of(0.5, A))))
        .containsExactly("front camera_connected", "front arrived A", "front left A");
  }

  @Test
  void oneSourcesFailureStopsNoOtherAndIsThrownAtTheEnd() {
    Source missing = Source.of(new VideoInput.VideoFile(directory.resolve("missing.mp4")));
    assertThatThrownBy(() ->
            watchToEnd(LOGGING, missing, createSource("front", new SyntheticVideo().of(0.5, A))))
        .hasMessageContaining("missing.mp4: no such file");
    assertThat(mien.gallery().sightings().findAll()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(ints = {Core.ROTATE_90_CLOCKWISE, Core.ROTATE_180, Core.ROTATE_90_COUNTERCLOCKWISE})
  void aRotatedCameraNamesPeople(int rotateCode) {
    var video =
        new SyntheticVideo()
            .append(
                1.5,
                _ -> {
                  BgrImage room = SyntheticVideo.createEmptyScene(0, A);
                  Core.rotate(room.mat(), room.mat(), rotateCode);
                  return room;
                });
    Source source = createSource("front", video);
    assertThat(watchToEnd(WatchOptions.DEFAULT, source)).contains("front arrived A?");
    assertThat(
            watchToEnd(
                WatchOptions.DEFAULT, new Source(1, "front", source.input(), OptionalInt.of(0))))
        .doesNotContain("front arrived A?");
  }

  @Test
  void aStreamsDetectedRotationIsRememberedWhateverItsPassword() {
    mien.live()
        .getSettings()
        .setDetectedRotation(VideoInput.parse("rtsp://a:old@127.0.0.1/1"), 180);
    assertThat(
            mien.live()
                .getSettings()
                .getDetectedRotation(VideoInput.parse("rtsp://a:new@127.0.0.1/1")))
        .isEqualTo(180);
    assertThat(
            mien.live()
                .getSettings()
                .getDetectedRotation(VideoInput.parse("rtsp://a:new@127.0.0.1/2")))
        .isZero();
  }
}
