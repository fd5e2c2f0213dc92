package app.mien.launch;

import app.mien.Mien;
import app.mien.cli.FrontEndLauncher;
import app.mien.server.Server;
import app.mien.ui.DesktopApplication;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Starts the front ends that the command line asks for. */
public final class DefaultFrontEndLauncher implements FrontEndLauncher {
  @Override
  public void openWindow(Path home, boolean kiosk, @Nullable String video) {
    DesktopApplication.open(home, kiosk, video);
  }

  @Override
  public void serve(
      Mien mien,
      InetSocketAddress address,
      String key,
      IntConsumer listening,
      Consumer<String> log) {
    try (Server server = Server.start(mien, address, key, log)) {
      listening.accept(server.getPort());
      server.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
