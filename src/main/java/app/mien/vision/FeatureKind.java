package app.mien.vision;

import java.util.Locale;

/** The network's input features. */
public enum FeatureKind {
  /** See {@link MobileFaceNet}. Works across light, pose and years. */
  EMBEDDING,
  /** See {@link PixelExtractor}. Needs one camera and a steady pose. */
  PIXELS;

  /** The name that users type. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
