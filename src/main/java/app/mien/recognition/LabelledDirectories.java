package app.mien.recognition;

import app.mien.error.MienException;
import app.mien.gallery.PersonNameValidator;
import app.mien.media.MediaFileScanner;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Function;

/**
 * Photos sorted into one subdirectory a person, whose name is the subdirectory's.
 *
 * @param unlabelled photos that lie in no subdirectory, and so have no name
 * @param invalidNames subdirectories whose names cannot be people's, and why
 */
public record LabelledDirectories(
    SequencedMap<String, List<Path>> people,
    List<Path> unlabelled,
    Map<Path, String> invalidNames) {
  public static LabelledDirectories read(List<Path> directories) {
    return read(directories, MediaFileScanner::findPhotos);
  }

  /** The same for the files that {@code search} finds in a directory. */
  public static LabelledDirectories read(
      List<Path> directories, Function<Path, List<Path>> search) {
    var result =
        new LabelledDirectories(new LinkedHashMap<>(), new ArrayList<>(), new LinkedHashMap<>());
    for (Path directory : directories) {
      if (!Files.exists(directory)) {
        throw new MienException(directory + ": no such file or folder");
      }
      for (Path file : search.apply(directory)) {
        result.add(directory, file);
      }
    }
    return result;
  }

  /** The files and subdirectories that have no usable name. */
  public List<Enrolment.Skip> getSkips() {
    var skips = new ArrayList<Enrolment.Skip>();
    invalidNames.forEach((directory, reason) ->
        skips.add(new Enrolment.Skip(directory, Enrolment.Cause.NO_NAME, reason)));
    unlabelled.forEach(file ->
        skips.add(
            new Enrolment.Skip(file, Enrolment.Cause.NO_NAME, "it is in no person's subfolder")));
    return skips;
  }

  private void add(Path directory, Path file) {
    Path relative = directory.relativize(file);
    if (relative.getNameCount() < 2) {
      unlabelled.add(file);
      return;
    }
    try {
      String name = PersonNameValidator.validateNew(relative.getName(0).toString());
      people.computeIfAbsent(name, _ -> new ArrayList<>()).add(file);
    } catch (MienException e) {
      invalidNames.put(directory.resolve(relative.getName(0)), e.getMessage());
    }
  }
}
