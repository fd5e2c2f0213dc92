package app.mien.tables;

import app.mien.error.MienException;
import app.mien.network.Dataset;
import app.mien.network.EpochListener;
import app.mien.network.FitError;
import app.mien.network.Network;
import app.mien.network.NetworkChoices;
import app.mien.network.Trainer;
import app.mien.network.TrainerSettings;
import app.mien.network.TrainingResult;
import app.mien.network.UpdateTrace;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The training of one network on one table, ready to run. */
public final class TableTrainer {
  private final TableNetwork start;
  private final Trainer trainer;
  private final TrainerSettings settings;
  private final Dataset training = new Dataset();
  private final Dataset validation = new Dataset();
  private final List<Long> lines = new ArrayList<>();

  /**
   * The result of training.
   *
   * @param keptEpoch the epoch whose weights were kept: the last, or the best on validation rows
   * @param trainingCurve each epoch's mean squared error, on the network's own scale of 0 to 1
   * @param validationCurve the same for validation rows, or empty
   */
  public record Result(
      TableNetwork model,
      int epochs,
      int keptEpoch,
      TrainingResult.StopReason stop,
      PredictionMetrics training,
      @Nullable PredictionMetrics validation,
      List<Double> trainingCurve,
      List<Double> validationCurve) {}

  /**
   * An untrained network, with its scaling and class codes, for a table that ends in targets.
   *
   * @param allClasses whether even a target column of numbers holds class names
   */
  public static TableNetwork createNetwork(
      Table table, int targets, boolean allClasses, NetworkChoices choices) {
    return new TableProfiler(table, targets, allClasses).createNetwork(choices);
  }

  /**
   * Reads the patterns. The scaling of {@code start} is used unchanged.
   *
   * @param validationFraction the fraction of rows, from 0 to below 1, that are used only for early
   *     stopping
   */
  public TableTrainer(
      TableNetwork start, Table table, NetworkChoices choices, double validationFraction) {
    this.start = start;
    trainer = choices.getTrainerOrDefault();
    var match = new ColumnMapping(start, table);
    if (!match.hasTargets()) {
      throw new MienException(table.getFile() + " lacks the network's target columns.");
    }
    var all = new Dataset();
    var allLines = new ArrayList<Long>();
    int width = start.inputs().size() + start.network().getOutputCount();
    String coded = table.getFile() + ", with a column for each class,";
    table.forEachRow(row -> {
      all.add(match.readInput(row), match.readTarget(row));
      allLines.add(row.line());
      InputLimits.require((long) all.size() * width, InputLimits.CELLS, coded, "cells");
    });
    int held =
        validationFraction == 0 ? 0 : (int) Math.max(1, validationFraction * all.size() + 0.5);
    if (held >= all.size()) {
      throw new MienException(
          table.getFile() + " has too few rows to set some aside for validation.");
    }
    var random = new SplittableRandom(DefaultHyperparameters.getSeed(choices));
    for (int p = 0; p < all.size(); p++) {
      if (random.nextInt(all.size() - p) < held - validation.size()) {
        validation.add(all.getInput(p), all.getTarget(p));
      } else {
        training.add(all.getInput(p), all.getTarget(p));
        lines.add(allLines.get(p));
      }
    }
    settings = DefaultHyperparameters.chooseSettings(choices, start.network(), training);
  }

  public TrainerSettings getSettings() {
    return settings;
  }

  /** How many rows are trained on. */
  public int getRowCount() {
    return training.size();
  }

  /** Writes out, line by line, what the online trainer does with its first patterns. */
  public void trace(int count, Consumer<String> out) {
    InputLimits.require(
        start.network().getWeightCount(),
        InputLimits.TRACED_WEIGHTS,
        "The network",
        "weights for a trace");
    List<UpdateTrace> steps =
        UpdateTrace.traceFirstUpdates(count, start.network(), training, settings);
    for (int n = 0; n < steps.size(); n++) {
      int p = steps.get(n).sampleIndex();
      out.accept(
          "Pattern %s: row %s%s"
              .formatted(n + 1, lines.get(p), start.isScaled() ? ", scaled" : ""));
      new UpdateTraceFormatter(steps.get(n), out)
          .write(training.getInput(p), training.getTarget(p), settings.rate());
      out.accept("");
    }
  }

  /** Trains. With validation rows it stops once their error has long failed to fall. */
  public Result run(EpochListener listener) {
    var watch = new EarlyStoppingListener(listener);
    TrainingResult done = trainer.train(start.network(), training, settings, watch);
    boolean validated = validation.size() > 0;
    TableNetwork model = start.with(validated ? watch.best : done.network());
    return new Result(
        model,
        done.epochs(),
        validated ? watch.bestEpoch : done.epochs(),
        done.stop(),
        PredictionMetrics.of(model, training),
        validated ? PredictionMetrics.of(model, validation) : null,
        watch.trainingCurve,
        watch.validationCurve);
  }

  /** Records the curves, and keeps the network that does best on the validation rows. */
  private final class EarlyStoppingListener implements EpochListener {
    final EpochListener listener;
    final List<Double> trainingCurve = new ArrayList<>();
    final List<Double> validationCurve = new ArrayList<>();
    Network best = start.network();
    int bestEpoch;
    double bestError = Double.POSITIVE_INFINITY;

    EarlyStoppingListener(EpochListener listener) {
      this.listener = listener;
    }

    @Override
    public boolean onEpoch(int epoch, double meanSquaredError, Network network) {
      trainingCurve.add(meanSquaredError);
      if (validation.size() > 0) {
        double error = FitError.of(network, validation).meanSquaredError();
        validationCurve.add(error);
        if (error < bestError) {
          best = network.copy();
          bestEpoch = epoch;
          bestError = error;
        } else if (epoch - bestEpoch >= computeEarlyStoppingEpochs()) {
          return false;
        }
      }
      return listener.onEpoch(epoch, meanSquaredError, network);
    }

    /** Gradient descent crosses long plateaus, and more epochs' worth of them in a small table. */
    private int computeEarlyStoppingEpochs() {
      return trainer == Trainer.LM ? 20 : Math.clamp(50_000 / training.size(), 10, 1000);
    }
  }
}
