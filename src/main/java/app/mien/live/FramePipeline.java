package app.mien.live;

import app.mien.identity.Identity;
import app.mien.media.Frame;
import app.mien.media.SourceStatus;
import app.mien.tracking.ArrivalSnapshot;
import app.mien.tracking.TrackedFace;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a session does with each frame: it recognises, logs, and notifies the listener. */
final class FramePipeline implements AutoCloseable {
  private static final double STATIC_SCENE_SECONDS = 3;

  private final Watch watch;
  private final Source source;
  private final WatchOptions options;
  private final Session.Listener listener;
  private final VideoRecogniser videoRecogniser;
  private final RotationFinder rotationFinder;
  private final SightingRecorder recorder;
  private final WatchEventEmitter emitter;
  private final Instant startTime;

  /** The state with which the latest frame was recognised. */
  private volatile GalleryState state;

  private double frameSeconds;

  FramePipeline(Watch watch, Source source, WatchOptions options, Session.Listener listener) {
    this.watch = watch;
    this.source = source;
    this.options = options;
    this.listener = listener;
    state = watch.getState();
    startTime = watch.clock.instant();
    videoRecogniser = new VideoRecogniser(() -> state.recogniser(), options.detector());
    rotationFinder =
        new RotationFinder(
            source, options.detector(), new DeskSettings(watch.gallery), watch.errorListener);
    recorder =
        new SightingRecorder(watch.gallery, source.getLabel(), watch.clock, watch.errorListener);
    emitter = new WatchEventEmitter(source, watch.clock, listener::onEvent);
  }

  /** Takes over {@code frame}, and returns it upright. */
  Frame rotate(Frame frame) {
    return frame.rotate(rotationFinder.getDegrees());
  }

  /** Waits for a processor before it takes the frame, so that the frame is the newest. */
  void process(Supplier<@Nullable Frame> frames) {
    Frame frame = null;
    try {
      FrameResult result;
      watch.processors.acquireUninterruptibly();
      try {
        frame = frames.get();
        if (frame == null) {
          return;
        }
        state = watch.getState();
        videoRecogniser.setPhotoCheckEnabled(options.checksPhotos() && state.checksPhotos());
        videoRecogniser.setDisplayed(listener.isPreviewing());
        result = videoRecogniser.processFrame(frame);
        frameSeconds = frame.seconds();
        rotationFinder.update(frame, result, !isSceneStatic());
      } finally {
        watch.processors.release();
      }
      // A file that is not live is taken to begin with the session.
      Instant time =
          source.input().isLive()
              ? watch.clock.instant()
              : startTime.plusMillis(Math.round(1000 * frameSeconds));
      record(frame, result, time);
      emitter.registerFrame(time, frameSeconds);
      listener.onRecognised(frame, result);
      report(result);
    } finally {
      if (frame != null) {
        frame.close();
      }
    }
  }

  private void record(Frame frame, FrameResult result, Instant time) {
    if (!isLogging()) {
      recorder.recordOutage();
      return;
    }
    recorder.recordFrame(time);
    for (TrackedFace face : result.faces()) {
      Supplier<byte[]> snapshot =
          () ->
              state.takesSnapshots()
                  ? ArrivalSnapshot.capture(frame, face, result.faces())
                  : new byte[0];
      state
          .findPerson(face.identity().flatMap(Identity::knownName))
          .ifPresent(person -> recorder.recordPresence(person, time, face.verified(), snapshot));
    }
  }

  private void report(FrameResult result) {
    emitter.emitFaceEvents(result, state);
    listener.onResult(result);
  }

  /** Frames have stopped: everyone leaves. */
  void endTracks() {
    report(videoRecogniser.finish());
  }

  void reportStatus(SourceStatus status) {
    listener.onStatus(status);
    reportConnection(status.connected());
  }

  void reportConnection(boolean connected) {
    recorder.setConnected(connected);
    emitter.emitConnectionEvent(connected);
  }

  boolean isSceneStatic() {
    return frameSeconds - videoRecogniser.getLastActivitySeconds() > STATIC_SCENE_SECONDS;
  }

  boolean isLogging() {
    return switch (options.logging()) {
      case OFF -> false;
      case ON -> true;
      case AS_CONFIGURED -> state.isLogging();
    };
  }

  Optional<Instant> findRecordedArrival(String name) {
    return state.findPerson(Optional.of(name)).flatMap(recorder::findRecordedArrival);
  }

  @Override
  public void close() {
    recorder.close();
  }
}
