package app.mien.live;

import app.mien.identity.Decision;
import app.mien.identity.FaceClusterer;
import app.mien.identity.FaceTemplate;
import app.mien.identity.FeatureSpace;
import app.mien.identity.Identity;
import app.mien.recognition.Recogniser;
import app.mien.tracking.FaceObservation;
import app.mien.tracking.TrackedFace;
import app.mien.vision.FaceCrop;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;

/**
 * The faces seen recently, clustered for the user to name or correct. They are held in memory only.
 * It is thread-safe.
 */
public final class RecentFaceClusterer {
  // At 93 kB a face, about 28 MB.
  static final int MAX_CLUSTERS = 50;
  static final int MAX_FACES_PER_CLUSTER = 6;

  /**
   * Faces that seem to be one person's.
   *
   * @param identity that of the best-scoring face, so that a wrong name is never outvoted
   */
  public record IdentifiedCluster(
      long id, List<FaceCrop> faces, Identity identity, Instant lastSeen) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sample(long clusterId, FaceCrop crop, float[] embedding, FaceTemplate template) {}

  private record Cluster(List<Sample> samples, Instant lastSeen) {}

  private final Supplier<FeatureSpace> spaceSupplier;

  /** By id. The least recently seen comes first. */
  private final SequencedMap<Long, Cluster> clusters = new LinkedHashMap<>();

  /** Compared by identity. An entry lasts while a track holds its crop, whatever its source. */
  private final Set<FaceCrop> addedCrops = Collections.newSetFromMap(new WeakHashMap<>());

  private long lastId;

  /**
   * A clusterer in the embedding space of a recogniser, which is first asked for when a face
   * arrives.
   */
  public static RecentFaceClusterer createFor(Supplier<Recogniser> recogniser) {
    return new RecentFaceClusterer(() -> recogniser.get().spaces().embedding());
  }

  public RecentFaceClusterer(FeatureSpace space) {
    this(() -> space);
  }

  /** {@code spaceSupplier} is first called when a face is added. */
  public RecentFaceClusterer(Supplier<FeatureSpace> spaceSupplier) {
    this.spaceSupplier = spaceSupplier;
  }

  /** Adds each face's best observation, when that has changed. */
  public synchronized void add(FrameResult frame) {
    for (TrackedFace face : frame.faces()) {
      FaceObservation observation = face.observation();
      // At a low frame rate, a passer-by leaves before the track is decided.
      if ((face.identity().isPresent() || observation.isClear())
          && addedCrops.add(observation.crop())) {
        add(observation.crop(), observation.embedding());
      }
    }
  }

  /** Adds a face from a photo. */
  public void add(FaceCrop crop) {
    add(crop, spaceSupplier.get().extractor().extract(crop));
  }

  synchronized void add(FaceCrop crop, float[] embedding) {
    FeatureSpace space = spaceSupplier.get();
    var added = new Sample(++lastId, crop, embedding, space.createTemplate(embedding));
    var candidates = new ArrayList<>(clusters.values().stream().map(Cluster::samples).toList());
    candidates.add(List.of(added));
    List<Sample> members =
        FaceClusterer.cluster(
                candidates,
                samples -> space.computeCentroid(samples.stream().map(Sample::template).toList()),
                space.thresholds().match())
            .stream()
            .map(group -> group.stream().flatMap(List::stream).toList())
            .filter(samples -> samples.getLast().clusterId == added.clusterId)
            .findFirst()
            .orElseThrow();
    long id = members.getFirst().clusterId;
    var kept = new ArrayList<Sample>();
    for (Sample sample : members) {
      clusters.remove(sample.clusterId);
      if (kept.stream().noneMatch(other -> other.template.isNearDuplicateOf(sample.template))) {
        kept.add(new Sample(id, sample.crop, sample.embedding, sample.template));
      }
    }
    clusters.put(
        id,
        new Cluster(
            List.copyOf(
                kept.subList(Math.max(0, kept.size() - MAX_FACES_PER_CLUSTER), kept.size())),
            Instant.now()));
    if (clusters.size() > MAX_CLUSTERS) {
      clusters.pollFirstEntry();
    }
  }

  /** The clusters as {@code recogniser} names them, the most recently seen first. */
  public List<IdentifiedCluster> identifyClusters(Recogniser recogniser) {
    List<Cluster> snapshot;
    synchronized (this) {
      snapshot = List.copyOf(clusters.sequencedValues().reversed());
    }
    return snapshot.stream().map(cluster -> identify(cluster, recogniser)).toList();
  }

  private static IdentifiedCluster identify(Cluster cluster, Recogniser recogniser) {
    Decision best =
        cluster.samples.stream()
            .map(sample -> recogniser.classify(sample.crop, sample.embedding).decision())
            .max(Comparator.comparingDouble(Decision::score))
            .orElseThrow();
    return new IdentifiedCluster(
        cluster.samples.getFirst().clusterId,
        cluster.samples.stream().map(Sample::crop).toList(),
        best.identity(),
        cluster.lastSeen);
  }

  public synchronized void remove(long clusterId) {
    clusters.remove(clusterId);
  }

  public synchronized void clear() {
    clusters.clear();
  }
}
