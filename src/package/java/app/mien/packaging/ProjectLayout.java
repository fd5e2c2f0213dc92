package app.mien.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The checkout that is being packaged. */
record ProjectLayout(Path root, String version) {
  Path resolve(String path) {
    return root.resolve(path);
  }

  Path getIconPath() {
    return resolve("src/main/resources/app/mien/ui/icon.png");
  }

  /** Copies a file of {@code src/package}, with the version and these values filled in. */
  void expandTemplate(String template, Path destination, Map<String, Object> values)
      throws IOException {
    String text = Files.readString(resolve("src/package/" + template));
    for (var value : values.entrySet()) {
      text = text.replace("@" + value.getKey() + "@", value.getValue().toString());
    }
    Files.createDirectories(destination.getParent());
    Files.writeString(destination, text.replace("@VERSION@", version));
  }
}
