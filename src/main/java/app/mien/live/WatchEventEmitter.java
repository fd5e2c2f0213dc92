package app.mien.live;

import app.mien.gallery.Person;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns one source's frame results and connection changes into events. It is thread-safe. */
final class WatchEventEmitter {
  private record Arrival(Optional<Person> person, boolean verified) {}

  private final Source source;
  private final InstantSource clock;
  private final Consumer<WatchEvent> listener;

  /** By track. A departure needs the person as they were, who may have been renamed since. */
  private final Map<Integer, Arrival> arrivals = new HashMap<>();

  private Instant frameTime;
  private double frameSeconds;
  private @Nullable Boolean connected;

  WatchEventEmitter(Source source, InstantSource clock, Consumer<WatchEvent> listener) {
    this.source = source;
    this.clock = clock;
    this.listener = listener;
    frameTime = clock.instant();
  }

  /** Relates the video's time to the clock. */
  synchronized void registerFrame(Instant time, double seconds) {
    frameTime = time;
    frameSeconds = seconds;
    if (connected == null) {
      emitConnectionEvent(true);
    }
  }

  synchronized void emitFaceEvents(FrameResult result, GalleryState state) {
    for (Event face : result.events()) {
      if (face.kind() == Event.Kind.ARRIVED) {
        Optional<Person> person = state.findPerson(face.name());
        arrivals.put(face.track(), new Arrival(person, face.verified()));
        emit(WatchEvent.Kind.ARRIVED, face, face.seconds(), person);
      } else {
        Optional<Arrival> arrival = Optional.ofNullable(arrivals.remove(face.track()));
        emit(WatchEvent.Kind.LEFT, face, face.seconds(), arrival.flatMap(Arrival::person));
      }
    }
    for (Event face : result.present()) {
      Arrival arrival = arrivals.get(face.track());
      if (arrival != null && !arrival.verified && face.verified()) {
        arrivals.put(face.track(), new Arrival(arrival.person, true));
        emit(WatchEvent.Kind.VERIFIED, face, result.seconds(), arrival.person);
      }
    }
  }

  private void emit(WatchEvent.Kind kind, Event face, double seconds, Optional<Person> person) {
    Instant time = frameTime.plusMillis(Math.round(1000 * (seconds - frameSeconds)));
    listener.accept(new WatchEvent(kind, source, time, seconds, Optional.of(face), person));
  }

  /** Emits nothing if the state is unchanged. */
  synchronized void emitConnectionEvent(boolean isConnected) {
    if (connected == null || connected != isConnected) {
      connected = isConnected;
      listener.accept(
          new WatchEvent(
              isConnected ? WatchEvent.Kind.CAMERA_CONNECTED : WatchEvent.Kind.CAMERA_DISCONNECTED,
              source,
              clock.instant(),
              frameSeconds,
              Optional.empty(),
              Optional.empty()));
    }
  }
}
