package app.mien.ui.live;

import app.mien.identity.Identity;
import app.mien.tracking.TrackedFace;
import app.mien.ui.model.TextFormats;
import app.mien.ui.model.VideoSourceModel;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the kiosk tells whoever stands before it. */
record KioskMessage(Tone tone, String headline, String detail) {
  private static final int MAX_NAMES = 4;

  /** Each has a colour and a symbol of its own. */
  enum Tone {
    NEUTRAL,
    RECORDED,
    PROMPT,
    REFUSED,
    OFFLINE
  }

  /**
   * The message for the nearest face, which is the largest. It shows no address.
   *
   * @param recordedArrivals gives a name's arrival time, once the visit is on disk as verified
   */
  static KioskMessage create(
      VideoSourceModel.State state,
      List<TrackedFace> faces,
      boolean isLogging,
      Function<String, Optional<LocalTime>> recordedArrivals) {
    if (state == VideoSourceModel.State.STARTING) {
      return new KioskMessage(Tone.NEUTRAL, "Starting the camera…", "");
    }
    if (state != VideoSourceModel.State.RUNNING) {
      return new KioskMessage(
          Tone.OFFLINE, "Camera offline", "Nobody is being recorded here. Please tell the staff.");
    }
    String loggingNote = isLogging ? "" : "Attendance is not being recorded.";
    Optional<TrackedFace> nearest =
        faces.stream().max(Comparator.comparingDouble(face -> face.box().area()));
    Optional<Identity> identity = nearest.flatMap(TrackedFace::identity);
    if (identity.isEmpty()) {
      return new KioskMessage(Tone.NEUTRAL, "Please look at the camera", loggingNote);
    }
    if (!(identity.get() instanceof Identity.Known known)) {
      return new KioskMessage(
          Tone.REFUSED, "Not recognised", "Look straight at the camera, or ask the staff.");
    }
    String name = TextFormats.formatName(known.name());
    if (!isLogging) {
      return new KioskMessage(Tone.NEUTRAL, "Hello, " + name, loggingNote);
    }
    Optional<LocalTime> arrival = recordedArrivals.apply(known.name());
    if (arrival.isEmpty()) {
      return new KioskMessage(
          Tone.PROMPT,
          nearest.get().verified() ? "One moment…" : "Please nod or smile",
          name + ", you are not recorded yet.");
    }
    String names =
        Stream.concat(nearest.stream(), faces.stream())
            .flatMap(face -> face.identity().flatMap(Identity::knownName).stream())
            .distinct()
            .filter(other -> recordedArrivals.apply(other).isPresent())
            .limit(MAX_NAMES)
            .map(TextFormats::formatName)
            .collect(Collectors.joining(", "));
    return new KioskMessage(
        Tone.RECORDED,
        "Recorded " + arrival.get().truncatedTo(ChronoUnit.MINUTES),
        "Welcome, " + names);
  }
}
