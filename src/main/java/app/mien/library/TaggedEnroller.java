package app.mien.library;

import app.mien.enrolment.EnrolmentService;
import app.mien.enrolment.SampleSelector;
import app.mien.error.MienException;
import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.gallery.PersonNameValidator;
import app.mien.identity.FaceClusterer;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.identity.ReferenceFaces;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.recognition.Enrolment;
import app.mien.recognition.OrderedParallelExecutor;
import app.mien.recognition.Progress;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FaceQuality;
import app.mien.vision.FoundFace;
import com.adobe.internal.xmp.XMPException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Enrols people from the face regions in photos' metadata.
 *
 * @param force whether faces that fail the quality and identity checks are added, as confirmed
 */
record TaggedEnroller(
    Gallery gallery,
    FeatureSpace space,
    EnrolmentService enrolment,
    FaceDetectionPipeline detector,
    boolean force) {
  /** Of a person's tagged photos, at most this many are decoded, evenly spaced by path. */
  private static final int MAX_CANDIDATES = 3 * FaceNamer.MAX_ENROLLED_PHOTOS;

  /**
   * {@code regions} are of the displayed image; {@code failure} is null if the metadata was read.
   */
  private record TaggedPhoto(
      Path file, int orientation, List<FaceRegion> regions, @Nullable String failure) {}

  private record Tag(TaggedPhoto photo, int regionIndex) {}

  private sealed interface Result {}

  private record Candidate(Path file, EnrolmentSample sample, FaceTemplate template, double weight)
      implements Result {}

  private record Skipped(Enrolment.Skip skip) implements Result {}

  List<Enrolment> enrol(List<Path> paths, Progress progress) {
    var tagsByName = new TreeMap<String, List<Tag>>();
    var skips = new ArrayList<Enrolment.Skip>();
    OrderedParallelExecutor.run(
        paths.stream().flatMap(path -> MediaFileScanner.findPhotos(path).stream()).toList(),
        TaggedEnroller::readTags,
        photo -> collectTags(photo, tagsByName, skips),
        progress);
    int total =
        tagsByName.values().stream().mapToInt(tags -> Math.min(tags.size(), MAX_CANDIDATES)).sum();
    int doneCount = 0;
    var enrolments = new ArrayList<Enrolment>();
    for (Map.Entry<String, List<Tag>> person : tagsByName.entrySet()) {
      List<Tag> tags = person.getValue();
      int count = Math.min(tags.size(), MAX_CANDIDATES);
      int offset = doneCount;
      var results = new ArrayList<Result>();
      OrderedParallelExecutor.run(
          IntStream.range(0, count).mapToObj(n -> tags.get(n * tags.size() / count)).toList(),
          this::readFace,
          results::add,
          (done, _) -> progress.step(offset + done, total));
      doneCount += count;
      enrolments.add(store(person.getKey(), results));
    }
    if (!skips.isEmpty()) {
      enrolments.add(new Enrolment("", 0, 0, skips));
    }
    return enrolments;
  }

  private static TaggedPhoto readTags(Path file) {
    try {
      PhotoMetadata metadata = PhotoMetadata.read(file);
      return new TaggedPhoto(
          file, metadata.orientation(), metadata.readRegions(XmpSidecar.of(file).read()), null);
    } catch (XMPException e) {
      return new TaggedPhoto(
          file, 1, List.of(), "its face tags are malformed (" + e.getMessage() + ")");
    } catch (MienException e) {
      return new TaggedPhoto(file, 1, List.of(), e.getMessage());
    }
  }

  private void collectTags(
      TaggedPhoto photo, Map<String, List<Tag>> tagsByName, List<Enrolment.Skip> skips) {
    if (photo.failure != null) {
      skips.add(new Enrolment.Skip(photo.file, Enrolment.Cause.UNREADABLE, photo.failure));
    }
    for (int index = 0; index < photo.regions.size(); index++) {
      try {
        String name = PersonNameValidator.validateNew(photo.regions.get(index).name());
        if (gallery.people().findByPlainName(name).size() > 1) {
          // It throws the error that lists the people who share the name.
          gallery.people().getByName(name);
        }
        tagsByName.computeIfAbsent(name, _ -> new ArrayList<>()).add(new Tag(photo, index));
      } catch (MienException e) {
        skips.add(new Enrolment.Skip(photo.file, Enrolment.Cause.NO_NAME, e.getMessage()));
      }
    }
  }

  private Result readFace(Tag tag) {
    Path file = tag.photo.file;
    try {
      Photo photo = Photo.read(file);
      Optional<FoundFace> face =
          matchRegions(tag.photo, photo, detector.find(photo)).get(tag.regionIndex);
      if (face.isEmpty()) {
        String name = tag.photo.regions.get(tag.regionIndex).name();
        return createSkip(
            file, Enrolment.Cause.NO_FACE, "no face was found where " + name + " is tagged");
      }
      FaceQuality quality = FaceQuality.of(face.get().crop());
      if (quality.findDefect().isPresent() && !force) {
        return createSkip(
            file,
            Enrolment.Cause.LOW_QUALITY,
            "the face is too " + quality.findDefect().get() + " to identify anyone by");
      }
      EnrolmentSample sample =
          enrolment.createSample(face.get().crop(), SampleFactory.computeDigest(photo.bytes()));
      return new Candidate(
          file, sample, space.createTemplate(sample.embedding()), quality.computeWeight());
    } catch (MienException e) {
      return createSkip(file, Enrolment.Cause.UNREADABLE, e.getMessage());
    }
  }

  /**
   * The detected face in each region. Programs disagree on whether regions refer to the stored or
   * the displayed image, so the other readings are used if more of their regions contain a face.
   */
  private static List<Optional<FoundFace>> matchRegions(
      TaggedPhoto tagged, Photo photo, List<FoundFace> faces) {
    Function<FoundFace, FaceRegion> toRegion =
        face -> FaceRegion.fromPixels("", face.box(), photo.width(), photo.height());
    return Stream.<UnaryOperator<FaceRegion>>of(
            region -> region,
            region -> region.toStored(tagged.orientation),
            region -> region.toDisplayed(tagged.orientation))
        .map(reading ->
            tagged.regions.stream()
                .map(reading)
                .map(region ->
                    faces.stream()
                        .filter(face -> region.overlaps(toRegion.apply(face)))
                        .max(
                            Comparator.comparingDouble(
                                face -> region.computeSimilarity(toRegion.apply(face)))))
                .toList())
        .reduce((best, other) -> countPresent(other) > countPresent(best) ? other : best)
        .orElseThrow();
  }

  private static long countPresent(List<Optional<FoundFace>> matches) {
    return matches.stream().flatMap(Optional::stream).count();
  }

  private Enrolment store(String name, List<Result> results) {
    Optional<Person> person = gallery.people().find(name);
    var candidates = new ArrayList<Candidate>();
    var skips = new ArrayList<Enrolment.Skip>();
    int knownCount = 0;
    for (Result result : results) {
      switch (result) {
        case Skipped(Enrolment.Skip skip) -> skips.add(skip);
        case Candidate candidate
            when person
                .flatMap(p -> gallery.faces().find(p.id(), candidate.sample.digest()))
                .isPresent() ->
            knownCount++;
        case Candidate candidate -> candidates.add(candidate);
      }
    }
    if (!force) {
      ReferenceFaces reference = createReference(person, candidates);
      for (Candidate candidate : List.copyOf(candidates)) {
        if (!reference.isPlausible(candidate.template)) {
          candidates.remove(candidate);
          skips.add(
              new Enrolment.Skip(
                  candidate.file,
                  Enrolment.Cause.DIFFERENT_PERSON,
                  "the face tagged " + name + " seems to be someone else's"));
        }
      }
    }
    int capacity = Math.max(0, FaceNamer.MAX_ENROLLED_PHOTOS - knownCount);
    var samples = new ArrayList<EnrolmentSample>();
    while (samples.size() < capacity && !candidates.isEmpty()) {
      List<Candidate> selected =
          SampleSelector.select(space, candidates, Candidate::template, Candidate::weight);
      selected.stream()
          .limit(capacity - samples.size())
          .forEach(candidate -> samples.add(candidate.sample));
      candidates.removeAll(selected);
    }
    int addedCount =
        (force ? enrolment.confirm(name, samples) : enrolment.addUnchecked(name, samples)).size();
    // When a person has all the photos that they need, the unsuitable ones are of no interest.
    skips.removeIf(
        skip -> samples.size() == capacity && skip.cause() != Enrolment.Cause.UNREADABLE);
    return new Enrolment(name, addedCount, knownCount + samples.size() - addedCount, skips);
  }

  /** The person's enrolled faces, or else the largest cluster of the tagged ones. */
  private ReferenceFaces createReference(Optional<Person> person, List<Candidate> candidates) {
    List<FaceTemplate> enrolled =
        person.map(new FaceTemplates(gallery, space)::readEnrolled).orElse(List.of());
    return new ReferenceFaces(
        space,
        enrolled.isEmpty() && !candidates.isEmpty()
            ? FaceClusterer.cluster(
                    candidates.stream().map(Candidate::template).toList(),
                    template -> template,
                    space.thresholds().plausible())
                .getFirst()
            : enrolled);
  }

  private static Result createSkip(Path file, Enrolment.Cause cause, String reason) {
    return new Skipped(new Enrolment.Skip(file, cause, reason));
  }
}
