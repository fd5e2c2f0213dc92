package app.mien.tracking;

import app.mien.identity.Classifier;
import app.mien.identity.Decision;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Assigns an identity to a track from its mean logits, with a hysteresis of {@link
 * #HYSTERESIS_LOGIT}.
 */
public final class TrackIdentityFilter {
  /** A score within this of 0 is uncertain: a few more observations could change the decision. */
  private static final float UNCERTAIN_LOGIT_MARGIN = 1;

  /** How far the score must pass 0 before a decision is reversed. */
  private static final float HYSTERESIS_LOGIT = 0.4f;

  private static final int MIN_OBSERVATIONS = 2;
  private static final int MIN_UNCERTAIN_OBSERVATIONS = 5;

  /** A face with clear observations far from any name is called Unknown after this delay. */
  private static final double MIN_UNKNOWN_DELAY_SECONDS = 0.6;

  private static final double DECISION_TIMEOUT_SECONDS = 2.5;

  private final ObservationBuffer observations;
  private final double startSeconds;
  private @Nullable Decision decision;
  private float score;
  private boolean stale = true;
  private boolean hysteresisActive;

  TrackIdentityFilter(ObservationBuffer observations, double startSeconds) {
    this.observations = observations;
    this.startSeconds = startSeconds;
  }

  public Optional<Decision> getDecision() {
    return Optional.ofNullable(decision);
  }

  public Optional<String> getName() {
    return getDecision().flatMap(Decision::getName);
  }

  boolean isDecided() {
    return decision != null;
  }

  public boolean isUncertain() {
    return Math.abs(score) < UNCERTAIN_LOGIT_MARGIN;
  }

  /** Whether the first observations are still being collected. */
  boolean isCollecting(double seconds) {
    return decision == null
        || (seconds - startSeconds < MIN_UNKNOWN_DELAY_SECONDS
            && observations.size() < MIN_UNCERTAIN_OBSERVATIONS);
  }

  /** Call it when an observation was added. */
  void invalidate() {
    stale = true;
  }

  /** Call it when the network has changed: the next decision applies without hysteresis. */
  void reset() {
    stale = true;
    hysteresisActive = false;
  }

  public void decide(Classifier classifier, double seconds) {
    if (!stale) {
      return;
    }
    Decision latest = classifier.decide(observations.computeMeanLogits());
    score = latest.score();
    if (decision == null
        ? hasEnoughEvidence(seconds)
        : !hysteresisActive || overrides(latest, decision)) {
      decision = latest;
      hysteresisActive = true;
    }
    stale = false;
  }

  private boolean hasEnoughEvidence(double seconds) {
    boolean timedOut =
        seconds - startSeconds >= DECISION_TIMEOUT_SECONDS
            && observations.size() >= MIN_OBSERVATIONS;
    if (score > 0) {
      return timedOut
          || observations.size() >= (isUncertain() ? MIN_UNCERTAIN_OBSERVATIONS : MIN_OBSERVATIONS);
    }
    return timedOut
        || (seconds - startSeconds >= MIN_UNKNOWN_DELAY_SECONDS
            && !isUncertain()
            && observations.countClear() >= MIN_UNCERTAIN_OBSERVATIONS
            && observations.getLatest().decision().score() < 0);
  }

  private static boolean overrides(Decision latest, Decision held) {
    boolean heldPersonLeads =
        held.getName().isEmpty() || latest.identity().closest().equals(held.getName());
    return latest.getName().equals(held.getName())
        || !heldPersonLeads
        || Math.abs(latest.score()) > HYSTERESIS_LOGIT;
  }
}
