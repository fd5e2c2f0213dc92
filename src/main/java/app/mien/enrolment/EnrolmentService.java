package app.mien.enrolment;

import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Gallery;
import app.mien.gallery.StoredFace;
import app.mien.live.RecentFaceClusterer;
import app.mien.live.VideoRecogniser;
import app.mien.media.VideoInput;
import app.mien.recognition.Enrolment;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.Progress;
import app.mien.recognition.Recogniser;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Adds faces to the gallery, from files, cameras and crops. No method trains. */
public final class EnrolmentService {
  private final Gallery gallery;
  private final FeatureSpaces spaces;
  private final GalleryEditor editor;
  private final SampleFactory samples;

  public EnrolmentService(Gallery gallery, FeatureSpaces spaces, GalleryEditor editor) {
    this.gallery = gallery;
    this.spaces = spaces;
    this.editor = editor;
    samples = new SampleFactory(spaces.embedding().extractor());
  }

  /**
   * Enrols each person's photos and videos, and calls {@code listener} when that person is stored.
   *
   * @param force whether faces that are too poor, or seem to be someone else's, are added too
   */
  public void enrol(
      SequencedMap<String, List<Path>> people,
      FaceDetectionPipeline detector,
      boolean force,
      Consumer<Enrolment> listener,
      Progress progress) {
    new Enroller(gallery, spaces, editor, detector, force).enrol(people, listener, progress);
  }

  /** A sample from a camera frame. */
  public EnrolmentSample createSample(FaceCrop crop) {
    return samples.create(crop);
  }

  /** A sample from the file with this {@code digest}. */
  public EnrolmentSample createSample(FaceCrop crop, String digest) {
    return samples.create(crop, digest);
  }

  /** A sentence for each objection to storing {@code faces} under {@code name}; empty if none. */
  public List<String> findConflicts(String name, List<EnrolmentSample> faces) {
    return EnrolmentConflicts.find(gallery, spaces.embedding(), name, faces);
  }

  /** Adds faces that the user says are this person, and returns those that were new. */
  public List<StoredFace> confirm(String name, List<EnrolmentSample> faces) {
    return editor.confirm(name, faces);
  }

  /**
   * Adds faces with no check. Training leaves out any that contradict the person's other photos.
   */
  public List<StoredFace> addUnchecked(String name, List<EnrolmentSample> faces) {
    return editor.addSamples(name, faces, List.of());
  }

  /** Records that a face is not this person. Only its feature vectors are stored. */
  public void reject(String name, FaceCrop crop) {
    editor.reject(name, crop);
  }

  public GuidedEnrolment startGuidedEnrolment() {
    return new GuidedEnrolment(spaces.embedding());
  }

  /**
   * Takes samples from a camera, with prompts in words, until {@code stopRequested}. It stores
   * nothing.
   */
  public List<EnrolmentSample> captureSamples(
      VideoInput input,
      FaceDetectionPipeline detector,
      Consumer<String> prompts,
      BooleanSupplier stopRequested) {
    Recogniser empty = Recogniser.createEmpty(spaces);
    return ConsoleEnrolment.capture(
        spaces.embedding(),
        input,
        new VideoRecogniser(() -> empty, detector),
        prompts,
        stopRequested);
  }

  /** An empty clusterer of recently seen faces. */
  public RecentFaceClusterer createRecentFaceClusterer() {
    return new RecentFaceClusterer(spaces.embedding());
  }
}
