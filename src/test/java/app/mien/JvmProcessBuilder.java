package app.mien;

import java.nio.file.Path;
import java.util.stream.Stream;

/** Starts a class in a JVM of its own, on the tests' class path. */
public final class JvmProcessBuilder {
  private JvmProcessBuilder() {}

  public static ProcessBuilder create(Class<?> main, Object... args) {
    Stream<Object> java =
        Stream.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            main.getName());
    return new ProcessBuilder(
        Stream.concat(java, Stream.of(args)).map(String::valueOf).toArray(String[]::new));
  }
}
