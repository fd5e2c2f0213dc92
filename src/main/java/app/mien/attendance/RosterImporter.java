package app.mien.attendance;

import app.mien.enrolment.EnrolmentService;
import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.Person;
import app.mien.media.MediaFileScanner;
import app.mien.recognition.Enrolment;
import app.mien.recognition.Progress;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One import of a roster: all its rows in one transaction, and then its photos. */
final class RosterImporter {
  private final Gallery gallery;
  private final EnrolmentService enrolment;
  private final RosterFile roster;
  private final Set<Long> rosterPeople = new HashSet<>();
  private final List<String> notes = new ArrayList<>();
  private final List<Enrolment.Skip> photosWithoutMember = new ArrayList<>();
  private final List<Enrolment> enrolments = new ArrayList<>();
  private int addedCount;
  private int updatedCount;

  RosterImporter(Gallery gallery, EnrolmentService enrolment, RosterFile roster) {
    this.gallery = gallery;
    this.enrolment = enrolment;
    this.roster = roster;
    notes.addAll(roster.notes());
  }

  RosterImportReport run(@Nullable Path photoDirectory, Progress progress) {
    if (photoDirectory != null && !Files.isDirectory(photoDirectory)) {
      throw new MienException(photoDirectory + " is not a folder of photos. Nothing was imported.");
    }
    notes.addAll(gallery.write(this::storeMembers));
    if (photoDirectory != null) {
      enrolment.enrol(
          assignPhotos(photoDirectory),
          FaceDetectionPipeline.STANDARD,
          false,
          enrolments::add,
          progress);
    }
    List<Person> active =
        gallery.people().findAll().stream().filter(person -> !person.archived()).toList();
    return new RosterImportReport(
        addedCount,
        updatedCount,
        roster.entries().size() - addedCount - updatedCount,
        enrolments.stream().mapToInt(Enrolment::added).sum(),
        active.stream()
            .filter(person -> rosterPeople.contains(person.id()) && person.photos() == 0)
            .toList(),
        List.copyOf(photosWithoutMember),
        enrolments.stream().flatMap(result -> result.skipped().stream()).toList(),
        active.stream()
            .filter(person -> !rosterPeople.contains(person.id()) && person.memberId() != null)
            .toList(),
        List.copyOf(notes));
  }

  /** Returns the matcher's notes. */
  private List<String> storeMembers() {
    var matcher = new RosterMatcher(roster, gallery.people().findAll());
    for (RosterFile.Entry entry : roster.entries()) {
      Optional<Person> stored = matcher.match(entry);
      try {
        if (stored.isPresent()) {
          update(stored.get(), entry.details());
        } else {
          rosterPeople.add(gallery.members().add(entry.details()));
          addedCount++;
        }
      } catch (MienException e) {
        throw RosterFile.createError(roster.path(), entry.line(), e.getMessage());
      }
    }
    return matcher.getNotes();
  }

  private void update(Person person, MemberDetails row) {
    rosterPeople.add(person.id());
    boolean keepsId =
        row.memberId() == null
            || (RosterMatcher.differsInLeadingZeros(person.memberId(), row.memberId())
                && !row.memberId().startsWith("0"));
    var details =
        new MemberDetails(
            row.name(),
            keepsId ? person.memberId() : row.memberId(),
            roster.hasGroups() ? row.group() : person.group());
    if (!details.equals(person.toDetails())) {
      gallery.members().update(person.id(), details);
      updatedCount++;
    }
    if (person.photos() > 0
        && Collections.disjoint(
            NameTokens.splitWithoutAccents(person.plainName()),
            NameTokens.splitWithoutAccents(row.name()))
        && person.memberId() != null) {
      notes.add(
          "The id %s was \"%s\" and is now \"%s\", with the same photos and visits. If that is someone else, give them a new id."
              .formatted(person.memberId(), person.plainName(), row.name()));
    }
    if (person.archived()) {
      notes.add("\"" + details.toQualifiedName() + "\" is archived, and stays so until restored.");
    }
  }

  private SequencedMap<String, List<Path>> assignPhotos(Path directory) {
    var matcher = new PhotoMatcher(gallery.people().findAll());
    var photos = new LinkedHashMap<String, List<Path>>();
    for (Path file : MediaFileScanner.findPhotos(directory)) {
      List<Person> candidates = matcher.findCandidates(directory.relativize(file));
      if (candidates.size() == 1 && !candidates.getFirst().archived()) {
        photos.computeIfAbsent(candidates.getFirst().name(), _ -> new ArrayList<>()).add(file);
      } else {
        photosWithoutMember.add(
            new Enrolment.Skip(file, Enrolment.Cause.NO_NAME, describeMismatch(candidates)));
      }
    }
    return photos;
  }

  private static String describeMismatch(List<Person> candidates) {
    return switch (candidates.size()) {
      case 0 -> "its name is no member's id or name";
      case 1 -> candidates.getFirst().name() + " is archived";
      default ->
          "it could be "
              + candidates.stream().map(Person::name).collect(Collectors.joining(" or "));
    };
  }
}
