package app.mien.media;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Counts the images that a scan skipped because Mien does not read their format. */
public final class UnsupportedFiles {
  private final Map<String, Integer> countsByFormat = new TreeMap<>();

  synchronized void add(String format) {
    countsByFormat.merge(format, 1, Integer::sum);
  }

  /** One line for the user, or empty if nothing was skipped. */
  public synchronized Optional<String> describe() {
    return countsByFormat.entrySet().stream()
        .map(entry ->
            String.format(
                Locale.ROOT,
                "%,d %s file%s",
                entry.getValue(),
                entry.getKey(),
                entry.getValue() == 1 ? "" : "s"))
        .reduce((first, second) -> first + ", " + second)
        .map(counts ->
            "Skipped " + counts + ". Mien does not read such files; convert them to JPEG.");
  }
}
