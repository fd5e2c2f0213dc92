package app.mien.server;

import app.mien.Mien;
import app.mien.gallery.Person;
import app.mien.recognition.Recogniser;
import app.mien.training.TrainingMonitor;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lets requests share trainings. A request must see the changes made before it arrived, but not
 * those made while it queued, so one training serves the whole queue.
 */
final class TrainingCoordinator {
  private final Mien mien;
  private final AtomicLong requestCount = new AtomicLong();
  private volatile @Nullable RecogniserSnapshot last;

  /**
   * @param withoutPhotos the subjects that the network has a bit for, but cannot name
   * @param requestCount how many requests had arrived when the gallery was read
   */
  record RecogniserSnapshot(Recogniser recogniser, Set<String> withoutPhotos, long requestCount) {}

  TrainingCoordinator(Mien mien) {
    this.mien = mien;
  }

  /** Call it when a request arrives, and ask it for the network as late as possible. */
  SnapshotRequest requestSnapshot() {
    return new SnapshotRequest();
  }

  /** A request's claim on a network that knows every change made before it arrived. */
  final class SnapshotRequest {
    private final long requestNumber = requestCount.incrementAndGet();

    /** The network, if an earlier request has loaded it. */
    Optional<RecogniserSnapshot> getIfReady() {
      return Optional.ofNullable(last).filter(snapshot -> snapshot.requestCount >= requestNumber);
    }

    /** The network, trained first if necessary. */
    RecogniserSnapshot get() {
      return getIfReady().orElseGet(() -> update(requestNumber));
    }
  }

  /** Makes a change between trainings, because one that is overtaken by a change starts again. */
  synchronized <T> T applyChange(Supplier<T> work) {
    return mien.write(work);
  }

  @SuppressWarnings("ReferenceEquality") // It is the same object until the gallery changes.
  private synchronized RecogniserSnapshot update(long requestNumber) {
    RecogniserSnapshot snapshot = last;
    if (snapshot == null || snapshot.requestCount < requestNumber) {
      long served = requestCount.get();
      if (!mien.training().isUpToDate()) {
        // Asking for the recogniser would load the outdated network first.
        mien.training().update(new TrainingMonitor());
      }
      Recogniser recogniser = mien.recogniser();
      Set<String> empty =
          snapshot != null && snapshot.recogniser == recogniser
              ? snapshot.withoutPhotos
              : findSubjectsWithoutPhotos();
      snapshot = new RecogniserSnapshot(recogniser, empty, served);
      last = snapshot;
    }
    return snapshot;
  }

  private Set<String> findSubjectsWithoutPhotos() {
    return mien.people().stream()
        .filter(person -> person.photos() == 0)
        .map(Person::name)
        .collect(Collectors.toUnmodifiableSet());
  }
}
