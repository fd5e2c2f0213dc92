package app.mien.ui.enrol;

import app.mien.media.MediaFileScanner;
import app.mien.recognition.Enrolment;
import app.mien.ui.model.TextFormats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Collectors;

/**
 * The result of enrolling files, and what the user can still do about the skipped ones.
 *
 * @param skips the names of the skipped files, by reason
 * @param groupPhotos those in which the user must click the face, each with the person's name
 * @param forceable those that a forced enrolment would add, by name
 * @param otherPeople those that show someone else, if there are enough to suggest a file a person
 */
record EnrolmentSummary(
    String message,
    SequencedMap<String, List<String>> skips,
    List<Map.Entry<String, Path>> groupPhotos,
    SequencedMap<String, List<Path>> forceable,
    List<Path> otherPeople) {
  private static final int MIN_OTHER_PEOPLE = 3;
  private static final int MAX_LISTED = 30;

  private static final String NOTHING_ADDED = "Nothing was added.";

  boolean isAllSkipped() {
    return !skips.isEmpty() && message.equals(NOTHING_ADDED);
  }

  int countSkips() {
    return skips.values().stream().mapToInt(List::size).sum();
  }

  /** One paragraph for each reason. */
  String formatSkips() {
    return skips.entrySet().stream()
        .limit(MAX_LISTED)
        .map(entry -> formatSkips(entry.getKey(), entry.getValue()))
        .collect(Collectors.joining("\n", "", skips.size() > MAX_LISTED ? "\n…" : ""));
  }

  private static String formatSkips(String reason, List<String> files) {
    String names =
        files.stream()
            .limit(MAX_LISTED)
            .collect(Collectors.joining(", ", "", files.size() > MAX_LISTED ? " and more" : ""));
    return files.size() == 1
        ? names + ": " + reason
        : TextFormats.formatCount(files.size(), "photo") + ": " + reason + ".\n" + names + "\n";
  }

  /** Reads files, so it is not for the JavaFX thread. */
  static EnrolmentSummary of(List<Enrolment> results) {
    var skips = new LinkedHashMap<String, List<String>>();
    var groupPhotos = new ArrayList<Map.Entry<String, Path>>();
    var forceable = new LinkedHashMap<String, List<Path>>();
    var otherPeople = new ArrayList<Path>();
    for (Enrolment result : results) {
      for (Enrolment.Skip skip : result.skipped()) {
        boolean isGroupPhoto =
            skip.cause() == Enrolment.Cause.SEVERAL_FACES && !MediaFileScanner.isVideo(skip.file());
        String prefix = results.size() == 1 ? "" : TextFormats.formatName(result.name()) + "/";
        skips
            .computeIfAbsent(
                isGroupPhoto ? "it shows several faces" : skip.reason(), _ -> new ArrayList<>())
            .add(prefix + skip.file().getFileName());
        if (isGroupPhoto) {
          groupPhotos.add(Map.entry(result.name(), skip.file()));
        }
        if (skip.cause().isForceable()) {
          forceable.computeIfAbsent(result.name(), _ -> new ArrayList<>()).add(skip.file());
        }
        if (skip.cause() == Enrolment.Cause.DIFFERENT_PERSON && results.size() == 1) {
          otherPeople.add(skip.file());
        }
      }
    }
    return new EnrolmentSummary(
        formatMessage(results, !skips.isEmpty()),
        skips,
        groupPhotos,
        forceable,
        otherPeople.size() < MIN_OTHER_PEOPLE ? List.of() : otherPeople);
  }

  private static String formatMessage(List<Enrolment> results, boolean hasSkips) {
    int addedCount = results.stream().mapToInt(Enrolment::added).sum();
    if (addedCount == 0 && (hasSkips || results.size() != 1)) {
      return NOTHING_ADDED;
    }
    return results.size() == 1
        ? TextFormats.formatAddedPhotos(addedCount, results.getFirst().name())
        : "Added %s of %s."
            .formatted(
                TextFormats.formatCount(addedCount, "photo"),
                TextFormats.formatCount(
                    results.stream().filter(result -> result.added() > 0).count(), "person"));
  }
}
