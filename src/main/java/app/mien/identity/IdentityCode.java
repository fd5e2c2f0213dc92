package app.mien.identity;

/**
 * One bit for each person, in the order of enrolment. All zeros is Unknown.
 *
 * @param bit the one bit that is set, counted from the left and from 0; -1 for none
 */
public record IdentityCode(int bit, int length) {
  public static IdentityCode unknown(int length) {
    return new IdentityCode(-1, length);
  }

  /** Whether the code is short enough to be written out. */
  public boolean isShort() {
    return length <= 64;
  }

  /** The digits of a short code; for a long one, which bit is set. */
  public String brief() {
    return isShort() ? toString() : bit < 0 ? "no bit" : "bit " + (bit + 1);
  }

  /** The code as digits, such as {@code 1000}. */
  @Override
  public String toString() {
    return bit < 0 ? "0".repeat(length) : "0".repeat(bit) + "1" + "0".repeat(length - bit - 1);
  }
}
