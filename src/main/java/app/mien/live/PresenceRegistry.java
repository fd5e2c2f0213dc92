package app.mien.live;

import app.mien.tracking.Track;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tracks whose arrival has been reported, and the events that keep those reports current. */
final class PresenceRegistry {
  private final Map<Integer, Event> arrivals = new LinkedHashMap<>();
  private final List<Event> events = new ArrayList<>();

  boolean contains(Track track) {
    return arrivals.containsKey(track.id);
  }

  /** Reports the track under this name, unless it is registered under that name already. */
  void registerArrival(
      Track track, Optional<String> name, double seconds, double confidence, boolean verified) {
    Event previous = arrivals.get(track.id);
    if (previous != null && previous.name().equals(name)) {
      if (verified && !previous.verified()) {
        arrivals.put(
            track.id,
            new Event(
                Event.Kind.ARRIVED,
                track.id,
                name,
                previous.seconds(),
                previous.confidence(),
                true));
      }
      return;
    }
    if (previous != null && previous.name().isPresent()) {
      registerDeparture(track);
    }
    var arrival = new Event(Event.Kind.ARRIVED, track.id, name, seconds, confidence, verified);
    arrivals.put(track.id, arrival);
    events.add(arrival);
  }

  void registerDeparture(Track track) {
    Event arrival = arrivals.remove(track.id);
    if (arrival != null) {
      double seconds = Math.max(track.getLastSeenSeconds(), arrival.seconds());
      events.add(
          new Event(
              Event.Kind.LEFT,
              track.id,
              arrival.name(),
              seconds,
              arrival.confidence(),
              arrival.verified()));
    }
  }

  List<Event> getPresent() {
    return List.copyOf(arrivals.values());
  }

  /** The events since the last call. */
  List<Event> drainEvents() {
    List<Event> drained = List.copyOf(events);
    events.clear();
    return drained;
  }
}
