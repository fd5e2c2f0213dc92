package app.mien.cli;

import static java.util.Objects.requireNonNull;

import app.mien.Mien;
import app.mien.error.MienException;
import app.mien.recognition.LabelAuditReport;
import app.mien.recognition.Recogniser;
import app.mien.recognition.TrainingReport;
import app.mien.training.TrainingMonitor;
import java.io.Console;
import java.util.Locale;
import java.util.function.Function;

/** A command that works on the gallery, and the steps that several such commands share. */
abstract class GalleryCommand extends Subcommand {
  /** Does the work on the open gallery. */
  abstract void run(Mien mien);

  /** Called before the gallery is opened: to check usage, or to start loading models. */
  void prepare() {}

  @Override
  final void run() {
    prepare();
    try (Mien mien = Mien.open(root().getHome())) {
      run(mien);
    }
  }

  static String getEmptyGalleryMessage() {
    return """
    Nobody is enrolled yet. Enrol someone with one of:
      mien enrol --name NAME PHOTO...
      mien enrol FOLDER                 (one subfolder for each person)\
    """;
  }

  /** The up-to-date network of a gallery that must not be empty. */
  final Recogniser requireRecogniser(Mien mien) {
    if (!mien.training().isUpToDate()) {
      err().println("The gallery has changed since it was trained. Training...");
    }
    Recogniser recogniser = mien.recogniser();
    if (recogniser.classifier().names().isEmpty()) {
      throw new MienException(getEmptyGalleryMessage());
    }
    return recogniser;
  }

  /** Brings the network up to date after a change, and prints the label audit. */
  final void retrain(Mien mien) {
    if (!mien.training().isUpToDate()) {
      TrainingReport report = train(mien.training()::update);
      err().println(formatSummary(report));
      printAudit(report.audit());
    }
  }

  final TrainingReport train(Function<TrainingMonitor, TrainingReport> training) {
    try (var bar = new ProgressBar(err(), "Training")) {
      return training.apply(new TrainingMonitor(bar));
    }
  }

  static String formatSummary(TrainingReport report) {
    return String.format(
        Locale.ROOT,
        "Trained on %s of %s in %.2f s.",
        formatCount(report.photos(), "photo"),
        formatPeopleCount(report.people()),
        report.time().toMillis() / 1000.0);
  }

  final void printAudit(LabelAuditReport audit) {
    for (LabelAuditReport.OutlierSample outlier : audit.outliers()) {
      err()
          .printf(
              "A photo of %s seems to show someone else%s. To remove it: mien people remove-photo %s%n",
              outlier.person().name(),
              outlier.leftOut() ? ", and was left out" : "",
              outlier.photoId());
    }
    for (LabelAuditReport.DuplicateIdentity pair : audit.duplicates()) {
      err()
          .printf(
              "%s and %s seem to be one person. If so, join them with: mien people merge%n",
              pair.first().name(), pair.second().name());
    }
  }

  @SuppressWarnings("SystemConsoleNull") // It is null again from Java 25 on.
  static boolean isInteractive() {
    Console console = System.console();
    return console != null && console.isTerminal();
  }

  /** Asks on a terminal, and proceeds without one. Declining ends the command. */
  static void confirm(boolean confirmed, String question) {
    if (!confirmed && isInteractive()) {
      String answer = requireNonNull(System.console()).readLine("%s [y/N] ", question);
      if (answer == null || !answer.strip().toLowerCase(Locale.ROOT).startsWith("y")) {
        throw new MienException("Nothing was changed.");
      }
    }
  }

  static String formatCount(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  static String formatPeopleCount(int number) {
    return number == 1 ? "1 person" : String.format(Locale.ROOT, "%,d people", number);
  }
}
