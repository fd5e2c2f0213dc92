package app.mien.training;

import static java.util.Objects.requireNonNull;

import app.mien.identity.SubjectSamples;
import app.mien.identity.TrainingPlan;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/**
 * The people who have photos at one revision of the gallery, and the plan for training them. A
 * person's photos are loaded only if they have changed, or on request.
 */
final class TrainingSet {
  private final SubjectLoader loader;
  private final long revision;
  private final List<Long> personIds;
  private final Map<Long, PersonSummary> summaries = new HashMap<>();
  private final Map<Long, SubjectSamples> samples = new HashMap<>();
  private final TrainingPlan plan;

  private record Snapshot(
      long revision, SequencedMap<Long, Long> hashes, List<SubjectLoader.Source> changed) {}

  /** {@code stored} is the result of an earlier training, by person id, and may be empty. */
  TrainingSet(SubjectLoader loader, Map<Long, VersionedNetworkStore.Entry> stored) {
    this.loader = loader;
    stored.forEach((id, entry) -> summaries.put(id, entry.summary()));
    Snapshot snapshot = loader.gallery().read(this::readSnapshot);
    revision = snapshot.revision;
    personIds = List.copyOf(snapshot.hashes.keySet());
    load(snapshot.changed)
        .forEach((id, subject) ->
            summaries.put(
                id,
                new PersonSummary(
                    requireNonNull(snapshot.hashes.get(id)),
                    TrainingPlan.Subject.of(subject.samples()),
                    subject.statistics())));
    plan =
        new TrainingPlan(
            loader.spaces().get(loader.options()),
            getIndices().stream().map(index -> getSummary(index).subject()).toList(),
            index -> requireNonNull(samples.get(personIds.get(index))),
            loader.options().network(),
            stored.values().stream().map(VersionedNetworkStore.Entry::network).toList());
  }

  private Snapshot readSnapshot() {
    var hashes = new LinkedHashMap<Long, Long>();
    var changedIds = new ArrayList<Long>();
    String features = loader.options().features() + " " + loader.options().size();
    loader
        .gallery()
        .faces()
        .findSampleSignatures()
        .forEach((id, signature) -> {
          var checksum = new CRC32C();
          checksum.update((features + signature).getBytes(StandardCharsets.UTF_8));
          long hash = (long) signature.hashCode() << Integer.SIZE | checksum.getValue();
          hashes.put(id, hash);
          PersonSummary summary = summaries.get(id);
          if (summary == null || summary.sampleHash() != hash) {
            changedIds.add(id);
          }
        });
    return new Snapshot(readRevision(), hashes, loader.read(changedIds));
  }

  private long readRevision() {
    return loader.gallery().networks().getRevision().content();
  }

  private Map<Long, SubjectLoader.Subject> load(List<SubjectLoader.Source> sources) {
    var subjects = new HashMap<Long, SubjectLoader.Subject>();
    Iterator<SubjectLoader.Subject> loaded = loader.load(sources).iterator();
    sources.forEach(source -> subjects.put(source.personId(), loaded.next()));
    subjects.forEach((id, subject) -> samples.put(id, subject.samples()));
    return subjects;
  }

  /** Loads what training the people at {@code indices} reads. False if the gallery has changed. */
  boolean loadSamplesFor(List<Integer> indices) {
    List<Long> missingIds =
        indices.stream()
            .flatMapToInt(plan::getRequiredSubjects)
            .mapToObj(personIds::get)
            .filter(id -> !samples.containsKey(id))
            .distinct()
            .toList();
    return missingIds.isEmpty()
        || loader
            .gallery()
            .read(() ->
                Optional.of(missingIds).filter(_ -> readRevision() == revision).map(loader::read))
            .map(this::load)
            .isPresent();
  }

  long getRevision() {
    return revision;
  }

  TrainingPlan getPlan() {
    return plan;
  }

  List<Integer> getIndices() {
    return IntStream.range(0, personIds.size()).boxed().toList();
  }

  long getPersonId(int index) {
    return personIds.get(index);
  }

  PersonSummary getSummary(int index) {
    return requireNonNull(summaries.get(personIds.get(index)));
  }

  /** Changes whenever training would give this person a different network. */
  long computeFingerprint(int index) {
    return plan.computeFingerprint(index) ^ getSummary(index).sampleHash();
  }
}
