package app.mien.library;

import app.mien.gallery.Gallery;
import app.mien.gallery.LibraryFace;
import app.mien.gallery.LibraryRepository;
import app.mien.identity.FaceClusterer;
import app.mien.identity.FeatureSpace;
import app.mien.training.TrainingService;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Keeps the stored assignments current with the index, the user's labels and the network. */
final class FaceGrouper {
  private final Gallery gallery;
  private final LibraryRepository library;
  private final FeatureSpace space;
  private final TrainingService training;

  FaceGrouper(Gallery gallery, FeatureSpace space, TrainingService training) {
    this.gallery = gallery;
    this.space = space;
    this.training = training;
    library = gallery.library();
  }

  /** Trains and regroups if necessary. It must not be called in a transaction. */
  synchronized void update() {
    while (!library.faces().isEmpty()) {
      training.getTrainedRecogniser();
      LibraryRepository.Revision revision = library.getRevision();
      LibraryRepository.Revision grouped = library.getGroupedRevision();
      if (revision.equals(grouped)) {
        return;
      }
      List<FaceState> states = assignPeople();
      NearMissFinder.suggestPeople(space, states, gallery.faces().findEmbeddings());
      List<List<FaceState>> groups = createGroups(states, revision.content() != grouped.content());
      if (gallery.write(() -> storeIfCurrent(revision, states, groups))) {
        return;
      }
    }
  }

  private List<FaceState> assignPeople() {
    var assigner = new FaceAssigner(training.getStoredRecogniser(), gallery.people().findAll());
    var states = new ArrayList<FaceState>();
    new FaceTemplates(gallery, space)
        .forEachChunk(
            library.faces().findAll(),
            (faces, embeddings) ->
                partition(faces, LibraryFace::photo).parallelStream()
                    .map(photoFaces -> assigner.assignPeople(photoFaces, embeddings))
                    .forEachOrdered(states::addAll));
    return states;
  }

  /**
   * @param hasNewContent whether to cluster all unnamed faces again. Otherwise the groups that the
   *     user is working on stay as they are, and only faces that lost a name are clustered.
   */
  private List<List<FaceState>> createGroups(List<FaceState> states, boolean hasNewContent) {
    var groups =
        new ArrayList<>(
            partition(filter(states, state -> state.person != 0), state -> state.person));
    groups.addAll(
        partition(
            filter(states, state -> state.person == 0 && state.template == null),
            state ->
                state.getPreviousUnnamedGroup() == 0
                    ? -state.stored.id()
                    : state.getPreviousUnnamedGroup()));
    List<FaceState> unnamed = filter(states, state -> state.person == 0 && state.template != null);
    List<List<FaceState>> pinned =
        partition(
            filter(unnamed, state -> state.stored.label().pin() != 0),
            state -> state.stored.label().pin());
    if (hasNewContent || !arePinsSatisfied(pinned)) {
      groups.addAll(cluster(filter(unnamed, state -> state.stored.label().pin() == 0), pinned));
      return groups;
    }
    List<FaceState> ungrouped = filter(unnamed, state -> state.getPreviousUnnamedGroup() == 0);
    var growable = new ArrayList<List<FaceState>>();
    for (List<FaceState> group :
        partition(
            filter(unnamed, state -> state.getPreviousUnnamedGroup() != 0),
            FaceState::getPreviousUnnamedGroup)) {
      // Most groups are single faces, and comparing those would make every decision slow.
      (group.size() > 1 && !ungrouped.isEmpty() ? growable : groups).add(group);
    }
    groups.addAll(cluster(ungrouped, growable));
    return groups;
  }

  /** Whether the stored groups hold each pin's faces together, and apart from other pins' faces. */
  private static boolean arePinsSatisfied(List<List<FaceState>> pinned) {
    var usedGroups = new HashSet<>(Set.of(0L));
    return pinned.stream()
        .allMatch(faces ->
            partition(faces, FaceState::getPreviousUnnamedGroup).size() == 1
                && usedGroups.add(faces.getFirst().getPreviousUnnamedGroup()));
  }

  private List<List<FaceState>> cluster(List<FaceState> faces, List<List<FaceState>> fixedGroups) {
    return FaceClusterer.groupByPerson(
        space, faces, fixedGroups, FaceState::getTemplate, state -> state.stored.photo());
  }

  /**
   * Photos that were added meanwhile do not invalidate the result; they only leave it incomplete.
   */
  private boolean storeIfCurrent(
      LibraryRepository.Revision revision, List<FaceState> states, List<List<FaceState>> groups) {
    LibraryRepository.Revision current = library.getRevision();
    if (current.labels() != revision.labels() || !current.network().equals(revision.network())) {
      return false;
    }
    // Another process may have grouped this revision, and shown its numbers to the user.
    if (!library.getGroupedRevision().equals(revision)) {
      assignNumbers(states, groups);
      for (FaceState state : states) {
        if (!state.toAssignment().equals(state.stored.assignment())) {
          library.faces().setAssignment(state.stored.id(), state.toAssignment());
        }
      }
      library.setGroupedRevision(revision);
    }
    return true;
  }

  /**
   * A person's group keeps its number. Any other number goes to the group that has the majority of
   * its former faces, so that a number that the user read earlier never denotes somebody else.
   */
  private void assignNumbers(List<FaceState> states, List<List<FaceState>> groups) {
    Map<Long, Long> previousSizes = countByPreviousGroup(states);
    var usedNumbers = new HashSet<>(Set.of(0L));
    for (FaceState state : states) {
      if (state.person != 0 && state.person == state.stored.assignment().person()) {
        state.group = state.stored.assignment().group();
        usedNumbers.add(state.group);
      }
    }
    var newGroups = new ArrayList<List<FaceState>>();
    for (List<FaceState> group : groups) {
      group.stream()
          .map(state -> state.group)
          .filter(number -> number != 0)
          .findFirst()
          .or(() ->
              countByPreviousGroup(group).entrySet().stream()
                  .filter(entry ->
                      2 * entry.getValue() > previousSizes.getOrDefault(entry.getKey(), 0L))
                  .filter(entry -> !usedNumbers.contains(entry.getKey()))
                  .max(Map.Entry.comparingByValue())
                  .map(Map.Entry::getKey))
          .ifPresentOrElse(
              number -> group.forEach(state -> state.group = number), () -> newGroups.add(group));
    }
    newGroups.sort(Comparator.comparingInt(group -> -group.size()));
    long number = library.allocateNumbers(newGroups.size());
    for (List<FaceState> group : newGroups) {
      for (FaceState state : group) {
        state.group = number;
      }
      number++;
    }
  }

  private static Map<Long, Long> countByPreviousGroup(List<FaceState> states) {
    return states.stream()
        .collect(
            Collectors.groupingBy(
                state -> state.stored.assignment().group(), Collectors.counting()));
  }

  private static List<FaceState> filter(List<FaceState> states, Predicate<FaceState> condition) {
    return states.stream().filter(condition).toList();
  }

  /** In the order of each key's first occurrence. */
  private static <T> List<List<T>> partition(List<T> items, Function<T, Long> key) {
    return List.copyOf(
        items.stream()
            .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
            .values());
  }
}
