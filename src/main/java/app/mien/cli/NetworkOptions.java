package app.mien.cli;

import app.mien.error.MienException;
import app.mien.network.NetworkChoices;
import app.mien.network.Trainer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that {@code train} and {@code net train} share. */
final class NetworkOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(
      names = "--trainer",
      paramLabel = "NAME",
      description = "How to find the weights: ${COMPLETION-CANDIDATES}. The default is batch.")
  @Nullable Trainer trainer;

  @Option(names = "--hidden", paramLabel = "N", description = "Hidden units.")
  @Nullable Integer hidden;

  @Option(names = "--rate", paramLabel = "X", description = "Learning rate.")
  @Nullable Double rate;

  @Option(
      names = "--goal",
      paramLabel = "X",
      description = "Stop once no pattern's error is above this.")
  @Nullable Double goal;

  @Option(names = "--max-epochs", paramLabel = "N", description = "Stop after this many epochs.")
  @Nullable Integer maxEpochs;

  @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same network.")
  @Nullable Long seed;

  NetworkChoices toChoices() {
    try {
      return new NetworkChoices(trainer, hidden, rate, goal, maxEpochs, seed);
    } catch (MienException e) {
      throw new ParameterException(spec.commandLine(), e.getMessage(), e);
    }
  }
}
