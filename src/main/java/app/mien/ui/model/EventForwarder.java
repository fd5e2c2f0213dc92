package app.mien.ui.model;

import app.mien.events.EventPublisher;
import app.mien.live.LiveService;
import app.mien.live.Receivers;
import app.mien.live.WatchEvent;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends the window's events to the saved receivers, and follows changes to those. Thread-safe. */
final class EventForwarder implements Consumer<WatchEvent>, AutoCloseable {
  private final Consumer<String> messages;

  /** By source id: a new publisher must learn which cameras are connected already. */
  private final Map<Long, WatchEvent> connectionEvents = new HashMap<>();

  private Receivers receivers = Receivers.NONE;
  private @Nullable EventPublisher publisher;

  EventForwarder(Consumer<String> messages) {
    this.messages = messages;
  }

  /** One thread calls this and {@link #close}. It can take seconds. */
  void reload(LiveService live) {
    Receivers saved = live.getSettings().getReceivers();
    if (!saved.equals(receivers)) {
      close();
      receivers = saved;
      var next = new EventPublisher(live, saved, messages);
      synchronized (this) {
        publisher = next;
        connectionEvents.values().forEach(next);
      }
    }
  }

  @Override
  public synchronized void accept(WatchEvent event) {
    if (event.face().isEmpty()) {
      connectionEvents.put(event.source().id(), event);
    }
    if (publisher != null) {
      publisher.accept(event);
    }
  }

  @Override
  public void close() {
    EventPublisher previous;
    synchronized (this) {
      previous = publisher;
      publisher = null;
    }
    if (previous != null) {
      previous.close();
    }
  }
}
