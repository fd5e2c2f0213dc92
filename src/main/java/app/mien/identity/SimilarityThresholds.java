package app.mien.identity;

/**
 * Every threshold on {@link FaceTemplate#score}, for one feature extractor, in ascending order.
 *
 * @param crossPose reached by one person's frames in any pose, and by few other people's
 * @param plausible a face that scores below this against a person clearly shows someone else
 * @param match needed for a name, in a gallery of up to 100 people at normal strictness
 * @param duplicate two centroids above this are reported as one person, and not trained apart
 * @param certain not reached by different people, even at one camera
 * @param margin how far the best person's score must exceed the second best
 */
public record SimilarityThresholds(
    float crossPose, float plausible, float match, float duplicate, float certain, float margin) {
  /** A raw cosine, because the score of an image against itself varies with its impostor level. */
  static final float NEAR_DUPLICATE_COSINE = 0.95f;
}
