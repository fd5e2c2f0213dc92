package app.mien.cli;

import static app.mien.cli.NetCommandRunner.getExample;
import static app.mien.cli.NetCommandRunner.runNet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class NetCommandTest {
  @TempDir Path directory;
  private Path saved;

  @BeforeEach
  void nameTheNetworkFile() {
    saved = directory.resolve("net.json");
  }

  private Path writeTable(String text) throws IOException {
    return Files.writeString(directory.resolve("t.csv"), text);
  }

  private CommandResult train(Path table, Object... options) {
    var args = new ArrayList<Object>(List.of("train", table, "--save", saved));
    args.addAll(List.of(options));
    return runNet(args.toArray());
  }

  private CommandResult predict(String text, Object... options) throws IOException {
    var args = new ArrayList<Object>(List.of("predict", saved, writeTable(text)));
    args.addAll(List.of(options));
    return runNet(args.toArray());
  }

  @Test
  void inputsAreFoundByNameOrElseByPlaceWithOrWithoutTargets() throws IOException {
    train(writeTable("a,b,more\n0,1,no\n1,0,yes\n1,1,no\n0,0,no\n"));

    for (String text :
        List.of("1,0", "1,0,no", "a,b,more\n1,0,", "p,q\n1,0", "B,id,A\n0,first,1")) {
      assertThat(predict(text).out().lines()).as(text).containsExactly("more,more code", "yes,01");
    }
    assertThat(predict("1,0,no\n0,0,no").err()).contains("1 of 2 named right");
    assertThat(predict("1,0,0,1").err()).contains("has 4 columns", "takes 2");
    assertThat(predict("b,c\n0,1").err()).contains("column named \"a\"");
  }

  @Test
  void aBadRowGivesNoAnswersAtAll() throws IOException {
    train(getExample("xor.csv"));

    CommandResult run = predict("0,1\n1,x\n");

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("row 2, column 2");
  }

  @Test
  void oneColumnWithDecimalCommasIsNotTakenForTwo() throws IOException {
    train(getExample("sine.csv"), "--trainer", "lm");

    assertThat(predict("x\n0,5\n1,25\n").err()).contains("separator");
    assertThat(predict("x\n0,5\n1,25\n", "--separator", ";").out())
        .isEqualTo(predict("0.5\n1.25\n").out())
        .contains("0.94");
  }

  @Test
  void largeConstantAndNamedTargetsComeBackInTheirOwnTerms() throws IOException {
    train(
        writeTable("1700000001,5e6,42,=A,u\n1700000002,-3e6,42,B,v\n"),
        "--outputs",
        4,
        "--trainer",
        "lm");

    JsonNode answer = predict("1700000002", "--json").json().getFirst();
    assertThat(answer.at("/outputs/0").asDouble()).isCloseTo(-3e6, within(1e4));
    assertThat(answer.at("/outputs/1").asDouble()).isCloseTo(42, within(1e-6));
    assertThat(answer.get("names")).hasToString("[\"B\",\"v\"]");
    assertThat(predict("1700000001").out()).contains(",'=A,10,u,10");
  }

  @Test
  void validationStopsOverfittingAndKeepsTheBestWeights() throws IOException {
    var random = new SplittableRandom(1);
    var text = new StringBuilder();
    for (int n = 0; n < 40; n++) {
      text.append(n + "," + (n + random.nextGaussian(0, 5)) + "\n");
    }
    Path noisy = writeTable(text.toString());

    JsonNode summary =
        train(noisy, "--trainer=lm", "--validation=0.25", "--json").json().getFirst();
    String kept = Files.readString(saved);
    int best = summary.at("/validation/bestEpoch").asInt();
    train(noisy, "--trainer=lm", "--validation=0.25", "--max-epochs", best);

    assertThat(summary.get("stop").asString()).isEqualTo("stopped");
    assertThat(summary.get("rows").asInt()).isEqualTo(30);
    assertThat(summary.at("/validation/rows").asInt()).isEqualTo(10);
    assertThat(summary.get("epochs").asInt()).isGreaterThan(best);
    assertThat(saved).hasContent(kept);
  }

  @Test
  void theErrorCurveIsDrawnInTheFormatOfItsName() throws IOException {
    train(getExample("characters.csv"), "--plot", directory.resolve("e.svg"), "--validation", 0.2);
    train(getExample("xor.csv"), "--plot", directory.resolve("e.PNG"));

    assertThat(directory.resolve("e.svg")).content().contains("Training rows", "Validation rows");
    assertThat(Files.readAllBytes(directory.resolve("e.PNG"))).startsWith(-119, 'P', 'N', 'G');
  }

  @Test
  void aTraceLeavesJsonOutputClean() {
    CommandResult run = train(getExample("xor.csv"), "--trace-patterns", 1, "--json");

    assertThat(run.json()).hasSize(1);
    assertThat(run.err()).contains("Pattern 1", "scaled").doesNotContain("Pattern 2");
  }

  @Test
  void aTargetThatAGivenNetworkCannotReachIsNamed() throws IOException {
    assertThat(train(writeTable("1,0,5"), "--from", getExample("worked-example.json")).err())
        .contains("row 1, column 3", "range of 0.0 to 1.0");
  }

  @Test
  void theTableIsNeverOverwritten() throws IOException {
    Path table = writeTable("0,1\n1,0\n");

    assertThat(runNet("train", table, "--save", table).exit()).isEqualTo(1);
    assertThat(table).hasContent("0,1\n1,0\n");
  }

  @Test
  void aNetworkPastTheLimitIsRefused() throws IOException {
    assertThat(train(writeTable("1,".repeat(1000) + "1"), "--hidden", 20_000).err())
        .contains("12,000,000 weights");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--outputs=0",
        "--validation=20",
        "--plot=e.gif",
        "--trace --trainer=lm",
        "--hidden=3 --from=src/examples/worked-example.json"
      })
  void wrongUsageExitsWithTwoAndSavesNothing(String options) {
    assertThat(train(getExample("xor.csv"), (Object[]) options.split(" ", -1)).exit()).isEqualTo(2);
    assertThat(saved).doesNotExist();
  }
}
