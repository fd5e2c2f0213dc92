package app.mien.attendance;

import app.mien.gallery.Person;
import app.mien.recognition.Enrolment;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;

/**
 * What a roster import did.
 *
 * @param membersWithoutPhoto the roster's members whom no camera can recognise yet
 * @param photosWithoutMember files that belong to nobody, or could belong to several members
 * @param unusablePhotos members' files that were not enrolled
 * @param membersNotInRoster members with an id who are on no row; they were left as they are
 * @param notes sentences for the user
 */
public record RosterImportReport(
    int addedCount,
    int updatedCount,
    int unchangedCount,
    int addedPhotoCount,
    List<Person> membersWithoutPhoto,
    List<Enrolment.Skip> photosWithoutMember,
    List<Enrolment.Skip> unusablePhotos,
    List<Person> membersNotInRoster,
    List<String> notes) {

  public String formatSummary() {
    return String.format(
        Locale.ROOT,
        "Members: %,d added, %,d updated, %,d unchanged. Photos: %,d added.",
        addedCount,
        updatedCount,
        unchangedCount,
        addedPhotoCount);
  }

  /** The lists that are not empty, as lines of text under their titles. */
  public SequencedMap<String, List<String>> formatLists() {
    var lists = new LinkedHashMap<String, List<String>>();
    lists.put("Members with no usable photo", formatMembers(membersWithoutPhoto));
    lists.put("Photos with no member", formatSkips(photosWithoutMember));
    lists.put("Photos that were not usable", formatSkips(unusablePhotos));
    lists.put("Members who are not in this file, and were kept", formatMembers(membersNotInRoster));
    lists.put("Notes", notes);
    lists.values().removeIf(List::isEmpty);
    return lists;
  }

  private static List<String> formatMembers(List<Person> people) {
    return people.stream().map(person -> person.toDetails().toQualifiedName()).toList();
  }

  private static List<String> formatSkips(List<Enrolment.Skip> skips) {
    return skips.stream().map(skip -> skip.file() + ": " + skip.reason()).toList();
  }
}
