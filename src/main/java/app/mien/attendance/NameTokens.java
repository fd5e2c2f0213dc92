package app.mien.attendance;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Splits names and file names into words, so that "Jane Doe" equals "jane_doe" and "JaneDoe". */
public final class NameTokens {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}]+|\\p{N}+");
  private static final Pattern CAMEL_CASE_BOUNDARY = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}+");

  private NameTokens() {}

  /** The words and numbers in {@code text}, in lower case. */
  static List<String> split(String text) {
    String spaced =
        CAMEL_CASE_BOUNDARY
            .matcher(Normalizer.normalize(text, Normalizer.Form.NFC))
            .replaceAll(" ");
    return WORD.matcher(spaced.toLowerCase(Locale.ROOT)).results().map(MatchResult::group).toList();
  }

  /** The words and numbers in {@code text}, in lower case and without accents. */
  public static List<String> splitWithoutAccents(String text) {
    return split(ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFD)).replaceAll(""));
  }

  /** A key that ignores letter case, spaces and punctuation. */
  static String toKey(String text) {
    return String.join("", split(text));
  }

  /** Spreadsheets drop the leading zeros of an id that looks like a number. */
  static String stripLeadingZeros(String memberId) {
    return memberId.replaceFirst("^0+(?=\\d+$)", "");
  }
}
