package app.mien.enrolment;

import app.mien.error.MienException;
import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Gallery;
import app.mien.gallery.Person;
import app.mien.gallery.PersonNameValidator;
import app.mien.gallery.StoredFace;
import app.mien.identity.FaceTemplate;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import app.mien.recognition.Enrolment;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.OrderedParallelExecutor;
import app.mien.recognition.Progress;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FaceQuality;
import app.mien.vision.FoundFace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Enrols photo and video files, with the quality and identity checks. It does not train.
 *
 * @param force whether faces that fail those checks are added, as confirmed
 */
record Enroller(
    Gallery gallery,
    FeatureSpaces spaces,
    GalleryEditor editor,
    FaceDetectionPipeline detector,
    boolean force) {
  private record Task(String name, Path file, boolean isLast) {}

  /** {@code existing} is the photo that the person already has from this file. */
  private record AnalysedFile(
      Path file,
      List<Candidate> candidates,
      Optional<Enrolment.Skip> skip,
      Optional<StoredFace> existing) {
    AnalysedFile(Path file, List<Candidate> candidates, Optional<Enrolment.Skip> skip) {
      this(file, candidates, skip, Optional.empty());
    }
  }

  /** Enrols each person's files, and calls {@code listener} as soon as that person is stored. */
  public void enrol(
      SequencedMap<String, List<Path>> people, Consumer<Enrolment> listener, Progress progress) {
    var tasks = new ArrayList<Task>();
    people.forEach((name, files) -> {
      String validName =
          gallery
              .people()
              .find(name)
              .map(Person::name)
              .orElseGet(() -> PersonNameValidator.validateNew(name));
      for (int index = 0; index < files.size(); index++) {
        tasks.add(new Task(validName, files.get(index), index == files.size() - 1));
      }
    });
    var analysed = new ArrayList<AnalysedFile>();
    OrderedParallelExecutor.run(
        tasks,
        task ->
            Map.entry(
                task,
                MediaFileScanner.isVideo(task.file)
                    ? Optional.<AnalysedFile>empty()
                    : Optional.of(analysePhoto(task))),
        result -> {
          Task task = result.getKey();
          // A video is decoded on this thread, because it reports its own progress.
          analysed.add(
              result
                  .getValue()
                  .orElseGet(() ->
                      analyse(
                          task.file,
                          () ->
                              new VideoSampler(spaces, detector)
                                  .findCandidates(task.file, progress))));
          if (task.isLast) {
            listener.accept(store(task.name, analysed));
            analysed.clear();
          }
        },
        progress);
  }

  private AnalysedFile analysePhoto(Task task) {
    try {
      Photo photo = Photo.read(task.file);
      String digest = SampleFactory.computeDigest(photo.bytes());
      Optional<StoredFace> existing =
          gallery
              .people()
              .find(task.name)
              .flatMap(person -> gallery.faces().find(person.id(), digest));
      if (existing.isEmpty()) {
        return analyse(
            task.file,
            () ->
                detector.find(photo).stream()
                    .map(face -> toCandidate(face, photo, digest))
                    .toList());
      }
      return new AnalysedFile(task.file, List.of(), Optional.empty(), existing);
    } catch (MienException e) {
      return skip(task.file, Enrolment.Cause.UNREADABLE, e.getMessage());
    }
  }

  private Candidate toCandidate(FoundFace face, Photo photo, String digest) {
    EnrolmentSample sample =
        new SampleFactory(spaces.embedding().extractor()).create(face.crop(), digest);
    return new Candidate(
        List.of(sample),
        spaces.embedding().createTemplate(sample.embedding()),
        List.of(),
        PrimaryFaceSelector.computeProminence(face.box(), photo.width(), photo.height()),
        FaceQuality.of(face.crop()).findDefect());
  }

  private AnalysedFile analyse(Path file, Supplier<List<Candidate>> search) {
    try {
      List<Candidate> candidates = search.get();
      if (candidates.isEmpty()) {
        return skip(file, Enrolment.Cause.NO_FACE, "no face was found");
      }
      // A poor face must not decide what a new person looks like.
      return candidates.size() == 1
          ? checkQuality(file, candidates.getFirst())
          : new AnalysedFile(file, candidates, Optional.empty());
    } catch (MienException e) {
      return skip(file, Enrolment.Cause.UNREADABLE, e.getMessage());
    }
  }

  private AnalysedFile checkQuality(Path file, Candidate candidate) {
    return candidate
        .defect()
        .filter(_ -> !force)
        .map(defect ->
            skip(
                file,
                Enrolment.Cause.LOW_QUALITY,
                "the face is too " + defect + " to identify anyone by"))
        .orElse(new AnalysedFile(file, List.of(candidate), Optional.empty()));
  }

  private static AnalysedFile skip(Path file, Enrolment.Cause cause, String reason) {
    return new AnalysedFile(file, List.of(), Optional.of(new Enrolment.Skip(file, cause, reason)));
  }

  private Enrolment store(String name, List<AnalysedFile> files) {

    List<FaceTemplate> stored =
        gallery.people().find(name).map(editor::readTemplates).orElse(List.of());
    List<Optional<Candidate>> matches =
        SubjectMatcher.match(
            spaces.embedding(), stored, files.stream().map(AnalysedFile::candidates).toList());
    boolean hasReference = !stored.isEmpty() || matches.stream().anyMatch(Optional::isPresent);

    var samples = new ArrayList<EnrolmentSample>();
    var frames = new ArrayList<FaceTemplate>();
    var skipped = new ArrayList<Enrolment.Skip>();
    int knownCount = 0;
    for (int index = 0; index < files.size(); index++) {
      AnalysedFile file = files.get(index);
      knownCount += file.existing.isPresent() ? 1 : 0;
      file.existing.filter(_ -> force).map(StoredFace::id).ifPresent(editor::confirmPhoto);
      AnalysedFile resolved =
          file.candidates.isEmpty() ? file : resolve(name, file, matches.get(index), hasReference);
      resolved.skip.ifPresent(skipped::add);
      for (Candidate candidate : resolved.candidates) {
        candidate.samples().forEach(sample -> samples.add(force ? sample.asConfirmed() : sample));
        frames.addAll(candidate.frames());
      }
    }
    int addedCount = editor.addSamples(name, samples, frames).size();
    return new Enrolment(name, addedCount, knownCount + samples.size() - addedCount, skipped);
  }

  /** Reduces a file to the one candidate to store, or to a skip. */
  private AnalysedFile resolve(
      String name, AnalysedFile file, Optional<Candidate> match, boolean hasReference) {
    Optional<Candidate> subject =
        match.or(() -> PrimaryFaceSelector.selectDominant(file.candidates));
    if (subject.isEmpty()) {
      return skip(
          file.file,
          Enrolment.Cause.SEVERAL_FACES,
          "it shows %d faces, and none is clearly %s; add a photo of them alone, or crop this one"
              .formatted(file.candidates.size(), name));
    }
    if (match.isEmpty() && !force) {
      return skip(
          file.file,
          Enrolment.Cause.DIFFERENT_PERSON,
          hasReference
              ? "it shows someone other than " + name
              : "these photos show different people, so it is unclear who " + name + " is");
    }
    return checkQuality(file.file, subject.get());
  }
}
