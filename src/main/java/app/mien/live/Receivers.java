package app.mien.live;

import app.mien.error.Messages;
import app.mien.error.MienException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where events are sent. The URLs may hold passwords.
 *
 * @param discoveryPrefix Home Assistant's discovery prefix at each broker; empty for no discovery
 */
public record Receivers(List<String> webhooks, List<String> brokers, String discoveryPrefix) {
  public static final Receivers NONE = new Receivers(List.of(), List.of(), "");
  public static final String DEFAULT_DISCOVERY_PREFIX = "homeassistant";

  public Receivers {
    webhooks = webhooks.stream().map(String::strip).distinct().toList();
    brokers = brokers.stream().map(String::strip).distinct().toList();
    if (!discoveryPrefix.isEmpty() && brokers.isEmpty()) {
      throw new MienException("Home Assistant needs the address of an MQTT broker.");
    }
    if (!discoveryPrefix.matches("([\\w-]{1,64}(/[\\w-]{1,64}){0,4})?")) {
      throw new MienException("The discovery prefix may hold only letters, digits, _, - and /.");
    }
  }

  public boolean isEmpty() {
    return equals(NONE);
  }

  /** The hosts, without secrets. */
  @Override
  public String toString() {
    return isEmpty()
        ? "nowhere"
        : Stream.concat(webhooks.stream(), brokers.stream())
                .map(Messages::redact)
                .collect(Collectors.joining(", "))
            + (discoveryPrefix.isEmpty() ? "" : ", with Home Assistant discovery");
  }
}
