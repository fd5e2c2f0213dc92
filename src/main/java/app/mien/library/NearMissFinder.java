package app.mien.library;

import app.mien.gallery.LibraryFace;
import app.mien.gallery.StoredEmbedding;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Suggests a person for each unnamed face that resembles one, for the user to confirm or reject.
 */
final class NearMissFinder {
  private NearMissFinder() {}

  /** Sets the suggestion of each unnamed face in {@code states}, whose people must be set. */
  static void suggestPeople(
      FeatureSpace space, List<FaceState> states, List<StoredEmbedding> enrolled) {
    var references = new TreeMap<Long, List<FaceTemplate>>();
    var peopleByPhoto = new HashMap<Long, Set<Long>>();
    for (StoredEmbedding sample : enrolled) {
      references
          .computeIfAbsent(sample.person(), _ -> new ArrayList<>())
          .add(space.createTemplate(sample.embedding()));
    }
    for (FaceState state : states) {
      if (state.person != 0 && state.template != null) {
        references.computeIfAbsent(state.person, _ -> new ArrayList<>()).add(state.template);
        peopleByPhoto.computeIfAbsent(state.stored.photo(), _ -> new HashSet<>()).add(state.person);
      }
    }
    List<Map.Entry<Long, FaceTemplate>> centroids =
        references.entrySet().stream()
            .map(entry -> Map.entry(entry.getKey(), space.computeCentroid(entry.getValue())))
            .toList();
    // Halfway between "clearly someone else" and a name.
    float threshold = (space.thresholds().plausible() + space.thresholds().match()) / 2;
    states.parallelStream()
        .filter(state -> state.person == 0 && state.template != null)
        .filter(state -> state.stored.label().pinKind() != LibraryFace.PinKind.IGNORED)
        .forEach(state -> {
          Set<Long> alreadyInPhoto = peopleByPhoto.getOrDefault(state.stored.photo(), Set.of());
          for (Map.Entry<Long, FaceTemplate> centroid : centroids) {
            float score = centroid.getValue().score(state.getTemplate());
            if (score > Math.max(threshold, state.suggestionScore)
                && !state.isRejectedAs(centroid.getKey())
                && !alreadyInPhoto.contains(centroid.getKey())) {
              state.suggestedPerson = centroid.getKey();
              state.suggestionScore = score;
            }
          }
        });
  }
}
