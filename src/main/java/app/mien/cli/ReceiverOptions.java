package app.mien.cli;

import app.mien.error.MienException;
import app.mien.events.EventPublisher;
import app.mien.live.Receivers;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say where events are sent. */
final class ReceiverOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(names = "--webhook", paramLabel = "URL", description = "Post each event's JSON here.")
  List<String> webhooks = List.of();

  @Option(
      names = "--mqtt",
      paramLabel = "URL",
      description =
          "Publish each event's JSON at mqtt://USER:PASSWORD@HOST:PORT/TOPIC. The default topic is mien/events.")
  List<String> brokers = List.of();

  @Option(
      names = "--home-assistant",
      description =
          "Also announce each door and enrolled person to Home Assistant, through that broker.")
  boolean homeAssistant;

  @Option(
      names = "--discovery-prefix",
      paramLabel = "PREFIX",
      description = "Home Assistant's discovery prefix. The default is homeassistant.")
  String discoveryPrefix = Receivers.DEFAULT_DISCOVERY_PREFIX;

  Receivers createReceivers() {
    try {
      return EventPublisher.validate(
          new Receivers(webhooks, brokers, homeAssistant ? discoveryPrefix : ""));
    } catch (MienException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
