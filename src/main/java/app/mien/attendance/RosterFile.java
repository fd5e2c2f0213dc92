package app.mien.attendance;

import app.mien.error.MienException;
import app.mien.gallery.MemberDetails;
import app.mien.tables.CsvRowReader;
import app.mien.tables.Row;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The rows of a roster in CSV.
 *
 * @param hasGroups false if there is no group column, so that stored groups must stay
 * @param notes sentences for the user about columns that were not used
 */
record RosterFile(Path path, List<Entry> entries, boolean hasGroups, List<String> notes) {
  private static final int MAX_MEMBERS = 100_000;
  private static final int MAX_HEADER_LINE = 50;
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');

  /** The two ways to make a spreadsheet keep 007 as text, and a whole number stored as a float. */
  private static final Pattern WRAPPED_TEXT = Pattern.compile("=\"(.*)\"|'(\\d+)|(\\d+)\\.0");

  /** What a spreadsheet leaves in place of a value: an error, or a number that it has rounded. */
  private static final Pattern LOST_VALUE =
      Pattern.compile("#N/A|#[A-Z/0]+[!?]|\\d([.,]\\d+)?E\\+\\d+");

  /** A row of totals, or a cell of punctuation, is no member. */
  private static final Pattern VALID_NAME =
      Pattern.compile("(?i)(?!(grand )?totals?\\W*\\d*$).*[\\p{L}\\p{N}\\p{So}].*");

  /** One member, and the line of the file that states them. */
  record Entry(long line, MemberDetails details) {}

  /** A column, with the keys of its accepted titles in order of preference. */
  private enum Column {
    ID(
        "id memberid membernumber memberno membershipnumber studentid studentnumber employeeid employeenumber staffid"),
    NAME("name fullname membername studentname employeename"),
    FIRST_NAME("firstname givenname forename"),
    LAST_NAME("lastname familyname surname"),
    GROUP("group class team department");

    private final String titles;

    Column(String titles) {
      this.titles = titles;
    }
  }

  private record Header(CsvRowReader reader, Row row, Map<Column, Integer> indexes) {
    static Header of(CsvRowReader reader, Row row) {
      List<String> keys = row.cells().stream().map(NameTokens::toKey).toList();
      var indexes = new EnumMap<Column, Integer>(Column.class);
      for (Column column : Column.values()) {
        Arrays.stream(column.titles.split(" "))
            .filter(keys::contains)
            .findFirst()
            .ifPresent(title -> indexes.put(column, keys.indexOf(title)));
      }
      if (indexes.keySet().containsAll(Set.of(Column.NAME, Column.FIRST_NAME, Column.LAST_NAME))) {
        indexes.keySet().removeAll(Set.of(Column.FIRST_NAME, Column.LAST_NAME));
      }
      return new Header(reader, row, indexes);
    }

    boolean hasName() {
      return !Set.of(Column.ID, Column.GROUP).containsAll(indexes.keySet());
    }

    String readCell(Row data, Column column) {
      Integer index = indexes.get(column);
      if (index == null) {
        return "";
      }
      String text =
          data.cell(index).replaceAll("[\\u200b\\ufeff]", "").replaceAll("[\\h\\v]+", " ").strip();
      if (LOST_VALUE.matcher(text).matches()) {
        throw new MienException(
            "A spreadsheet has replaced a value with "
                + text
                + ". Format that column as text, and enter it again.");
      }
      Matcher wrapped = WRAPPED_TEXT.matcher(text);
      return wrapped.matches() ? wrapped.replaceFirst("$1$2$3") : text;
    }
  }

