package app.mien;

import java.nio.file.Path;

/** The public data sets of the tests tagged "data". docs/development.md lists them. */
public final class PublicData {
  private PublicData() {}

  public static Path resolve(String path) {
    return Path.of(System.getProperty("mien.data", ""), path).toAbsolutePath();
  }
}
