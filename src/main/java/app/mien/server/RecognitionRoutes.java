package app.mien.server;

import app.mien.Mien;
import app.mien.gallery.StoredFace;
import app.mien.identity.Decision;
import app.mien.math.Vectors;
import app.mien.server.TrainingCoordinator.RecogniserSnapshot;
import app.mien.vision.Box;
import app.mien.vision.FaceCrop;
import app.mien.vision.FoundFace;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The routes that ask the network: {@code /recognize} and {@code /faces/ID/verify}. */
final class RecognitionRoutes {
  /** As a {@code prediction_count}. */
  private static final int EVERYONE = -1;

  private final Mien mien;
  private final TrainingCoordinator training;

  record BoundingBoxResponse(
      double probability,
      @JsonProperty("x_min") long left,
      @JsonProperty("y_min") long top,
      @JsonProperty("x_max") long right,
      @JsonProperty("y_max") long bottom) {
    static BoundingBoxResponse of(FoundFace face) {
      Box box = face.box();
      return new BoundingBoxResponse(
          round(UploadedImage.getProbability(face)),
          Math.round(box.x()),
          Math.round(box.y()),
          Math.round(box.x() + box.width()),
          Math.round(box.y() + box.height()));
    }
  }

  record CandidateResponse(String subject, double similarity) {}

  record RecognitionResponse(BoundingBoxResponse box, List<CandidateResponse> subjects) {}

  record VerificationResponse(BoundingBoxResponse box, String subject, double similarity) {}

  private record Reference(String name, FaceCrop crop) {}

  private record DetectionResult(List<FoundFace> faces, Optional<ScoredFaces> scores) {}

  private record ScoredFaces(RecogniserSnapshot trained, List<Decision> each) {
    /** A face that the reply leaves out still competes for its name, so all of them are read. */
    static ScoredFaces of(RecogniserSnapshot trained, List<FoundFace> faces) {
      return new ScoredFaces(trained, trained.recogniser().decide(faces));
    }
  }

  /** Makes each face's entry in a reply. */
  private interface ResponseEntryFactory {
    Object of(BoundingBoxResponse box, Decision face);
  }

  RecognitionRoutes(Mien mien, TrainingCoordinator training) {
    this.mien = mien;
    this.training = training;
  }

  void recognise(ApiRequest request) throws InterruptedException {
    int count = request.getIntParameter("prediction_count", Integer.MIN_VALUE, 1);
    if (count < 1 && count != EVERYONE) {
      throw ErrorCode.BAD_PREDICTION_COUNT.createException(
          "prediction_count must be 1 or more, or -1 for all.");
    }
    respond(
        request,
        trained ->
            (box, face) -> new RecognitionResponse(box, rankCandidates(face, count, trained)));
  }

  private static List<CandidateResponse> rankCandidates(
      Decision face, int count, RecogniserSnapshot trained) {
    List<String> names = trained.recogniser().classifier().names();
    // Most callers ask for one, and a large gallery is then not sorted.
    IntStream bits =
        count == 1
            ? IntStream.of(Vectors.argmax(face.logits()))
            : IntStream.range(0, names.size())
                .boxed()
                .sorted(Comparator.comparingDouble(bit -> -face.logits()[bit]))
                .mapToInt(bit -> bit);
    return bits.filter(
            bit -> bit < names.size() && !trained.withoutPhotos().contains(names.get(bit)))
        .limit(count == EVERYONE ? Long.MAX_VALUE : count)
        .mapToObj(bit -> new CandidateResponse(names.get(bit), round(face.getSimilarity(bit))))
        .toList();
  }

  void verify(ApiRequest request) throws InterruptedException {
    Reference reference = mien.read(() -> loadReference(FaceRoutes.getImageId(request)));
    respond(
        request,
        trained -> {
          Decision stored = trained.recogniser().classify(reference.crop).decision();
          return (box, face) ->
              new VerificationResponse(box, reference.name, round(face.getSimilarityTo(stored)));
        });
  }

  private Reference loadReference(String id) {
    StoredFace face = mien.faces().findPhoto(id).orElseThrow(FaceRoutes::createMissingImageError);
    return new Reference(
        mien.faces().getOwner(face).name(), mien.faces().loadCrop(id).orElseThrow());
  }

  private void respond(
      ApiRequest request, Function<RecogniserSnapshot, ResponseEntryFactory> entriesOf)
      throws InterruptedException {
    int limit = request.getIntParameter("limit", 0, 0);
    var upload = new UploadedImage(request);
    TrainingCoordinator.SnapshotRequest snapshotRequest = training.requestSnapshot();
    // A worker never waits for training. A request that must is scored on its own thread.
    DetectionResult found =
        request
            .permit()
            .runOnWorker(() -> {
              List<FoundFace> all = upload.findFaces();
              return new DetectionResult(
                  all, snapshotRequest.getIfReady().map(trained -> ScoredFaces.of(trained, all)));
            });
    List<FoundFace> faces = found.faces;
    ScoredFaces scores = found.scores.orElseGet(() -> ScoredFaces.of(snapshotRequest.get(), faces));
    ResponseEntryFactory entries = entriesOf.apply(scores.trained);
    var reply = new LinkedHashMap<String, Object>();
    reply.put(
        "result",
        IntStream.range(0, faces.size())
            .filter(n -> upload.meetsThreshold(faces.get(n)))
            .limit(limit == 0 ? Long.MAX_VALUE : limit)
            .mapToObj(n -> entries.of(BoundingBoxResponse.of(faces.get(n)), scores.each.get(n)))
            .toList());
    if (Boolean.parseBoolean(request.getParameter("status").orElse(""))) {
      reply.put(
          "plugins_versions",
          Map.of(
              "detector",
              "blazeface",
              "calculator",
              scores.trained.recogniser().getEmbedderVersion()));
    }
    request.reply(reply);
  }

  /** Five decimals, as CompreFace writes them. */
  private static double round(double value) {
    return Math.round(value * 1e5) / 1e5;
  }
}
