package app.mien.identity;

import java.util.Optional;

/** The network's answer for one face. */
public sealed interface Identity {
  String UNKNOWN_LABEL = "Unknown";

  IdentityCode code();

  /**
   * From 0 to 1, and above 0.5 only for a known face. It is the strongest output, or less if the
   * second strongest is close.
   */
  double confidence();

  /** The strongest output's person, even for an unknown face. Empty if nobody is enrolled. */
  Optional<String> closest();

  /** The name; empty for Unknown. */
  default Optional<String> knownName() {
    return this instanceof Known known ? Optional.of(known.name()) : Optional.empty();
  }

  /** The name, or {@code Unknown}. */
  default String label() {
    return knownName().orElse(UNKNOWN_LABEL);
  }

  /** The confidence in whole per cent. It is never rounded up to certainty. */
  default int percent() {
    return Math.min(99, (int) (100 * confidence()));
  }

  /** An enrolled person. */
  record Known(String name, IdentityCode code, double confidence) implements Identity {
    @Override
    public Optional<String> closest() {
      return Optional.of(name);
    }
  }

  /** Nobody who is enrolled. */
  record Unknown(Optional<String> closest, IdentityCode code, double confidence)
      implements Identity {}
}