  static RosterFile read(Path path) {
    Header header = findHeader(path);
    var entries = new ArrayList<Entry>();
    header.reader.scan(row -> {
      if (row.line() > header.row.line() && !row.cells().equals(header.row.cells())) {
        try {
          parseRow(header, row).ifPresent(details -> entries.add(new Entry(row.line(), details)));
        } catch (MienException e) {
          throw createError(path, row.line(), e.getMessage());
        }
      }
      if (entries.size() > MAX_MEMBERS) {
        throw createError(
            path, row.line(), "The roster is over the limit of " + MAX_MEMBERS + " members.");
      }
      return true;
    });
    if (entries.isEmpty()) {
      throw new MienException(path + " has no members below its header.");
    }
    return new RosterFile(
        path,
        removeDuplicates(path, entries),
        header.indexes.containsKey(Column.GROUP),
        describeUnusedColumns(header));
  }

  /** The header is the row, split by any separator, that has the most known titles. */
  private static Header findHeader(Path path) {
    var candidates = new ArrayList<Header>();
    MienException parseError = null;
    for (char separator : SEPARATORS) {
      var reader = new CsvRowReader(path, separator);
      try {
        reader.scan(row -> candidates.add(Header.of(reader, row)) && row.line() < MAX_HEADER_LINE);
      } catch (MienException e) {
        // With the right separator, the error recurs when the rows are read.
        parseError = e;
      }
    }
    if (candidates.isEmpty() && parseError != null) {
      throw parseError;
    }
    return candidates.stream()
        .filter(Header::hasName)
        .max(Comparator.comparingInt(header -> header.indexes.size()))
        .orElseThrow(() ->
            new MienException(
                path
                    + " has no column titled \"name\". A roster is a CSV file with a header such as"
                    + " id,name,group. Save a workbook as \"CSV UTF-8\" first."));
  }

  private static Optional<MemberDetails> parseRow(Header header, Row row) {
    String name =
        Stream.of(Column.FIRST_NAME, Column.NAME, Column.LAST_NAME)
            .map(column -> header.readCell(row, column))
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" "));
    String memberId = header.readCell(row, Column.ID);
    String group = header.readCell(row, Column.GROUP);
    if ((name + memberId + group).isEmpty()) {
      return Optional.empty();
    }

    if (row.cells().size() > header.row.cells().size()) {
      throw new MienException(
          "The row has more cells than the header. Give each column a title, and quote a name that holds a comma.");
    }
    if (!VALID_NAME.matcher(name).matches()) {
      throw new MienException(
          name.isEmpty() ? "The row has no name." : "\"" + name + "\" is not a name.");
    }
    return Optional.of(new MemberDetails(name, memberId, group));
  }

  /** A repeated row with an id is one member. Without an id, it could also be two. */
  private static List<Entry> removeDuplicates(Path path, List<Entry> entries) {
    var unique = new LinkedHashMap<Object, Entry>();
    for (Entry entry : entries) {
      String memberId = entry.details.memberId();
      Entry earlier = unique.putIfAbsent(memberId == null ? entry.details : memberId, entry);
      if (earlier != null && memberId == null) {
        throw createError(
            path,
            entry.line,
            "\"%s\" is also on line %d. Give each an id, or delete one row."
                .formatted(entry.details.name(), earlier.line));
      }
      if (earlier != null && !earlier.details.equals(entry.details)) {
        throw createError(
            path,
            entry.line,
            "The id %s is also on line %d, with another name or group."
                .formatted(memberId, earlier.line));
      }
    }
    return List.copyOf(unique.values());
  }

  /** An unknown title is worth a note only if it may be the id or group that is missing. */
  private static List<String> describeUnusedColumns(Header header) {
    var unused = new ArrayList<>(header.row.cells());
    header.indexes.values().forEach(index -> unused.set(index, ""));
    unused.removeIf(String::isEmpty);
    return unused.isEmpty() || header.indexes.keySet().containsAll(Set.of(Column.ID, Column.GROUP))
        ? List.of()
        : List.of(
            "Columns that were ignored: "
                + String.join(", ", unused)
                + ". Mien reads id, name and group.");
  }

  static MienException createError(Path path, long line, String problem) {
    return new MienException(
        "%s, line %d: %s Nothing was imported.".formatted(path, line, problem));
  }
}
