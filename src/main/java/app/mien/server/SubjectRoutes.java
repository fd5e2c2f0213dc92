package app.mien.server;

import app.mien.Mien;
import app.mien.gallery.Person;
import java.util.Map;

/** The routes under {@code /subjects}. A subject is a person. */
final class SubjectRoutes {
  private final Mien mien;
  private final SubjectResolver subjects;
  private final TrainingCoordinator training;

  SubjectRoutes(Mien mien, TrainingCoordinator training) {
    this.training = training;
    this.mien = mien;
    subjects = new SubjectResolver(mien);
  }

  void list(ApiRequest request) {
    request.reply(Map.of("subjects", mien.people().stream().map(Person::name).toList()));
  }

  void add(ApiRequest request) {
    String name = request.getSubjectFromBody();
    training.applyChange(() -> {
      if (subjects.find(name).isPresent()) {
        throw ErrorCode.SUBJECT_EXISTS.createException(
            "The subject \"" + name + "\" exists already.");
      }
      return mien.faces().addPerson(name);
    });
    request.replyCreated(Map.of("subject", name));
  }

  void rename(ApiRequest request) {
    String from = request.getSubjectFromPath();
    String to = request.getSubjectFromBody();
    request.reply(Map.of("updated", renameOrMerge(from, to)));
  }

  // Changes that remove a name are serialised, so that the later one gets a 404.
  private synchronized boolean renameOrMerge(String requestedName, String to) {
    String from = subjects.getStoredName(requestedName);
    if (from.equals(to)) {
      return false;
    }
    training.applyChange(() ->
        subjects
            .find(to)
            .filter(target -> !target.name().equals(from))
            .map(target -> mien.merge(from, target.name()))
            .orElseGet(() -> mien.rename(from, to)));
    return true;
  }

  synchronized void delete(ApiRequest request) {
    String name = subjects.getStoredName(request.getSubjectFromPath());
    mien.forget(name);
    request.reply(Map.of("subject", name));
  }

  synchronized void deleteAll(ApiRequest request) {
    request.requireBare(
        Routes.BASE + "/subjects",
        "Send DELETE /subjects/NAME for one subject, or exactly DELETE /subjects for all.");
    request.reply(Map.of("deleted", mien.forgetEveryone()));
  }
}
