package app.mien.archive;

import app.mien.gallery.Gallery;
import app.mien.gallery.RetentionPolicy;
import app.mien.recognition.TrainingOptions;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;

/**
 * The first file of an archive.
 *
 * @param retentionDays how long sightings are kept; 0 is for ever
 * @param training the training settings. The others belong to one computer, and stay there.
 * @param monitoringFiles the number of files of monitoring intervals
 */
record Manifest(
    String format,
    int version,
    int people,
    int retentionDays,
    Map<String, String> training,
    @JsonSetter(nulls = Nulls.AS_EMPTY) int monitoringFiles) {
  static final String FORMAT = "mien-gallery";
  static final int VERSION = 2;

  private static final String PREFIX = "training.";

  static Manifest of(Gallery gallery, int personCount, int monitoringFiles) {
    int days = gallery.sightings().retention().getDays().orElse(0);
    return new Manifest(
        FORMAT,
        VERSION,
        personCount,
        days,
        selectTrainingSettings(gallery.settings().getAll()),
        monitoringFiles);
  }

  private static Map<String, String> selectTrainingSettings(Map<String, String> settings) {
    var training = new TreeMap<>(settings);
    training.keySet().removeIf(key -> !key.startsWith(PREFIX));
    return training;
  }

  void validate() {
    ArchiveFormat.require(people >= 0, "the number of people is wrong");
    ArchiveFormat.require(
        retentionDays >= 0 && retentionDays <= RetentionPolicy.MAX_DAYS,
        "the retention period is wrong");
    ArchiveFormat.require(
        training.equals(selectTrainingSettings(training)), "it holds unknown settings");
    ArchiveFormat.require(
        training.values().stream().allMatch(value -> value.matches("[\\w.-]{1,40}")),
        "a training setting is wrong");
    TrainingOptions.from(training);
  }

  /** Applies these settings to an empty gallery, so that it identifies as the exported one did. */
  void applyTo(Gallery gallery) {
    selectTrainingSettings(gallery.settings().getAll())
        .keySet()
        .forEach(k -> gallery.settings().put(k, null));
    training.forEach(gallery.settings()::put);
    gallery.networks().deleteAllWeights();
    RetentionPolicy retention = gallery.sightings().retention();
    if (!retention.isConfigured()) {
      retention.setDays(retentionDays == 0 ? OptionalInt.empty() : OptionalInt.of(retentionDays));
    }
  }
}
