package app.mien.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.error.MienException;
import app.mien.network.Layer;
import app.mien.network.Network;
import app.mien.tables.Column.Categorical;
import app.mien.tables.Column.Numeric;
import app.mien.tables.Prediction.PredictedClass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkFileTest {
  private static final Path EXAMPLE = Path.of("src/examples/worked-example.json");
  private static final List<String> NAMES = List.of("", "A", "é \"B\"\n", "한", "=1");
  private static final List<String> PIECES =
      List.of(
          "",
          "{",
          "}",
          "[",
          "]",
          ",",
          ":",
          "\"",
          "-",
          "0",
          "null",
          "true",
          "[]",
          "{}",
          "1e99",
          "1e999",
          "99999999999",
          "\\u",
          "\0",
          "/*",
          "\"from\": 3,",
          "\"classes\": [],");

  private final SplittableRandom random = new SplittableRandom(1);

  private static TableNetwork read(String json) {
    return NetworkFile.parse("n.json", json.getBytes(UTF_8));
  }

  private <T> T pickRandom(List<T> list) {
    return list.get(random.nextInt(list.size()));
  }

  private Numeric createRandomColumn() {
    return random.nextBoolean()
        ? Numeric.unscaled("")
        : new Numeric(
            pickRandom(NAMES), random.nextGaussian(), Math.exp(random.nextGaussian(0, 9)));
  }

  private TableNetwork createRandomNetwork() {
    int inputs = random.nextInt(1, 5);
    var parts = new ArrayList<Network>();
    var targets = new ArrayList<Column>();
    for (int n = random.nextInt(3); n >= 0; n--) {
      List<String> classes = NAMES.subList(0, random.nextInt(1, NAMES.size() + 1));
      targets.add(
          random.nextBoolean()
              ? createRandomColumn()
              : new Categorical(pickRandom(NAMES), classes));
      parts.add(
          Network.createRandom(
              inputs, random.nextInt(1, 4), targets.getLast().width(), random.nextLong()));
    }
    return new TableNetwork(
        Network.concatenate(parts),
        Stream.generate(this::createRandomColumn).limit(inputs).toList(),
        targets);
  }

  @Test
  void anyNetworkComesBackExactly() {
    for (int n = 0; n < 300; n++) {
      TableNetwork model = createRandomNetwork();
      assertThat(NetworkFile.parse("n.json", NetworkFile.toJson(model))).isEqualTo(model);
    }
  }

  @Test
  void aDamagedFileGivesAWorkingNetworkOrAClearError() {
    int refused = 0;
    for (int n = 0; n < 10_000; n++) {
      var text = new StringBuilder(new String(NetworkFile.toJson(createRandomNetwork()), UTF_8));
      int at = random.nextInt(text.length());
      text.replace(at, at + pickRandom(List.of(0, 0, 1, 1, 3, 12, 60, 9999)), pickRandom(PIECES));
      try {
        Network network = read(text.toString()).network();
        for (float output : network.predict(new float[network.getInputCount()])) {
          assertThat(output).as("%s", text).isBetween(0f, 1f);
        }
      } catch (MienException e) {
        assertThat(e.getMessage()).startsWith("n.json").doesNotContain("Feature", "Exception");
        refused++;
      }
    }
    assertThat(refused).isBetween(5000, 9900);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "version": 1   | "version": 3        | needs a newer Mien
          "version": 1,  |                     | it needs "version": 1
          mien-network   | other               | format must be "mien-network"
          "bias": -6     | "bais": -6          | line 6: hidden/1/bias is missing
          "bias": -6     | "bias": -6, "x": 1  | hidden/1/x is not a known key
          "bias": -6,    |                     | line 6: hidden/1/bias is missing
          [6, 5]         | [6]                 | hidden/1 has weights for 1 values
          [2, 4]         | [2, 4, 1]           | output/0 has weights for 3 values
          [2, 4]         | [2, 4], "from": 1   | but the layer below has 2
          [2, 4]         | [2, "four"]         | line 9: output/0/weights/1 is missing, or has the wrong type
          [2, 4]         | [2, 4], "from": -1   | output/0: "from" must be
          [2, 4]         | [2, 1e40]           | is too large
          [2, 4]         | [2 4]               | line 9: this is not valid JSON
          """)
  void aMistakeIsNamed(String right, String wrong, String message) throws IOException {
    String text = Files.readString(EXAMPLE).replace(right, wrong == null ? "" : wrong);

    assertThatThrownBy(() -> read(text))
        .isInstanceOf(MienException.class)
        .hasMessageContaining(message);
  }

  @Test
  void commentsSpareCommasAndAByteOrderMarkAreFine() throws IOException {
    String text = Files.readString(EXAMPLE).replace("[2, 4]", "[2, 4,] // to the output\n");

    assertThat(read("\ufeff" + text)).isEqualTo(NetworkFile.read(EXAMPLE));
  }

  @Test
  void aGallerysNetworkKeepsItsWiringAndNamesAndAllZerosIsNobody(@TempDir Path directory)
      throws IOException {
    Network gallery =
        Network.concatenate(
            IntStream.range(0, 2).mapToObj(NetworkFileTest::createDetector).toList());
    Path file = directory.resolve("gallery.json");

    Files.write(file, new LabelledNetwork(gallery, List.of("A", "B")).toJson());

    TableNetwork model = NetworkFile.read(file);
    var choices = new ArrayList<PredictedClass>();
    model.predict(
        Table.read(Files.writeString(directory.resolve("t.csv"), "1,0\n0,1\n0,0\n")),
        answer -> choices.addAll(answer.choices()));
    assertThat(model.network()).isEqualTo(gallery);
    assertThat(choices)
        .containsExactly(
            new PredictedClass("A", "10"),
            new PredictedClass("B", "01"),
            new PredictedClass(null, "00"));
  }

  /** Its one output is on when that input is. */
  private static Network createDetector(int input) {
    float[] weights = new float[2];
    weights[input] = 8;
    return new Network(
        new Layer(new float[][] {weights}, new float[] {-4}),
        new Layer(new float[][] {{14}}, new float[] {-7}));
  }
}
