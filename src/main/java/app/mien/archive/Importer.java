package app.mien.archive;

import static app.mien.archive.ArchiveFormat.require;

import app.mien.enrolment.GalleryEditor;
import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.gallery.MemberDetails;
import app.mien.gallery.MemberRepository;
import app.mien.gallery.Person;
import app.mien.gallery.PersonRecord;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.OrderedParallelExecutor;
import app.mien.recognition.Progress;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FaceCrop;
import app.mien.vision.FeatureExtractor;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** Merges an archive into a gallery. It does not train. */
public final class Importer {
  private final Gallery gallery;
  private final FeatureSpaces spaces;
  private final FeatureExtractor embedder;
  private final ArchiveReader archive;
  private final Progress progress;
  private final int personCount;
  private final List<String> notes = new ArrayList<>();
  private final Set<Long> claimedIds = new HashSet<>();

  /** This model's embeddings of the photos that came with another's, by id. */
  private final Map<String, float[]> recomputedEmbeddings = new ConcurrentHashMap<>();

  private Instant cutoff = Instant.EPOCH;
  private int addedVisitCount;
  private int expiredCount;
  private int inactiveCount;

  private Importer(
      Gallery gallery, FeatureSpaces spaces, ArchiveReader archive, Progress progress) {
    this.spaces = spaces;
    embedder = spaces.embedding().extractor();
    this.gallery = gallery;
    this.archive = archive;
    this.progress = progress;
    personCount = archive.manifest().people();
  }

  /**
   * Validates the whole archive while the gallery is unlocked, and then adds it in one transaction.
   * Each of the two steps is half of {@code progress}.
   */
  public static ImportReport run(
      Gallery gallery, FeatureSpaces spaces, Path file, Progress progress) {
    try (var archive = new ArchiveReader(file, spaces.embedding().extractor())) {
      var importer = new Importer(gallery, spaces, archive, progress);
      importer.validateArchive();
      new SampleFactory(importer.embedder).refreshEmbeddings(gallery);
      return gallery.write(importer::addAll);
    }
  }

  private void validateArchive() {
    var names = new HashSet<String>();
    var photoIds = new ArrayList<String>();
    var visitFileCount = new AtomicLong();
    archive.readCalendar();
    archive.readIntervals(_ -> {});
    OrderedParallelExecutor.run(
        IntStream.rangeClosed(1, personCount).boxed().toList(),
        this::readAndVerifyPerson,
        personRecord -> {
          names.add(personRecord.name());
          personRecord.photos().forEach(photo -> photoIds.add(photo.id()));
          visitFileCount.addAndGet(personRecord.visitFiles());
        },
        (done, total) -> progress.step(done / 2, total));
    archive.withContext(() -> {
      require(names.size() == personCount, "two of its people have one name");
      require(
          photoIds.size() == archive.getFileCount("photos/")
              && new HashSet<>(photoIds).size() == photoIds.size(),
          "its photos do not each belong to one person");
      require(
          visitFileCount.get() == archive.getFileCount("visits/"),
          "it holds visits that belong to nobody");
      return archive;
    });
  }

  private PersonRecord readAndVerifyPerson(int number) {
    PersonRecord personRecord = archive.readPerson(number);
    archive.readVisits(number, personRecord, _ -> {});
    for (PersonRecord.FaceRecord photo : personRecord.photos()) {
      byte[] jpeg = archive.readJpeg(photo);
      FaceCrop crop = archive.withContext(() -> decodeCrop(photo, jpeg));
      if (!photo.embedder().equals(embedder.getVersion())) {
        recomputedEmbeddings.put(photo.id(), embedder.extractRefined(crop));
      }
    }
    return personRecord;
  }

  private static FaceCrop decodeCrop(PersonRecord.FaceRecord photo, byte[] jpeg) {
    try {
      require(jpeg.length > 2 && jpeg[0] == (byte) 0xFF && jpeg[1] == (byte) 0xD8, "not a JPEG");
      return FaceCrop.fromJpeg(jpeg, photo.size());
    } catch (MienException e) {
      throw new MienException(ArchiveFormat.getCropPath(photo.id()) + ": " + e.getMessage(), e);
    }
  }

