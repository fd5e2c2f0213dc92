package app.mien.identity;

import java.util.Locale;

/**
 * The trade-off between naming poor photos and naming strangers. docs/accuracy.md has the rates.
 */
public enum Strictness {
  LOOSE(-0.04f),
  NORMAL(0),
  STRICT(0.04f);

  private final float thresholdOffset;

  Strictness(float thresholdOffset) {
    this.thresholdOffset = thresholdOffset;
  }

  /** Added to {@link SimilarityThresholds#match}. */
  float getThresholdOffset() {
    return thresholdOffset;
  }

  /** The value of {@code --strictness}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
