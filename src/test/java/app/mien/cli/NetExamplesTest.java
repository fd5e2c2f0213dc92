package app.mien.cli;

import static app.mien.cli.NetCommandRunner.getExample;
import static app.mien.cli.NetCommandRunner.runNet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import app.mien.network.Trainer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** The examples of docs/network.md, each with every trainer's default settings. */
class NetExamplesTest {
  @TempDir Path directory;

  private JsonNode train(String table, Trainer trainer, Object... options) {
    var args = new ArrayList<Object>(List.of("train", getExample(table), "--trainer", trainer));
    args.addAll(List.of("--save", directory.resolve("net.json"), "--json"));
    args.addAll(List.of(options));
    return runNet(args.toArray()).json().getFirst();
  }

  private List<JsonNode> predict(Path table) {
    return runNet("predict", directory.resolve("net.json"), table, "--json").json();
  }

  private static double getOutput(JsonNode answer, int index) {
    return answer.get("outputs").get(index).asDouble();
  }

  @Test
  void theWorkedExampleGivesItsOutput() {
    CommandResult run =
        runNet(
            "predict",
            getExample("worked-example.json"),
            getExample("worked-example.csv"),
            "--json");

    assertThat(run.out().strip()).isEqualTo("{\"outputs\":[0.511005]}");
  }

  @Test
  void theTraceOfTheWorkedExampleShowsItsOwnNumbers() {
    CommandResult run =
        runNet(
            "train",
            getExample("worked-example.csv"),
            "--from",
            getExample("worked-example.json"),
            "--trace");

    assertThat(run.out())
        .containsSubsequence(
            "Pattern 1: row 2",
            "net(z1) = 1 + 3 * 1 + 4 * 0 = 4",
            "z1 = g(4) = 0.9820",
            "z2 = g(0) = 0.5000",
            "y1 = g(0.044) = 0.5110",
            "(1 - 0.5110) = 0.1221",
            "* 2) = 0.004316",
            "2.000000 ->  2.059996",
            "3.000000 ->  3.002158",
            "e = 0.1196",
            "Pattern 3",
            "with online")
        .doesNotContain("Pattern 4", "scaled");
  }

  @ParameterizedTest
  @EnumSource
  void xor(Trainer trainer) {
    train("xor.csv", trainer);

    assertThat(predict(getExample("xor.csv")))
        .extracting(answer -> Math.round(getOutput(answer, 0)))
        .containsExactly(0L, 1L, 1L, 0L);
  }

  @ParameterizedTest
  @EnumSource
  void charactersAreKnownThroughNoiseThatWasNotTrainedOn(Trainer trainer) throws IOException {
    train("characters.csv", trainer);
    Path a = Files.writeString(directory.resolve("a.csv"), "1,0,1,0,1,0,1,0,0,1,0,0,1,0,0,0");
    List<String> noisy = Files.readAllLines(getExample("characters-noisy.csv")).subList(1, 21);

    assertThat(predict(a).getFirst().toString()).endsWith("\"name\":\"A\",\"code\":\"1000\"}");
    assertThat(noisy).doesNotContainAnyElementsOf(Files.readAllLines(getExample("characters.csv")));
    assertThat(predict(getExample("characters-noisy.csv")))
        .extracting(answer -> answer.get("name").asString())
        .isEqualTo(noisy.stream().map(row -> row.substring(32)).toList());
  }

  @ParameterizedTest
  @EnumSource
  void eightPatternsPassThroughThreeHiddenUnits(Trainer trainer) {
    JsonNode summary = train("compressor.csv", trainer, "--outputs", 8, "--hidden", 3);

    assertThat(summary.get("shape").asString()).isEqualTo("8-3-8");
    List<JsonNode> answers = predict(getExample("compressor.csv"));
    for (int p = 0; p < 8; p++) {
      for (int i = 0; i < 8; i++) {
        assertThat(getOutput(answers.get(p), i)).isCloseTo(p == i ? 1 : 0, within(0.1));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSineIsFittedBetweenItsPoints(Trainer trainer) throws IOException {
    train("sine.csv", trainer);

    List<JsonNode> answers = predict(Files.writeString(directory.resolve("x.csv"), "1\n2.5\n4\n"));
    for (int n = 0; n < 3; n++) {
      assertThat(getOutput(answers.get(n), 0)).isCloseTo(Math.sin(1 + 1.5 * n), within(0.02));
    }
  }

  @Test
  void lmFitsTheSineToOneMillionthForNineSeedsOfTen() {
    assertThat(
            IntStream.rangeClosed(1, 10).mapToObj(n -> train("sine.csv", Trainer.LM, "--seed", n)))
        .allMatch(summary -> summary.get("shape").asString().equals("1-10-1"))
        .filteredOn(summary -> summary.get("meanSquaredError").asDouble() <= 1e-6)
        .hasSizeGreaterThanOrEqualTo(9);
  }

  @ParameterizedTest
  @EnumSource
  void laterYearsOfASeriesAreForecast(Trainer trainer) throws IOException {
    train("series.csv", trainer);

    List<JsonNode> answers = predict(getExample("series-later.csv"));
    List<String> rows = Files.readAllLines(getExample("series-later.csv"));
    for (int n = 0; n < 20; n++) {
      double next = Double.parseDouble(rows.get(n + 1).split(",", -1)[2]);
      assertThat(getOutput(answers.get(n), 0)).isCloseTo(next, within(15.0));
    }
  }
}
