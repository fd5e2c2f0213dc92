package app.mien.cli;

import static java.util.Objects.requireNonNullElse;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.identity.Strictness;
import app.mien.network.NetworkChoices;
import app.mien.recognition.TrainingOptions;
import app.mien.recognition.TrainingReport;
import app.mien.vision.FeatureKind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "train",
    description = "Train the network anew. The gallery remembers the choices.",
    sortOptions = false,
    footer = {
      "%nA new trainer or feature kind resets the rate, goal and epoch limit.%n%nExamples:",
      "  mien train --strictness strict",
      "  mien train --features pixels --trainer online",
      "  mien train --defaults"
    })
final class TrainCommand extends GalleryCommand {
  @Option(
      names = "--strictness",
      paramLabel = "LEVEL",
      description =
          "How close a match a name needs: loose (more poor photos are named, and more strangers),"
              + " normal (the default) or strict (fewer of both).")
  @Nullable Strictness strictness;

  @Option(
      names = "--features",
      paramLabel = "KIND",
      description = "embedding (the default), or pixels: the classic small grey picture.")
  @Nullable FeatureKind features;

  @Option(names = "--size", paramLabel = "N", description = "Pixels a side. The default is 32.")
  @Nullable Integer size;

  @Mixin NetworkOptions network;

  @Option(names = "--defaults", description = "Drop the remembered choices first.")
  boolean defaults;

  @Override
  void run(Mien mien) {
    TrainingOptions options =
        mergeOptions(defaults ? TrainingOptions.DEFAULT : mien.training().getOptions());
    if (mien.people().isEmpty()) {
      throw new MienException(getEmptyGalleryMessage());
    }
    TrainingReport report = train(monitor -> mien.training().retrain(options, monitor));
    out().println(formatSummary(report));
    long inactiveCount = mien.training().countInactiveNegativeSamples(options);
    if (inactiveCount > 0) {
      err()
          .println(
              "Inactive with these features: "
                  + formatCount(inactiveCount, "\"not this person\" pattern")
                  + ". To activate one, repeat `mien people reject`.");
    }
    out()
        .printf(
            Locale.ROOT,
            "Network %d-%d-%d, %s features, %s trainer, %s strictness.%n%s, mean squared error %.2g. %s%n",
            report.inputs(),
            report.hiddenUnits(),
            report.people(),
            options.features(),
            options.network().getTrainerOrDefault(),
            options.strictness(),
            formatCount(report.getMaxEpochs(), "epoch"),
            report.getMeanSquaredError(),
            report.describeStopReason());
    printAudit(report.audit());
  }

  private TrainingOptions mergeOptions(TrainingOptions last) {
    NetworkChoices chosen = network.toChoices();
    FeatureKind kind = requireNonNullElse(features, last.features());
    NetworkChoices kept = last.network();
    if (kind != last.features()
        || (chosen.trainer() != null && chosen.trainer() != kept.getTrainerOrDefault())) {
      kept = new NetworkChoices(kept.trainer(), kept.hidden(), null, null, null, kept.seed());
    }
    try {
      return new TrainingOptions(
          kind,
          requireNonNullElse(size, last.size()),
          requireNonNullElse(strictness, last.strictness()),
          new NetworkChoices(
              firstNonNull(chosen.trainer(), kept.trainer()),
              firstNonNull(chosen.hidden(), kept.hidden()),
              firstNonNull(chosen.rate(), kept.rate()),
              firstNonNull(chosen.goal(), kept.goal()),
              firstNonNull(chosen.maxEpochs(), kept.maxEpochs()),
              firstNonNull(chosen.seed(), kept.seed())));
    } catch (MienException e) {
      throw createUsageError(e.getMessage());
    }
  }

  private static <T> @Nullable T firstNonNull(@Nullable T chosen, @Nullable T kept) {
    return chosen == null ? kept : chosen;
  }
}
