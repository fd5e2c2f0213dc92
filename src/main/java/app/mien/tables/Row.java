package app.mien.tables;

import java.util.List;

/**
 * One row of a table.
 *
 * @param line where it starts in the file, counted from 1
 * @param cells without the spaces around them, and without empty ones at the end
 */
public record Row(long line, List<String> cells) {
  public String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  int width() {
    return cells.size();
  }

  long countFilledCells() {
    return cells.stream().filter(cell -> !cell.isEmpty()).count();
  }

  boolean hasNumber() {
    return cells.stream().anyMatch(NumberParser::isNumber);
  }

  boolean startsWithNumber() {
    return cells.stream().filter(cell -> !cell.isEmpty()).limit(1).anyMatch(NumberParser::isNumber);
  }
}
