package app.mien.library;

import static java.util.Objects.requireNonNull;

import app.mien.error.MienException;
import app.mien.gallery.LibraryFace;
import app.mien.gallery.LibraryRepository;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Merges, splits and ignores groups. The caller provides the write transaction. */
record GroupEditor(LibraryRepository library, FaceNamer namer) {

  /** The faces of a group, which must exist. */
  List<LibraryFace> getGroup(long number) {
    List<LibraryFace> faces = number > 0 ? library.faces().findByGroup(number) : List.of();
    if (faces.isEmpty()) {
      throw new MienException(
          "There is no group " + number + ". Its faces may have joined another group.");
    }
    return faces;
  }

  /** One or more faces, which must exist. */
  List<LibraryFace> getFaces(List<Long> ids) {
    if (ids.isEmpty()) {
      throw new MienException("No face was given.");
    }
    return ids.stream()
        .distinct()
        .map(id ->
            library
                .faces()
                .find(id)
                .orElseThrow(
                    () -> new MienException("No face in the library has the id " + id + ".")))
        .toList();
  }

  /** The id of the person whose group this is, or 0. */
  static long getPersonId(List<LibraryFace> group) {
    return group.getFirst().assignment().person();
  }

  /** Merges unnamed groups, and returns the number of the largest, which the result keeps. */
  long merge(List<List<LibraryFace>> groups) {
    long number =
        Collections.max(groups, Comparator.comparingInt(List::size))
            .getFirst()
            .assignment()
            .group();
    pin(groups.stream().flatMap(List::stream).toList(), number, LibraryFace.PinKind.MERGED);
    return number;
  }

  /** Moves faces out of their groups into a new one, and returns its number. */
  long split(List<LibraryFace> faces) {
    Set<Long> ids = faces.stream().map(LibraryFace::id).collect(Collectors.toSet());
    for (long source : faces.stream().map(face -> face.assignment().group()).distinct().toList()) {
      List<LibraryFace> group = getGroup(source);
      Map<Boolean, List<LibraryFace>> parts =
          group.stream().collect(Collectors.partitioningBy(face -> ids.contains(face.id())));
      List<LibraryFace> remainder = requireNonNull(parts.get(false));
      if (getPersonId(group) != 0) {
        namer.rejectName(requireNonNull(parts.get(true)), getPersonId(group));
      } else if (remainder.isEmpty() && group.size() == faces.size()) {
        throw new MienException(
            "Those are all the faces of group " + source + ", so there is nothing to split.");
      } else if (remainder.stream().allMatch(face -> face.label().pin() == 0)) {
        // Only a pin keeps the two parts apart in the next clustering.
        pin(remainder, source, LibraryFace.PinKind.MERGED);
      }
    }
    long number = library.allocateNumbers(1);
    pin(getFaces(List.copyOf(ids)), number, LibraryFace.PinKind.SPLIT);
    return number;
  }

  void setIgnored(long number, boolean ignored) {
    List<LibraryFace> group = getGroup(number);
    if (getPersonId(group) != 0) {
      throw new MienException("Group " + number + " has a name, so it cannot be ignored.");
    }
    pin(group, number, ignored ? LibraryFace.PinKind.IGNORED : LibraryFace.PinKind.MERGED);
  }

  private void pin(List<LibraryFace> faces, long group, LibraryFace.PinKind kind) {
    long pin = library.allocateNumbers(1);
    for (LibraryFace face : faces) {
      library.faces().setLabel(face.id(), face.label().withPin(pin, kind));
      library.faces().setAssignment(face.id(), new LibraryFace.Assignment(group, 0));
    }
    library.incrementLabelRevision();
  }
}
