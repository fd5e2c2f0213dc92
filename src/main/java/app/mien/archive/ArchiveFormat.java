package app.mien.archive;

import app.mien.error.MienException;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Locale;
import java.util.regex.Pattern;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.json.JsonMapper;

/** An archive's paths and limits. Writing and reading share them, so every export can be read. */
final class ArchiveFormat {
  static final String MANIFEST = "gallery.json";
  static final String CALENDAR = "calendar.json";
  static final String UUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

  static final int MAX_ENTRIES = 1_000_000;

  /** JPEG and JSON shrink far less than this. Files made to exhaust a reader shrink more. */
  static final int MAX_EXPANSION = 100;

  static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .changeDefaultNullHandling(_ -> JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL))
          .build();

  private static final Pattern DATA_FILE =
      Pattern.compile(
          "calendar\\.json|(people/|monitoring/|visits/[1-9]\\d{0,6}-)[1-9]\\d{0,6}\\.json");
  private static final Pattern CROP = Pattern.compile("photos/" + UUID + "\\.jpg");

  private static final int MAX_MANIFEST_BYTES = 64_000;

  /** About 25,000 photos of one person. */
  private static final int MAX_DATA_FILE_BYTES = 64_000_000;

  /** A crop takes about 10 kB, and 93 kB with no compression at all. */
  private static final int MAX_CROP_BYTES = 128_000;

  private ArchiveFormat() {}

  /** People are numbered from 1, in the order of their bits. */
  static String getPersonPath(int number) {
    return "people/" + number + ".json";
  }

  /** A person's visits after the first page are in files numbered from 1. */
  static String getVisitsPath(int personNumber, int fileNumber) {
    return "visits/" + personNumber + "-" + fileNumber + ".json";
  }

  static String getMonitoringPath(int fileNumber) {
    return "monitoring/" + fileNumber + ".json";
  }

  static String getCropPath(String id) {
    return "photos/" + id + ".jpg";
  }

  /** Refuses a {@code path} that no export has, and a size in {@code bytes} over its limit. */
  static void checkEntry(String path, long bytes) {
    int max = getMaxBytes(path);
    if (bytes < 0 || bytes > max) {
      throw new MienException(
          String.format(Locale.ROOT, "%s is over the limit of %,d bytes", path, max));
    }
  }

  private static int getMaxBytes(String path) {
    if (CROP.matcher(path).matches()) {
      return MAX_CROP_BYTES;
    }
    if (DATA_FILE.matcher(path).matches()) {
      return MAX_DATA_FILE_BYTES;
    }
    return switch (path) {
      case MANIFEST -> MAX_MANIFEST_BYTES;
      case "people/", "photos/", "visits/", "monitoring/" -> 0;
      default ->
          throw new MienException(
              "it holds \"%.80s\", which is no part of a gallery"
                  .formatted(path.replaceAll("\\p{C}", "?")));
    };
  }

  static void checkEntryCount(long entries) {
    require(
        entries <= MAX_ENTRIES,
        String.format(Locale.ROOT, "it has over the limit of %,d files", MAX_ENTRIES));
  }

  static void require(boolean condition, String message) {
    if (!condition) {
      throw new MienException(message);
    }
  }
}
