package app.mien.training;

import app.mien.gallery.Gallery;
import app.mien.gallery.NetworkRepository;
import app.mien.identity.PersonNetwork;
import app.mien.identity.TrainingPlan;
import app.mien.recognition.TrainingOptions;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The network in a gallery, which is valid only if this release's training and embedder made it.
 */
record VersionedNetworkStore(Gallery gallery, String embedderVersion) {
  private static final String VERSION_KEY = "network.made-by";

  /** One person's network, with the fingerprint of what it was trained on. */
  record Entry(long fingerprint, PersonSummary summary, PersonNetwork network) {
    NetworkRepository.PersonWeights toRow(long personId) {
      var bytes = new ByteArrayOutputStream();
      bytes.writeBytes(network.toBytes());
      bytes.writeBytes(summary.toBytes());
      return new NetworkRepository.PersonWeights(personId, fingerprint, bytes.toByteArray());
    }

    static Entry fromRow(NetworkRepository.PersonWeights row) {
      ByteBuffer bytes = ByteBuffer.wrap(row.weights());
      PersonNetwork network = PersonNetwork.read(bytes);
      return new Entry(row.fingerprint(), PersonSummary.read(bytes), network);
    }
  }

  private String getVersion() {
    return "training-" + TrainingPlan.VERSION + " " + embedderVersion;
  }

  boolean isCurrentVersion() {
    return getVersion().equals(gallery.settings().getAll().get(VERSION_KEY));
  }

  /** The valid networks, by person id. */
  Map<Long, Entry> readAll() {
    return isCurrentVersion()
        ? gallery.networks().findAllWeights().stream()
            .collect(Collectors.toMap(NetworkRepository.PersonWeights::person, Entry::fromRow))
        : Map.of();
  }

  /**
   * Stores networks that were trained at {@code revision}. If the gallery has changed since,
   * someone may have been forgotten, so it stores nothing and returns false.
   *
   * @param replacesAll whether they are a whole network, whose {@code options} are to be remembered
   */
  boolean store(
      long revision,
      TrainingOptions options,
      List<NetworkRepository.PersonWeights> weights,
      boolean replacesAll) {
    return gallery.write(() -> {
      if (gallery.networks().getRevision().content() != revision) {
        return false;
      }
      if (replacesAll) {
        gallery.networks().deleteAllWeights();
        options.storeIn(gallery.settings());
        gallery.settings().put(VERSION_KEY, getVersion());
      }
      gallery.networks().store(weights);
      return true;
    });
  }
}
