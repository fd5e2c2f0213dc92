package app.mien.evaluation;

import app.mien.error.MienException;
import app.mien.gallery.Gallery;
import app.mien.identity.Evaluation;
import app.mien.media.Photo;
import app.mien.recognition.OrderedParallelExecutor;
import app.mien.recognition.Progress;
import app.mien.recognition.Recogniser;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FoundFace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Scores a recogniser on labelled photos. A photo's label belongs to the face at its centre. */
public final class Evaluator {
  private final Gallery gallery;
  private final Recogniser recogniser;
  private final FaceDetectionPipeline detector;

  private record Probe(Path file, @Nullable String expected) {}

  private record ProbeResult(Path file, Optional<Evaluation.Trial> trial, String error) {}

  public Evaluator(Gallery gallery, Recogniser recogniser, FaceDetectionPipeline detector) {
    this.gallery = gallery;
    this.recogniser = recogniser;
    this.detector = detector;
  }

  /**
   * Scores every readable photo. People in {@code known} who are not enrolled count as strangers.
   */
  public Evaluation evaluate(
      Map<String, List<Path>> known, List<Path> strangers, Progress progress) {
    Set<String> enrolled = Set.copyOf(recogniser.classifier().names());
    var probes = new ArrayList<Probe>();
    known.forEach((name, files) ->
        files.forEach(file -> probes.add(new Probe(file, enrolled.contains(name) ? name : null))));
    strangers.forEach(file -> probes.add(new Probe(file, null)));
    var trials = new ArrayList<Evaluation.Trial>();
    var unreadable = new LinkedHashMap<Path, String>();
    OrderedParallelExecutor.run(
        probes,
        this::evaluateProbe,
        result ->
            result.trial.ifPresentOrElse(
                trials::add, () -> unreadable.put(result.file, result.error)),
        progress);
    return new Evaluation(trials, unreadable);
  }

  private ProbeResult evaluateProbe(Probe probe) {
    try {
      Evaluation.Trial trial =
          findLabelledFace(probe.file)
              .map(face -> recogniser.classify(face.crop()).decision())
              .map(decision ->
                  new Evaluation.Trial(
                      probe.file, probe.expected, decision.identity(), decision.score()))
              .orElse(
                  new Evaluation.Trial(probe.file, probe.expected, null, Double.NEGATIVE_INFINITY));
      return new ProbeResult(probe.file, Optional.of(trial), "");
    } catch (MienException e) {
      return new ProbeResult(probe.file, Optional.empty(), e.getMessage());
    }
  }

  /** The face that a photo is scored on: the nearest to the centre, in units of its own width. */
  public Optional<FoundFace> findLabelledFace(Path file) {
    Photo photo = Photo.read(file);
    var centre = new app.mien.vision.Point(photo.width() / 2.0, photo.height() / 2.0);
    return detector.find(photo).stream()
        .min(
            Comparator.comparingDouble(
                face -> face.box().centre().distanceTo(centre) / face.box().width()));
  }

  /** The first enrolled photo of the person with this {@code name}. */
  public Optional<FaceCrop> findReferenceFace(String name) {
    return gallery
        .people()
        .find(name)
        .flatMap(person -> gallery.faces().findByPerson(person).stream().findFirst())
        .flatMap(face -> SampleFactory.loadCrop(gallery, face));
  }
}
