package app.mien.cli;

import app.mien.Mien;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** The other front ends, which the command line starts without knowing them. */
public interface FrontEndLauncher {
  /**
   * Opens the window, and returns once it is closed.
   *
   * @param video a file or URL to show instead of the last camera
   */
  void openWindow(Path home, boolean kiosk, @Nullable String video);

  /**
   * Serves a gallery over HTTP, until the process ends or this thread is interrupted.
   *
   * @param listening receives the port, once requests are accepted
   * @param log receives internal errors
   */
  void serve(
      Mien mien,
      InetSocketAddress address,
      String key,
      IntConsumer listening,
      Consumer<String> log);
}
