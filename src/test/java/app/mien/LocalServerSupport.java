package app.mien;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.stream.Stream;

/** What tests need to run another program as a server on this computer. */
public final class LocalServerSupport {
  public static final InetAddress ADDRESS = InetAddress.ofLiteral("127.0.0.1");

  private LocalServerSupport() {}

  public static int findFreePort() throws IOException {
    try (var socket = new ServerSocket(0, 1, ADDRESS)) {
      return socket.getLocalPort();
    }
  }

  /** An installed program's path. The test is skipped if there is none. */
  public static String findProgram(String name) {
    // Debian puts servers where an ordinary user's PATH does not lead.
    String directories = System.getenv("PATH") + File.pathSeparator + "/usr/sbin";
    return Stream.of(directories.split(File.pathSeparator))
        .map(directory -> new File(directory, name))
        .filter(File::canExecute)
        .map(File::toString)
        .findFirst()
        .orElseGet(() -> abort(name + " is not installed"));
  }
}
