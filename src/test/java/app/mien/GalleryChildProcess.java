package app.mien;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;

/** A second JVM that holds a gallery open, and answers one request a line. */
final class GalleryChildProcess implements AutoCloseable {
  private final Process process;

  GalleryChildProcess(Path home) throws IOException {
    process =
        JvmProcessBuilder.create(GalleryChildProcess.class, home)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
  }

  /** "names" gives those in the up-to-date network. "add NAME" adds a person with no photo. */
  String sendRequest(String request) throws IOException {
    process.outputWriter(UTF_8).append(request).append('\n').flush();
    return String.valueOf(process.inputReader(UTF_8).readLine());
  }

  @Override
  public void close() throws IOException {
    process.outputWriter(UTF_8).close();
    process.onExit().join();
  }

  public static void main(String[] args) {
    var out = new PrintStream(System.out, true, UTF_8);
    try (Mien mien = Mien.open(Path.of(args[0]))) {
      new BufferedReader(new InputStreamReader(System.in, UTF_8))
          .lines()
          .forEach(request ->
              out.println(
                  request.equals("names")
                      ? mien.recogniser().classifier().names()
                      : mien.gallery().people().findOrAdd(request.substring(4)).name()));
    }
  }
}
