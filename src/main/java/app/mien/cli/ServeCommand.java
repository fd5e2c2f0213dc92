package app.mien.cli;

import app.mien.Mien;
import app.mien.vision.FaceDetectionPipeline;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "serve",
    description = {
      "Serve the gallery over HTTP, in CompreFace's protocol.",
      "Clients send the key in MIEN_API_KEY. If that is not set, one is made and shown."
    },
    footer = {"%nExamples:", "  mien serve", "  mien serve --host 0.0.0.0 --port 8080"})
final class ServeCommand extends GalleryCommand {
  private static final int LAST_PORT = 65_535;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port, or 0 for any that is free. The default is 8000.")
  int port = 8000;

  @Option(
      names = "--host",
      paramLabel = "ADDRESS",
      description =
          "The address to listen on; 0.0.0.0 is all of them."
              + " The default is 127.0.0.1, which only this computer can reach.")
  String host = "127.0.0.1";

  @Override
  void prepare() {
    if (port < 0 || port > LAST_PORT) {
      throw createUsageError("The port must be from 0 to " + LAST_PORT + ".");
    }
    FaceDetectionPipeline.preload();
  }

  @Override
  void run(Mien mien) {
    var address = new InetSocketAddress(host, port);
    if (address.isUnresolved()) {
      throw createUsageError("The host \"" + host + "\" is not known.");
    }
    String chosenKey = Objects.toString(System.getenv("MIEN_API_KEY"), "").strip();
    // CompreFace's keys are UUIDs, and some clients insist on that shape.
    String key = chosenKey.isEmpty() ? UUID.randomUUID().toString() : chosenKey;
    retrain(mien);
    root()
        .frontEnds()
        .serve(
            mien,
            address,
            key,
            boundPort -> {
              out().println("Listening on http://" + formatHostForUrl() + ":" + boundPort);
              if (chosenKey.isEmpty()) {
                out().println("API key: " + key);
                err().println("The key is new at each start. Set MIEN_API_KEY to keep one.");
              }
              if (!address.getAddress().isLoopbackAddress()) {
                err().println("Other computers can connect, and the traffic is not encrypted.");
              }
              err().println("Press Ctrl+C to stop.");
            },
            err()::println);
  }

  private String formatHostForUrl() {
    return host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host;
  }
}
