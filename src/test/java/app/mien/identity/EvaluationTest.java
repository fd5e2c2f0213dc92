package app.mien.identity;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.identity.Evaluation.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class EvaluationTest {
  private final Evaluation evaluation =
      new Evaluation(
          List.of(
              createTrial("right", "A", "A", 5),
              createTrial("just right", "A", "A", 1),
              createTrial("missed", "A", "A", -0.5),
              createTrial("wrong", "A", "B", 2),
              new Trial(Path.of("no face"), "A", null, Double.NEGATIVE_INFINITY),
              createTrial("let in", null, "A", 3),
              createTrial("near", null, "A", -1),
              createTrial("far", null, "B", -4),
              createTrial("farther", null, "B", -5)),
          Map.of());

  private static Trial createTrial(String file, String expected, String closest, double score) {
    Identity identity =
        score > 0
            ? new Identity.Known(closest, new IdentityCode(0, 2), 0.9)
            : new Identity.Unknown(Optional.of(closest), IdentityCode.unknown(2), 0.1);
    return new Trial(Path.of(file), expected, identity, score);
  }

  @Test
  void aPhotoWithNoFaceCountsAgainstTheRates() {
    assertThat(evaluation.rankOne()).isEqualTo(3 / 5.0);
    assertThat(evaluation.namedRight()).isEqualTo(2 / 5.0);
    assertThat(evaluation.namedWrong()).isEqualTo(1 / 5.0);
    assertThat(evaluation.strangersNamed()).isEqualTo(1 / 4.0);
  }

  @Test
  void aStrangerRateMovesTheThresholdAsFarAsItAllows() {
    assertThat(evaluation.atStrangerRate(0.01)).isEqualTo(new Evaluation.Rates(3, 1 / 5.0, 0));
    assertThat(evaluation.atStrangerRate(0.25)).isEqualTo(new Evaluation.Rates(-1, 3 / 5.0, 0.25));
  }

  @Test
  void wrongNamesAreTheWorstMistakes() {
    assertThat(evaluation.worstMistakes(9))
        .extracting(trial -> trial.file().toString())
        .containsExactly("let in", "wrong", "no face", "missed");
  }
}
