package app.mien.report;

import app.mien.error.MienException;
import app.mien.platform.OutputFile;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Streams an Office Open XML workbook (ECMA-376). Cells are typed, so an id such as 007 stays text
 * and no text runs as a formula. Each worksheet has a frozen, bold header row.
 */
final class XlsxWriter implements Closeable {
  /** A spreadsheet that saves the workbook renames its parts, so an edited one is not replaced. */
  static final OutputFile.Kind OUTPUT_KIND =
      OutputFile.Kind.matching("a workbook from Mien", true, "PK.*xl/worksheets/mien\\d\\.xml");

  private static final int MAX_ROWS = 1_048_576;
  private static final LocalDate DAY_ZERO = LocalDate.of(1899, 12, 30);
  private static final String OPEN_XML = "http://schemas.openxmlformats.org/";
  private static final String MAIN_NAMESPACE = "xmlns='" + OPEN_XML + "spreadsheetml/2006/main'";
  private static final String RELATIONSHIP_TYPES = OPEN_XML + "officeDocument/2006/relationships";
  private static final String CONTENT_TYPE =
      "application/vnd.openxmlformats-officedocument.spreadsheetml.";

  /** The cell formats are, by index: general, header, date, time and text. */
  private static final String STYLES =
      """
      <styleSheet %s><numFmts><numFmt numFmtId='164' formatCode='yyyy\\-mm\\-dd'/>\
      <numFmt numFmtId='165' formatCode='hh:mm'/></numFmts>\
      <fonts><font><sz val='11'/><name val='Calibri'/></font>\
      <font><b/><sz val='11'/><name val='Calibri'/></font></fonts>\
      <fills><fill><patternFill patternType='none'/></fill>\
      <fill><patternFill patternType='gray125'/></fill></fills><borders><border/></borders>\
      <cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf fontId='1' applyFont='1'/>\
      <xf numFmtId='164' applyNumberFormat='1' applyFont='1' applyAlignment='1'>\
      <alignment horizontal='left'/></xf><xf numFmtId='165' applyNumberFormat='1' applyFont='1'/>\
      <xf numFmtId='49' applyNumberFormat='1' applyFont='1'/></cellXfs></styleSheet>\
      """
          .formatted(MAIN_NAMESPACE);

  private final ZipOutputStream zip;
  private final Writer out;
  private final List<String> sheetNames;
  private int rowCount;

  XlsxWriter(OutputStream stream, List<String> sheetNames) {
    this.sheetNames = sheetNames;
    zip = new ZipOutputStream(stream);
    zip.setLevel(Deflater.BEST_SPEED);
    out = new BufferedWriter(new OutputStreamWriter(zip, StandardCharsets.UTF_8), 1 << 16);
    startPart("[Content_Types].xml");
    write("<Types xmlns='" + OPEN_XML + "package/2006/content-types'>");
    write(
        "<Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>");
    write(
        "<Override PartName='/xl/workbook.xml' ContentType='" + CONTENT_TYPE + "sheet.main+xml'/>");
    write("<Override PartName='/xl/styles.xml' ContentType='" + CONTENT_TYPE + "styles+xml'/>");
    writeForEachSheet(
        "<Override PartName='/xl/worksheets/mien%d.xml' ContentType='"
            + CONTENT_TYPE
            + "worksheet+xml'/>");
    write("</Types>");
    String relationships = "<Relationships xmlns='" + OPEN_XML + "package/2006/relationships'>";
    String relationship =
        "<Relationship Id='%s' Type='" + RELATIONSHIP_TYPES + "/%s' Target='%s'/>";
    startPart("_rels/.rels");
    write(
        relationships
            + relationship.formatted("workbook", "officeDocument", "xl/workbook.xml")
            + "</Relationships>");
    startPart("xl/_rels/workbook.xml.rels");
    write(relationships + relationship.formatted("styles", "styles", "styles.xml"));
    writeForEachSheet(relationship.formatted("sheet%1$d", "worksheet", "worksheets/mien%1$d.xml"));
    write("</Relationships>");
    startPart("xl/workbook.xml");
    write(
        "<workbook "
            + MAIN_NAMESPACE
            + " xmlns:r='"
            + RELATIONSHIP_TYPES
            + "'><bookViews><workbookView/></bookViews><sheets>");
    writeForEachSheet("<sheet name='%2$s' sheetId='%1$d' r:id='sheet%1$d'/>");
    write("</sheets></workbook>");
    startPart("xl/styles.xml");
    write(STYLES);
  }

  private void writeForEachSheet(String template) {
    for (int index = 0; index < sheetNames.size(); index++) {
      write(String.format(Locale.ROOT, template, index + 1, sheetNames.get(index)));
    }
  }

  /**
   * Writes the worksheet {@code name}, whose rows {@code body} adds with {@link #writeRow}.
   * Worksheets may be written in any order.
   *
   * @param columnWidth gives a column's width in characters, from its title
   */
  void writeSheet(
      String name, List<String> columns, ToIntFunction<String> columnWidth, Runnable body) {
    startPart("xl/worksheets/mien" + (sheetNames.indexOf(name) + 1) + ".xml");
    write("<worksheet " + MAIN_NAMESPACE + "><sheetViews><sheetView workbookViewId='0'>");
    write(
        "<pane ySplit='1' topLeftCell='A2' activePane='bottomLeft' state='frozen'/></sheetView></sheetViews><cols>");
    for (int index = 0; index < columns.size(); index++) {
      write(
          String.format(
              Locale.ROOT,
              "<col min='%1$d' max='%1$d' width='%2$d' customWidth='1'/>",
              index + 1,
              columnWidth.applyAsInt(columns.get(index))));
    }
    write("</cols><sheetData><row>");
    columns.forEach(title -> write(formatText(title, 1)));
    write("</row>");
    rowCount = 1;
    body.run();
    write("</sheetData></worksheet>");
  }

  void writeRow(List<@Nullable Object> cells) {
    if (++rowCount > MAX_ROWS) {
      throw new MienException(
          "A worksheet holds at most " + MAX_ROWS + " rows. Choose a shorter period, or CSV.");
    }
    write("<row>");
    for (Object cell : cells) {
      write(
          switch (cell) {
            case null -> "<c/>";
            case Number number -> "<c><v>" + number + "</v></c>";
            case Boolean flag -> flag ? formatText("yes", 4) : "<c/>";
            case LocalDate date ->
                "<c s='2'><v>" + ChronoUnit.DAYS.between(DAY_ZERO, date) + "</v></c>";
            case LocalTime time -> "<c s='3'><v>" + time.toSecondOfDay() / 86_400.0 + "</v></c>";
            default -> formatText(cell.toString(), 4);
          });
    }
    write("</row>");
  }

  private static String formatText(String text, int styleIndex) {
    String escaped =
        text.chars().allMatch(c -> c == ' ' || Character.isLetterOrDigit(c))
            ? text
            : XmlEscaper.escape(text);
    return "<c s='" + styleIndex + "' t='inlineStr'><is><t>" + escaped + "</t></is></c>";
  }

  private void startPart(String path) {
    try {
      out.flush();
      zip.putNextEntry(new ZipEntry(path));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    write("<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n");
  }

  private void write(String xml) {
    try {
      out.write(xml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
