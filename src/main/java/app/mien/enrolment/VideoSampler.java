package app.mien.enrolment;

import app.mien.gallery.EnrolmentSample;
import app.mien.identity.FaceClusterer;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.live.FrameResult;
import app.mien.live.VideoRecogniser;
import app.mien.media.Frame;
import app.mien.media.FrameSource;
import app.mien.media.VideoInput;
import app.mien.recognition.FeatureSpaces;
import app.mien.recognition.Progress;
import app.mien.recognition.Recogniser;
import app.mien.recognition.SampleFactory;
import app.mien.tracking.TrackedFace;
import app.mien.vision.FaceCrop;
import app.mien.vision.FaceDetectionPipeline;
import app.mien.vision.FaceMesh;
import app.mien.vision.FaceQuality;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;

/** Finds the people in a video file, and a few good and varied faces of each. */
record VideoSampler(FeatureSpaces spaces, FaceDetectionPipeline detector) {
  /** About this many frames of a long video are tracked. */
  private static final int MAX_FRAMES = 400;

  private static final double MIN_FRAME_INTERVAL_SECONDS = 0.03;
  private static final int FRAMES_PER_SAMPLE = 4;

  private record FrameSample(
      EnrolmentSample sample,
      FaceTemplate template,
      double weight,
      double prominence,
      Optional<FaceQuality.Defect> defect) {}

  List<Candidate> findCandidates(Path video, Progress progress) {
    FeatureSpace space = spaces.embedding();
    // Someone who leaves and returns has several tracks.
    return FaceClusterer.cluster(
            sampleTracks(video, progress), this::computeCentroid, space.thresholds().match())
        .stream()
        .map(tracks -> toCandidate(tracks.stream().flatMap(List::stream).toList()))
        .toList();
  }

  private FaceTemplate computeCentroid(List<FrameSample> frames) {
    return spaces.embedding().computeCentroid(frames.stream().map(FrameSample::template).toList());
  }

  private Candidate toCandidate(List<FrameSample> frames) {
    List<FrameSample> usable = frames.stream().filter(frame -> frame.defect.isEmpty()).toList();
    List<FrameSample> selected =
        SampleSelector.select(
            spaces.embedding(),
            usable.isEmpty() ? frames : usable,
            FrameSample::template,
            FrameSample::weight);
    return new Candidate(
        selected.stream().map(FrameSample::sample).toList(),
        computeCentroid(frames),
        frames.stream().map(FrameSample::template).toList(),
        frames.stream().mapToDouble(FrameSample::prominence).sum(),
        selected.getFirst().defect);
  }

  private List<List<FrameSample>> sampleTracks(Path video, Progress progress) {
    // With nobody to name, the samples depend on the video alone, so a second run adds nothing.
    Recogniser empty = Recogniser.createEmpty(spaces);
    var tracker = new VideoRecogniser(() -> empty, detector);
    var tracks = new LinkedHashMap<Integer, List<FrameSample>>();
    try (FrameSource source = FrameSource.open(new VideoInput.VideoFile(video))) {
      double nextSeconds = 0;
      int frameCount = 0;
      for (Frame next; (next = source.next()) != null; ) {
        try (Frame frame = next) {
          if (frame.seconds() >= nextSeconds) {
            FrameResult result = tracker.processFrame(frame);
            if (frameCount++ % FRAMES_PER_SAMPLE == 0) {
              for (TrackedFace face : result.faces()) {
                sampleFace(frame, face)
                    .ifPresent(sample ->
                        tracks.computeIfAbsent(face.track(), _ -> new ArrayList<>()).add(sample));
              }
            }
            // If the duration is unknown, the interval grows with the position.
            double duration = Math.max(source.getDurationSeconds(), frame.seconds());
            nextSeconds =
                frame.seconds() + Math.max(MIN_FRAME_INTERVAL_SECONDS, duration / MAX_FRAMES);
            progress.step((int) frame.seconds(), (int) duration);
          }
        }
      }
    }
    return List.copyOf(tracks.values());
  }

  private Optional<FrameSample> sampleFace(Frame frame, TrackedFace tracked) {
    return FaceMesh.fit(frame.getImage(), tracked.face().region())
        .map(face -> {
          FaceCrop crop = FaceCrop.of(frame.getImage(), face);
          FaceQuality quality = FaceQuality.of(crop);
          EnrolmentSample sample = new SampleFactory(spaces.embedding().extractor()).create(crop);
          return new FrameSample(
              sample,
              spaces.embedding().createTemplate(sample.embedding()),
              quality.computeWeight() * face.pose().computeWeight(),
              PrimaryFaceSelector.computeProminence(face.box(), frame.width(), frame.height()),
              quality.findDefect());
        });
  }
}
