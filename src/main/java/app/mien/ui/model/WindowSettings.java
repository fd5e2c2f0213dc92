package app.mien.ui.model;

import app.mien.error.MienException;
import app.mien.platform.OutputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** The window's size, theme and last camera. They hold no name, file or password. */
public final class WindowSettings {
  private final Path file;
  private final Properties values = new Properties();

  public WindowSettings(Path home) {
    file = home.resolve("window.properties");
    try (InputStream in = Files.newInputStream(file)) {
      values.load(in);
    } catch (IOException | IllegalArgumentException missingOrCorrupt) {
      values.clear();
    }
  }

  public int getInt(String key, int defaultValue) {
    try {
      return Integer.parseInt(getString(key));
    } catch (NumberFormatException missing) {
      return defaultValue;
    }
  }

  public String getString(String key) {
    return values.getProperty(key, "");
  }

  public void put(String key, Object value) {
    values.setProperty(key, value.toString());
  }

  /** Writes the settings, if the gallery's directory is writable. */
  public synchronized void save() {
    try {
      new OutputFile(file, OutputFile.Kind.INTERNAL).write(true, out -> values.store(out, null));
    } catch (MienException unwritable) {
      // The next window opens with the defaults, which is not worth a message.
    }
  }
}
