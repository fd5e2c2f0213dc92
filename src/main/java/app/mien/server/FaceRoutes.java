package app.mien.server;

import app.mien.Mien;
import app.mien.enrolment.FaceService;
import app.mien.gallery.EnrolmentSample;
import app.mien.gallery.Person;
import app.mien.gallery.StoredFace;
import app.mien.recognition.SampleFactory;
import app.mien.vision.FoundFace;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** The routes under {@code /faces} that add, list and delete photos. None of them trains. */
final class FaceRoutes {
  private static final int PAGE_SIZE = 20;

  private final Mien mien;
  private final FaceService faces;
  private final SubjectResolver subjects;
  private final TrainingCoordinator training;

  record FaceResponse(String imageId, String subject) {}

  record FacePageResponse(
      List<FaceResponse> faces, int pageNumber, int pageSize, int totalPages, int totalElements) {}

  FaceRoutes(Mien mien, TrainingCoordinator training) {
    this.mien = mien;
    this.training = training;
    faces = mien.faces();
    subjects = new SubjectResolver(mien);
  }

  void add(ApiRequest request) throws InterruptedException {
    String name =
        request
            .getSubjectParameter()
            .map(ApiRequest::requireUnreserved)
            .orElseThrow(
                () -> ErrorCode.MISSING_PARAMETER.createException("Add ?subject=NAME to the URL."));
    var upload = new UploadedImage(request);
    EnrolmentSample face = request.permit().runOnWorker(() -> extractSingleFace(upload));
    request.replyCreated(
        training.applyChange(() -> {
          String storedName = subjects.find(name).map(Person::name).orElse(name);
          mien.enrolment().addUnchecked(storedName, List.of(face));
          return toResponse(
              faces.findPhoto(faces.getPerson(storedName), face.digest()).orElseThrow());
        }));
  }

  private EnrolmentSample extractSingleFace(UploadedImage upload) {
    List<FoundFace> found = upload.findFaces().stream().filter(upload::meetsThreshold).toList();
    if (found.size() > 1) {
      throw ErrorCode.TOO_MANY_FACES.createException(
          "The picture shows " + found.size() + " faces. Send one of the subject alone.");
    }
    return mien.enrolment()
        .createSample(found.getFirst().crop(), SampleFactory.computeDigest(upload.getFile()));
  }

  void list(ApiRequest request) {
    int page = request.getIntParameter("page", 0, 0);
    int size = request.getIntParameter("size", 1, PAGE_SIZE);
    Optional<String> subject = request.getSubjectParameter();
    request.reply(
        mien.read(() -> {
          List<StoredFace> all = findFaces(subject);
          List<FaceResponse> shown =
              all.stream().skip((long) page * size).limit(size).map(this::toResponse).toList();
          return new FacePageResponse(
              shown, page, size, Math.ceilDiv(all.size(), size), all.size());
        }));
  }

  void getImage(ApiRequest request) {
    byte[] jpeg =
        faces.readJpeg(getImageId(request)).orElseThrow(FaceRoutes::createMissingImageError);
    request.context().contentType("image/jpeg").result(jpeg);
  }

  void delete(ApiRequest request) {
    request.reply(
        training
            .applyChange(() -> faces.findPhoto(getImageId(request)).map(this::remove))
            .orElseThrow(
                () -> ErrorCode.NO_SUCH_EMBEDDING.createException("No image has that id.")));
  }

  /** Ids that no photo has are ignored. */
  void deleteListed(ApiRequest request) {
    JsonNode ids = request.body().readJson();
    if (!ids.isArray() || !ids.valueStream().allMatch(JsonNode::isString)) {
      throw ErrorCode.BAD_VALUE.createException("The body must be an array of image ids.");
    }
    request.reply(
        training.applyChange(() ->
            ids.valueStream()
                .flatMap(id -> faces.findPhoto(normaliseId(id.asString())).stream())
                .map(this::remove)
                .toList()));
  }

  void deleteAll(ApiRequest request) {
    Optional<String> subject = request.getSubjectParameter();
    if (subject.isEmpty()) {
      request.requireBare(
          Routes.BASE + "/faces",
          "Add ?subject=NAME to the URL, or send exactly DELETE /faces to delete every face.");
    }
    List<FaceResponse> removed =
        training.applyChange(() -> findFaces(subject).stream().map(this::remove).toList());
    request.reply(Map.of("deleted", removed.size()));
  }

  /** One subject's photos, or everyone's. */
  private List<StoredFace> findFaces(Optional<String> subject) {
    return subject
        .map(name -> subjects.find(name).map(faces::findPhotos).orElse(List.of()))
        .orElseGet(faces::findAllPhotos);
  }

  private FaceResponse remove(StoredFace face) {
    return toResponse(faces.removePhoto(face.id()));
  }

  private FaceResponse toResponse(StoredFace face) {
    return new FaceResponse(face.id(), faces.getOwner(face).name());
  }

  static String getImageId(ApiRequest request) {
    return normaliseId(request.context().pathParam("id"));
  }

  /** Some clients write UUIDs in capitals. */
  private static String normaliseId(String id) {
    return id.toLowerCase(Locale.ROOT);
  }

  static ApiException createMissingImageError() {
    return ErrorCode.NO_SUCH_IMAGE.createException("No image has that id.");
  }
}
