package app.mien.enrolment;

import app.mien.identity.FaceClusterer;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.identity.ReferenceFaces;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Decides, for each of the files offered under one name, which face in it is that person's. */
final class SubjectMatcher {
  private SubjectMatcher() {}

  /**
   * Returns, for each file, the candidate who is consistent with the person's other faces.
   *
   * @param stored the person's enrolled faces
   * @param files the candidates in each file
   */
  static List<Optional<Candidate>> match(
      FeatureSpace space, List<FaceTemplate> stored, List<List<Candidate>> files) {
    var faces = new ArrayList<>(stored.isEmpty() ? findConsensus(space, files) : stored);
    var matches = new ArrayList<>(Collections.nCopies(files.size(), Optional.<Candidate>empty()));
    var initial = new ReferenceFaces(space, faces);
    // Accepted faces improve the reference, which may then accept harder ones.
    for (int previousCount = 0; faces.size() > previousCount; ) {
      previousCount = faces.size();
      var reference = new ReferenceFaces(space, faces);
      for (int index = 0; index < files.size(); index++) {
        if (matches.get(index).isEmpty()) {
          matches.set(index, PrimaryFaceSelector.selectMatching(files.get(index), reference));
          matches.get(index).ifPresent(candidate -> faces.add(candidate.template()));
        }
      }
    }
    // Among many other people's faces, a few are plausible by chance, so only a full match counts.
    long rejectedCount =
        IntStream.range(0, files.size())
            .filter(index -> !files.get(index).isEmpty() && matches.get(index).isEmpty())
            .count();
    if (rejectedCount > 2 * matches.stream().filter(Optional::isPresent).count()) {
      matches.replaceAll(match ->
          match.filter(
              candidate -> initial.score(candidate.template()) > space.thresholds().match()));
    }
    return matches;
  }

  /**
   * What a new person looks like: the largest cluster among the faces that are alone in their file,
   * or else among the dominant ones. It is empty if that is no more than a third of them.
   */
  private static List<FaceTemplate> findConsensus(FeatureSpace space, List<List<Candidate>> files) {
    boolean hasSolo = files.stream().anyMatch(candidates -> candidates.size() == 1);
    List<FaceTemplate> subjects =
        files.stream()
            .filter(candidates -> !hasSolo || candidates.size() == 1)
            .flatMap(candidates -> PrimaryFaceSelector.selectDominant(candidates).stream())
            .map(Candidate::template)
            .toList();
    return FaceClusterer.cluster(subjects, template -> template, space.thresholds().plausible())
        .stream()
        .findFirst()
        .filter(largest -> 3 * largest.size() > subjects.size())
        .orElse(List.of());
  }
}
