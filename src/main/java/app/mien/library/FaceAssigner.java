package app.mien.library;

import static java.util.Objects.requireNonNull;

import app.mien.gallery.LibraryFace;
import app.mien.gallery.Person;
import app.mien.identity.Classifier;
import app.mien.identity.Decision;
import app.mien.identity.FeatureSpace;
import app.mien.recognition.Recogniser;
import app.mien.vision.FeatureKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives indexed faces to enrolled people, by the user's labels and the network's decision rule. */
final class FaceAssigner {
  private final FeatureSpace space;
  private final Recogniser recogniser;
  private final Map<String, Long> personIds;

  FaceAssigner(Recogniser recogniser, List<Person> people) {
    this.recogniser = recogniser;
    space = recogniser.spaces().embedding();
    personIds = people.stream().collect(Collectors.toMap(Person::name, Person::id));
  }

  /** The states of one photo's faces, with their people set. */
  List<FaceState> assignPeople(List<LibraryFace> photoFaces, Map<Long, float[]> embeddings) {
    var states = new ArrayList<FaceState>();
    var decisions = new LinkedHashMap<FaceState, Decision>();
    for (LibraryFace face : photoFaces) {
      float[] embedding = embeddings.get(face.id());
      var state = new FaceState(face, embedding == null ? null : space.createTemplate(embedding));
      states.add(state);
      state.person = face.label().person();
      if (state.person != 0 || !face.label().pinKind().allowsRecognition()) {
        continue;
      }
      if (embedding == null) {
        state.person =
            state.isRejectedAs(face.assignment().person()) ? 0 : face.assignment().person();
      } else if (recogniser.options().features() == FeatureKind.EMBEDDING && !personIds.isEmpty()) {
        // The index holds no crops, so a network on pixel features cannot be applied to it.
        Classifier classifier = recogniser.classifier();
        Decision decision = classifier.decide(classifier.network().forward(embedding).outputNets());
        if (decision
            .getName()
            .map(personIds::get)
            .filter(id -> !state.isRejectedAs(id))
            .isPresent()) {
          decisions.put(state, decision);
        }
      }
    }
    decisions.keySet().forEach(state -> state.person = resolveConflicts(state, decisions, states));
    return states;
  }

  /**
   * Two different faces in a photo never share a name, and a confirmed face always keeps its name.
   */
  private long resolveConflicts(
      FaceState state, Map<FaceState, Decision> decisions, List<FaceState> states) {
    Decision decision = requireNonNull(decisions.get(state));
    for (Map.Entry<FaceState, Decision> other : decisions.entrySet()) {
      decision =
          decision.resolveConflict(other.getValue(), () -> isSamePerson(state, other.getKey()));
    }
    return decision
        .getName()
        .map(personIds::get)
        .filter(id ->
            states.stream()
                .allMatch(
                    other -> other.stored.label().person() != id || isSamePerson(state, other)))
        .orElse(0L);
  }

  private boolean isSamePerson(FaceState first, FaceState second) {
    return first.getTemplate().score(second.getTemplate()) > space.thresholds().match();
  }
}
