package app.mien.tables;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.error.MienException;
import app.mien.network.NetworkChoices;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
  private static final List<List<Double>> VALUES =
      List.of(List.of(1.125, -2.0), List.of(0.5, 1200.25));

  @TempDir Path directory;

  private Path writeFile(String text, Charset charset) throws IOException {
    return Files.writeString(directory.resolve("t.csv"), text, charset);
  }

  private Table readTable(String text) throws IOException {
    return Table.read(writeFile(text, UTF_8));
  }

  private static List<List<Double>> readValues(Table table) {
    var rows = new ArrayList<List<Double>>();
    table.forEachRow(row ->
        rows.add(
            IntStream.range(0, table.getColumnCount())
                .mapToObj(c -> table.getNumber(row, c))
                .toList()));
    return rows;
  }

  private static Column readTarget(Table table, boolean classes) {
    return TableTrainer.createNetwork(table, 1, classes, NetworkChoices.NONE).targets().getFirst();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-,-", "cm,kg", "(metres),(kilograms)", "cm,"})
  void unitsRowBelowTheHeaderKeepsTheColumnNames(String units) throws IOException {
    Table table = readTable("height,weight\n" + units + "\n1.125,-2\n0.5,1200.25\n");

    assertThat(List.of(table.getName(0), table.getName(1))).containsExactly("height", "weight");
    assertThat(readValues(table)).isEqualTo(VALUES);
  }

  private void assertRefused(String text, String... words) {
    assertThatThrownBy(() -> readValues(readTable(text)))
        .isInstanceOf(MienException.class)
        .hasMessageContainingAll(words);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x,y\n1.125,-2\n0.5,1200.25\n",
        "1.125,-2\r\n0.5,1200.25",
        "\ufeff1.125,-2\r0.5,1200.25",
        "x;y\n1,125;-2\n0,5;1200,25\n",
        "x;y\n1,125;-2\n0,5;1.200,25\n",
        "x;y\n1.125;-2\n0.5;1200.25\n",
        "x\ty\n1,125\t-2\n0,5\t1\u202f200,25\n",
        "x,y\n\"1,125\",-2\n\"0,5\",\"1200,25\"\n",
        "x, y\n 1.125 , −2\n.5, \"1,200.25\"\n",
        "  1.125   -2\n  5e-1   1.20025E+3\n",
        "x,y\n1.125,-$2\n50%,1200.25 €\n",
        "sep=;\nx;y\n1,125;-2\n0,5;1200,25\n",
        "Results of run 7\n\nx,y\n1.125,-2\n,\n\n0.5,1200.25\n,\n",
        "Results,\n1.125,-2\n0.5,1200.25\n",
        "Exported,2026\nx,y\n1.125,-2\n0.5,1200.25\n",
        ",x,y,\n,1.125,-2,\n,0.5,1200.25,\n",
        ",x,y\n0,1.125,-2\n1,0.5,1200.25\n"
      })
  void aTableGivesTheSameNumbersHoweverItWasSaved(String text) throws IOException {
    assertThat(readValues(readTable(text))).isEqualTo(VALUES);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.5\n5", "x,\n0.5,\n5,\n", "x;\n0,5;\n5;\n", "Title\nx1\n0.5\n5"})
  void aSingleColumnIsReadToo(String text) throws IOException {
    assertThat(readValues(readTable(text))).containsExactly(List.of(0.5), List.of(5.0));
  }

  @Test
  void readsExcelsUnicodeText() throws IOException {
    assertThat(readValues(Table.read(writeFile("x\ty\n1.125\t-2\n0.5\t1200.25\n", UTF_16))))
        .isEqualTo(VALUES);
  }

  @Test
  void aHeaderOfNumbersIsSkippedWhenTheUserSaysSo() throws IOException {
    assertThat(readValues(new Table(writeFile("0,1\n1.125,-2\n0.5,1200.25\n", UTF_8), null, true)))
        .isEqualTo(VALUES);
  }

  @Test
  void numbersAreReadAsJavaReadsThem() {
    var random = new SplittableRandom(1);
    for (int n = 0; n < 5000; n++) {
      long digits = random.nextLong() >> random.nextInt(64);
      String cell = BigDecimal.valueOf(digits, random.nextInt(20)).toPlainString();
      assertThat(new NumberParser(false).read(cell)).as(cell).isEqualTo(Double.parseDouble(cell));
    }
  }

  @Test
  void aBadCellIsNamedWithItsRowAndColumn() {
    assertRefused("Title\n\nx,y\n1,2\n3,4O\n", "row 5, column 2 (y)", "\"4O\" is not a number");
    assertRefused("l,2\n3,4\n", "row 1, column 1", "\"l\"");
    assertRefused("1,2\n3\n5,6\n", "row 2, column 2", "empty");
    assertRefused("1,2\n3,4,note\n5,6\n", "row 2, column 3", "\"note\"");
    assertRefused("x\nn/a\n3\n", "row 2, column 1 (x)");
    assertRefused("1,2\n3,NaN\n", "row 2, column 2");
    assertRefused("1,2\n3,1e999\n", "row 2, column 2", "too large");
  }

  @Test
  void aNumberThatCouldMeanTwoThingsIsNotGuessed() {
    assertRefused("x\ty\n1\t1,200\n2\t3,400\n", "row 2, column 2", "thousands or a fraction");
    assertRefused("x;y\n0,5;1\n0.25;2\n", "row 3, column 1", "decimal comma");
  }

  @Test
  void aFileThatIsNoTableIsRefused() {
    assertRefused("", "no rows of numbers");
    assertRefused("x,y\n", "no rows of numbers");
    assertRefused("PK\3\4\0\0\n1,2", "not a CSV table");
    assertRefused("1,2\n3,4\n5,\"6\n7,8\n", "not a CSV table", "line 3");
    assertRefused("1,".repeat(20_000) + "1\n", "16384");
  }

  @Test
  void classesKeepTheOrderInWhichTheyAppearAndOneSpelling() throws IOException {
    assertThat(readTarget(readTable("1,Tea\n2,Café\n3, Tea\n4,Cafe\u0301\n5,7\n"), false))
        .isEqualTo(new Column.Categorical("", List.of("Tea", "Café", "7")));
  }

  @Test
  void numbersAreClassesOnlyOnRequest() throws IOException {
    Table table = readTable("x,digit\n1,7\n2,3\n3,x\n");

    assertThatThrownBy(() -> readTarget(table, false))
        .hasMessageContainingAll("row 4", "--classes");
    assertThat(readTarget(table, true))
        .isEqualTo(new Column.Categorical("digit", List.of("7", "3", "x")));
  }

  @Test
  void aClassNameInAnotherEncodingIsRefusedNotGarbled() throws IOException {
    assertThatThrownBy(() -> Table.read(writeFile("1,Tea\n2,Café\n", ISO_8859_1)))
        .hasMessageContaining("Save it as CSV UTF-8");
  }
}
