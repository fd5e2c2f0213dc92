package app.mien.ui.enrol;

import app.mien.error.MienException;
import app.mien.gallery.PersonNameValidator;
import app.mien.media.MediaFileScanner;
import app.mien.recognition.LabelledDirectories;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;

/**
 * The files that the user picked or dropped.
 *
 * @param files every photo and video
 * @param people the files by the name of their subdirectory; empty if they are not sorted so
 * @param directoryName suggests a name; empty unless only directories were given
 */
record FileSelection(
    List<Path> files,
    SequencedMap<String, List<Path>> people,
    String directoryName,
    boolean isOnePhoto) {
  /** Lists directories, so it is not for the JavaFX thread. */
  static FileSelection scan(List<Path> paths) {
    List<Path> files =
        paths.stream()
            .flatMap(path -> MediaFileScanner.findPhotosAndVideos(path).stream())
            .toList();
    if (files.isEmpty()) {
      throw new MienException("There are no photos in that folder.");
    }
    boolean onlyDirectories = paths.stream().allMatch(Files::isDirectory);
    SequencedMap<String, List<Path>> people =
        LabelledDirectories.read(
                onlyDirectories ? paths : List.of(), MediaFileScanner::findPhotosAndVideos)
            .people();
    if (onlyDirectories && paths.size() > 1 && people.isEmpty()) {
      // Several people's own directories were dropped together.
      paths.forEach(directory ->
          people
              .computeIfAbsent(String.valueOf(directory.getFileName()), _ -> new ArrayList<>())
              .addAll(MediaFileScanner.findPhotosAndVideos(directory)));
    }
    return new FileSelection(
        files,
        people,
        onlyDirectories ? Objects.toString(paths.getFirst().getFileName(), "") : "",
        files.size() == 1 && !MediaFileScanner.isVideo(files.getFirst()));
  }

  /** One person for each file name: Jane_Doe.jpg is "Jane Doe". Invalid names are omitted. */
  static SequencedMap<String, List<Path>> groupByFileName(List<Path> files) {
    var people = new LinkedHashMap<String, List<Path>>();
    for (Path file : files) {
      String stem =
          String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "").replace('_', ' ');
      try {
        people
            .computeIfAbsent(PersonNameValidator.validateNew(stem), _ -> new ArrayList<>())
            .add(file);
      } catch (MienException invalidName) {
        // The confirmation dialog counts the omitted files.
      }
    }
    return people;
  }
}
