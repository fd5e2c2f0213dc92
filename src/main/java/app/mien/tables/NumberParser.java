package app.mien.tables;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How one table spells its numbers. The first that can be read in only one way, such as 0,5 or
 * 1,234.5, settles whether the decimal mark is a point or a comma for all of them.
 */
final class NumberParser {
  private static final Pattern WITH_POINT = detectSpelling("\\.", ",");
  private static final Pattern WITH_COMMA = detectSpelling(",", "\\.");

  private enum DecimalSeparator {
    OPEN,
    POINT,
    COMMA
  }

  private final boolean commaIsLikely;
  private DecimalSeparator annotation = DecimalSeparator.OPEN;

  /** With {@code commaIsLikely}, 1,234 is a fraction unless another number says otherwise. */
  NumberParser(boolean commaIsLikely) {
    this.commaIsLikely = commaIsLikely;
  }

  private static Pattern detectSpelling(String annotation, String grouping) {
    return Pattern.compile(
        "(?<sign>[-+−]?)(?:\\p{Sc}\\h?)?(?=%1$s?\\d)(?<whole>[1-9]\\d{0,2}(?:[%2$s\\h'’]\\d{3}){1,9}|\\d*+)"
                .formatted(annotation, grouping)
            + "(?:%s(?<fraction>\\d*+))?(?<exponent>[eE][-+]?\\d++)?".formatted(annotation)
            + "(?:\\h?(?:(?<percent>%)|\\p{Sc}))?");
  }

  /** Whether a cell is a number in either spelling. */
  static boolean isNumber(String cell) {
    return !Double.isNaN(parsePlain(cell))
        || WITH_POINT.matcher(cell).matches()
        || WITH_COMMA.matcher(cell).matches();
  }

  /** The value, or NaN for text and for a number that does not fit the table's decimal mark. */
  double read(String cell) {
    double plain = parsePlain(cell);
    if (!Double.isNaN(plain) && (annotation == DecimalSeparator.POINT || cell.indexOf('.') < 0)) {
      return plain;
    }
    if (annotation != DecimalSeparator.OPEN) {
      return parseSpelled(cell, annotation == DecimalSeparator.POINT ? WITH_POINT : WITH_COMMA);
    }
    double point = parseSpelled(cell, WITH_POINT);
    double comma = parseSpelled(cell, WITH_COMMA);
    if (Double.isNaN(point) != Double.isNaN(comma)) {
      annotation = Double.isNaN(comma) ? DecimalSeparator.POINT : DecimalSeparator.COMMA;
      return Double.isNaN(comma) ? point : comma;
    }
    return cell.indexOf(',') < 0 ? point : commaIsLikely ? comma : Double.NaN;
  }

  /** Why {@link #read} gave NaN. */
  String describeError(String cell) {
    if (!isNumber(cell)) {
      return "is not a number";
    }
    return annotation == DecimalSeparator.OPEN
        ? "could be thousands or a fraction. Save the table without thousands separators, and with"
            + " decimal points"
        : "does not fit the decimal "
            + (annotation == DecimalSeparator.POINT ? "point" : "comma")
            + " of other cells";
  }

  /**
   * A sign, up to 15 digits and a point, as nearly all cells are; otherwise NaN. The digits and the
   * power of ten are both exact in a double, so their quotient is correctly rounded.
   */
  private static double parsePlain(String cell) {
    boolean negative = cell.startsWith("-");
    long value = 0;
    long power = 1;
    int digits = 0;
    boolean fraction = false;
    for (int at = negative ? 1 : 0; at < cell.length(); at++) {
      char c = cell.charAt(at);
      if (c >= '0' && c <= '9' && ++digits <= 15) {
        value = value * 10 + (c - '0');
        power *= fraction ? 10 : 1;
      } else if (c == '.' && !fraction) {
        fraction = true;
      } else {
        return Double.NaN;
      }
    }
    return digits == 0 ? Double.NaN : (double) (negative ? -value : value) / power;
  }

  private static double parseSpelled(String cell, Pattern spelling) {
    Matcher parts = spelling.matcher(cell);
    if (!parts.matches()) {
      return Double.NaN;
    }
    var text = new StringBuilder(parts.group("sign").replace('−', '-'));
    parts.group("whole").chars().filter(Character::isDigit).forEach(text::appendCodePoint);
    text.append('.').append(Objects.toString(parts.group("fraction"), ""));
    text.append(Objects.toString(parts.group("exponent"), ""));
    return Double.parseDouble(text.toString()) / (parts.group("percent") == null ? 1 : 100);
  }
}