  private ImportReport addAll() {
    if (gallery.people().findAll().isEmpty()) {
      archive.manifest().applyTo(gallery);
    }
    cutoff = gallery.sightings().retention().getCutoff(Instant.now());
    Tally added = Tally.NOTHING;
    for (int number = 1; number <= personCount; number++) {
      added = added.plus(addPerson(number, withCurrentEmbeddings(archive.readPerson(number))));
      progress.step((personCount + number) / 2, personCount);
    }
    archive.readCalendar().mergeInto(gallery.schedules());
    // Intervals come last, or the people above would count as having joined after them.
    archive.readIntervals(interval -> {
      if (!interval.ended().isBefore(cutoff)) {
        gallery.monitoring().merge(interval);
      }
    });
    if (expiredCount > 0) {
      notes.add("Sightings left out as older than the retention period: " + expiredCount + ".");
    }
    if (inactiveCount > 0) {
      notes.add(
          "\"Not this person\" patterns that are inactive, because another model made them: "
              + inactiveCount
              + ".");
    }
    return new ImportReport(added.plus(new Tally(0, 0, 0, addedVisitCount)), List.copyOf(notes));
  }

  /** Another model's negative samples have no image to be recomputed from, so they are inactive. */
  private PersonRecord withCurrentEmbeddings(PersonRecord personRecord) {
    inactiveCount +=
        (int)
            personRecord.patterns().stream()
                .filter(sample -> !sample.embedder().equals(embedder.getVersion()))
                .count();
    return personRecord.withPhotos(
        personRecord.photos().stream()
            .map(photo ->
                photo.withEmbedding(
                    embedder.getVersion(),
                    recomputedEmbeddings.getOrDefault(photo.id(), photo.embedding())))
            .toList());
  }

  private Tally addPerson(int number, PersonRecord personRecord) {
    var matcher = new ImportedPersonMatcher(gallery, spaces.embedding(), personRecord);
    Optional<Person> known = matcher.findPerson(claimedIds);
    long id =
        known
            .map(stored -> completeDetails(stored, matcher))
            .orElseGet(() -> gallery.members().add(matcher.createDetails()));
    claimedIds.add(id);
    Person person = gallery.people().find(id).orElseThrow();
    noteDifferences(personRecord.toDetails(), person, known.isPresent());
    archive.readVisits(
        number,
        personRecord,
        visits -> {
          List<PersonRecord.SightingRecord> retained =
              visits.stream().filter(visit -> !visit.departed().isBefore(cutoff)).toList();
          expiredCount += visits.size() - retained.size();
          addedVisitCount += gallery.records().addVisits(person, retained);
        });
    if (personRecord.member() != null) {
      addMemberRows(person, personRecord.member(), known.isEmpty());
    }
    return new Tally(known.isPresent() ? 0 : 1, 0, 0, 0).plus(addFaceData(person, personRecord));
  }

  /** Gives a stored person the member id or group that they lack, and returns their id. */
  private long completeDetails(Person person, ImportedPersonMatcher matcher) {
    // A namesake's label depends on these values, so theirs stay as they are.
    if (gallery.people().findByPlainName(person.plainName()).size() == 1) {
      var details =
          new MemberDetails(
              person.plainName(),
              person.memberId() == null ? matcher.findUnusedMemberId() : person.memberId(),
              person.group() == null ? matcher.personRecord().toDetails().group() : person.group());
      if (!details.equals(person.toDetails())) {
        gallery.members().update(person.id(), details);
      }
    }
    return person.id();
  }

  private void noteDifferences(MemberDetails archived, Person person, boolean wasKnown) {
    if (!person.plainName().equals(archived.name())) {
      notes.add(
          (wasKnown
                  ? "\"%s\" is called \"%s\" in this gallery."
                  : "\"%s\" looks unlike this gallery's person of that name, and was added as \"%s\". If they are one person, merge them.")
              .formatted(archived.name(), person.name()));
    }
    if (archived.memberId() != null && !archived.memberId().equals(person.memberId())) {
      notes.add(
          "\"%s\" did not get the member id %s: it is in use, or they have another."
              .formatted(person.name(), archived.memberId()));
    }
  }

  private void addMemberRows(Person person, PersonRecord.MemberRecord member, boolean isNew) {
    if (isNew) {
      member
          .inactive()
          .forEach(period ->
              gallery
                  .members()
                  .addInactivePeriod(
                      new MemberRepository.InactivePeriod(
                          person.id(), period.started(), period.ended())));
    }
    member
        .retractions()
        .forEach(period ->
            gallery
                .records()
                .addRetraction(person, period.started(), Objects.requireNonNull(period.ended())));
    member.excuses().forEach(excuse -> gallery.schedules().put(excuse.toExcuse(person.id())));
  }

  private Tally addFaceData(Person person, PersonRecord personRecord) {
    if (person.archived()) {
      if (!personRecord.photos().isEmpty()) {
        notes.add(
            "\""
                + person.name()
                + "\" is archived in this gallery, so their photos were left out.");
      }
      return Tally.NOTHING;
    }
    GalleryEditor.AddedCounts added =
        new GalleryEditor(gallery, spaces).addRecord(person, personRecord, archive::readJpeg);
    return new Tally(0, added.photoCount(), added.negativeCount(), 0);
  }
}
