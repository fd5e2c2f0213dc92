package app.mien.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.mien.network.NetworkChoices;
import app.mien.network.Trainer;
import app.mien.platform.OutputFile;
import app.mien.report.Plot;
import app.mien.report.ReportFiles;
import app.mien.tables.NetworkFile;
import app.mien.tables.Table;
import app.mien.tables.TableNetwork;
import app.mien.tables.TableTrainer;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "train",
    description = {
      "Train a network on a table whose last columns are the targets.",
      "Numbers are scaled for you, and a target column of class names becomes binary codes."
    },
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  mien net train xor.csv --outputs 1 --save xor.json",
      "  mien net train sine.csv --trainer lm --save sine.json --plot error.png",
      "  mien net train flowers.csv --validation 0.2 --save flowers.json",
      "  mien net train rows.csv --from by-hand.json --trace --max-epochs 1"
    })
final class NetTrainCommand extends Subcommand {
  private static final int DEFAULT_TRACE_COUNT = 3;
  private static final int MAX_TRACE_COUNT = 100;

  @Parameters(paramLabel = "DATA.csv", description = "The table.")
  Path data;

  @Option(
      names = "--outputs",
      paramLabel = "N",
      description = "The last N columns are targets. The default is 1.")
  @Nullable Integer outputs;

  @Option(names = "--save", paramLabel = "NET.json", description = "Write the network here.")
  @Nullable Path save;

  @Option(names = "--classes", description = "Targets are class names even if they are numbers.")
  boolean classes;

  @Mixin NetworkOptions networkOptions;

  @Option(
      names = "--validation",
      paramLabel = "SHARE",
      description = "Set this share of the rows aside, and stop when their error stops falling.")
  double validation;

  @Option(
      names = "--from",
      paramLabel = "NET.json",
      description = "Start from this network, with its scaling or lack of it.")
  @Nullable Path from;

  @Option(names = "--plot", paramLabel = "FILE", description = "Draw the error as .png or .svg.")
  @Nullable Path plot;

  @Option(
      names = "--trace",
      description =
          "Train online, and print every step for the first " + DEFAULT_TRACE_COUNT + " patterns.")
  boolean trace;

  @Option(names = "--trace-patterns", paramLabel = "N", description = "Trace this many patterns.")
  @Nullable Integer traceCount;

  @Option(names = "--json", description = "Print the result as JSON.")
  boolean json;

  @Mixin TableOptions tableOptions;

  @Override
  void run() {
    trace |= traceCount != null;
    if (trace && networkOptions.trainer == null) {
      networkOptions.trainer = Trainer.ONLINE;
    }
    NetworkChoices choices = networkOptions.toChoices();
    checkUsage(choices);
    Optional.ofNullable(save)
        .ifPresent(file -> new OutputFile(file, NetworkFile.OUTPUT_KIND).check());
    Optional.ofNullable(plot).ifPresent(file -> toPlotFile(file).check());
    Table table = tableOptions.read(data);
    var training =
        new TableTrainer(createInitialNetwork(table, choices), table, choices, validation);
    if (trace) {
      int epochs = training.getSettings().maxEpochs();
      int count =
          (int)
              Math.min(
                  traceCount == null ? DEFAULT_TRACE_COUNT : traceCount,
                  (long) epochs * training.getRowCount());
      training.trace(count, (json ? err() : out())::println);
    }
    long started = System.nanoTime();
    TableTrainer.Result result;
    try (var bar = new ProgressBar(err(), "Training")) {
      result =
          training.run((epoch, _, _) -> {
            bar.step(epoch, training.getSettings().maxEpochs());
            return true;
          });
    }
    report(
        new NetTrainReport(
            choices.getTrainerOrDefault(), result, (System.nanoTime() - started) / 1e9));
  }

  private void checkUsage(NetworkChoices choices) {
    require(outputs == null || outputs >= 1, "--outputs must be 1 or more.");
    require(validation >= 0 && validation < 1, "--validation is a share below 1, such as 0.2.");
    require(
        traceCount == null || (traceCount >= 1 && traceCount <= MAX_TRACE_COUNT),
        "--trace-patterns must be from 1 to " + MAX_TRACE_COUNT + ".");
    require(
        !trace || choices.trainer() == Trainer.ONLINE,
        "--trace shows the online trainer, so it cannot go with another.");
    require(
        plot == null || hasExtension(plot, ".png") || hasExtension(plot, ".svg"),
        "--plot needs a name that ends in .png or .svg.");
    if (choices.trainer() == Trainer.LM && choices.rate() != null) {
      err().println("The lm trainer has no learning rate, so --rate is not used.");
    }
  }

  private void require(boolean condition, String message) {
    if (!condition) {
      throw createUsageError(message);
    }
  }

  private static OutputFile toPlotFile(Path file) {
    return hasExtension(file, ".svg") ? ReportFiles.ofSvg(file) : ReportFiles.ofPng(file);
  }

  private TableNetwork createInitialNetwork(Table table, NetworkChoices choices) {
    if (from == null) {
      return TableTrainer.createNetwork(
          table, Objects.requireNonNullElse(outputs, 1), classes, choices);
    }
    TableNetwork start = NetworkFile.read(from);
    int targets = start.targets().size();
    int hidden = start.network().hidden().getUnitCount();
    require(outputs == null || outputs == targets, from + " needs --outputs " + targets + ".");
    require(
        Objects.requireNonNullElse(choices.hidden(), hidden) == hidden,
        from + " needs --hidden " + hidden + ".");
    return start;
  }

  private void report(NetTrainReport summary) {
    if (json) {
      out().println(summary.toJson());
    } else {
      summary.toLines().forEach(out()::println);
    }
    if (save == null) {
      err().println("The network was not saved. --save NET.json keeps it.");
    } else {
      NetworkFile.write(save, summary.result().model());
      err().println("Saved " + save);
    }
    if (plot != null) {
      draw(summary.toPlot(), plot);
    }
  }

  private void draw(Plot curve, Path file) {
    toPlotFile(file)
        .write(
            hasExtension(file, ".svg")
                ? curve.toSvg().getBytes(UTF_8)
                : ReportFiles.markPng(curve.toPng()));
    err().println("Saved " + file);
  }

  private static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
