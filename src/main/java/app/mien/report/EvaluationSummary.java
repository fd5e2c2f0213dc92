package app.mien.report;

import app.mien.identity.Evaluation;
import app.mien.identity.Evaluation.Trial;
import app.mien.identity.Identity;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import tools.jackson.core.JsonGenerator;

/** An evaluation's figures and worst mistakes, as text or JSON. */
public record EvaluationSummary(Evaluation evaluation) {
  private static final int MISTAKES = 10;
  private static final List<Double> STRANGER_RATES = List.of(0.01, 0.001);

  /** Each figure under its heading. */
  SequencedMap<String, String> getFigures() {
    var figures = new LinkedHashMap<String, String>();
    figures.put(
        "Photos",
        "%d known, %d of strangers; no face found in %d"
            .formatted(
                evaluation.knownPhotos(),
                evaluation.strangerPhotos(),
                evaluation.photosWithoutFace()));
    figures.put("Rank-1 accuracy", formatPercent(evaluation.rankOne()));
    figures.put("Named right", formatPercent(evaluation.namedRight()));
    figures.put("Named wrong", formatPercent(evaluation.namedWrong()));
    if (evaluation.strangerPhotos() > 0) {
      figures.put("Strangers named", formatPercent(evaluation.strangersNamed()));
      for (double rate : STRANGER_RATES) {
        long needed = Math.round(1 / rate);
        figures.put(
            String.format(Locale.ROOT, "Named right at %.1f%% strangers", 100 * rate),
            formatPercent(evaluation.atStrangerRate(rate).namedRight())
                + (evaluation.strangerPhotos() < needed
                    ? " (rough: it takes " + needed + " strangers)"
                    : ""));
      }
    }
    return figures;
  }

  public String toText() {
    var text = new StringBuilder();
    getFigures().forEach((heading, figure) -> text.append("%-31s %s%n".formatted(heading, figure)));
    List<Trial> mistakes = evaluation.worstMistakes(MISTAKES);
    text.append((mistakes.isEmpty() ? "%nNo mistakes." : "%nWorst mistakes:").formatted());
    mistakes.forEach(trial -> text.append("%n  %s: %s".formatted(trial.file(), describe(trial))));
    return text.toString();
  }

  static String describe(Trial trial) {
    String who = trial.expected() == null ? "a stranger" : trial.expected();
    return switch (trial.identity()) {
      case null -> who + ", no face found";
      case Identity.Known known -> who + ", named " + known.name() + " (" + known.percent() + "%)";
      case Identity.Unknown unknown ->
          "%s, called Unknown (closest %s, %d%%)"
              .formatted(who, unknown.closest().orElse("nobody"), unknown.percent());
    };
  }

  private static String formatPercent(double share) {
    return Double.isNaN(share) ? "-" : String.format(Locale.ROOT, "%.2f%%", 100 * share);
  }

  public String toJson() {
    return JsonLine.of(json -> {
      json.writeNumberProperty("known", evaluation.knownPhotos())
          .writeNumberProperty("strangers", evaluation.strangerPhotos())
          .writeNumberProperty("noFace", evaluation.photosWithoutFace());
      writeRate(json, "rank1", evaluation.rankOne());
      writeRate(json, "namedRight", evaluation.namedRight());
      writeRate(json, "namedWrong", evaluation.namedWrong());
      writeRate(json, "strangersNamed", evaluation.strangersNamed());
      json.writeArrayPropertyStart("atStrangerRates");
      for (double rate : STRANGER_RATES) {
        Evaluation.Rates rates = evaluation.atStrangerRate(rate);
        json.writeStartObject().writeNumberProperty("rate", rate);
        writeRate(json, "namedRight", rates.namedRight());
        writeRate(json, "strangersNamed", rates.strangersNamed());
        json.writeEndObject();
      }
      json.writeEndArray().writeArrayPropertyStart("mistakes");
      evaluation.worstMistakes(MISTAKES).forEach(trial -> write(json, trial));
      json.writeEndArray();
    });
  }

  private static void write(JsonGenerator json, Trial trial) {
    Identity who = trial.identity();
    json.writeStartObject()
        .writeStringProperty("file", trial.file().toString())
        .writeStringProperty("expected", trial.expected())
        .writeStringProperty("name", who instanceof Identity.Known known ? known.name() : null);
    writeRate(
        json, "confidence", who == null ? Double.NaN : IdentificationFormat.roundConfidence(who));
    json.writeEndObject();
  }

  private static void writeRate(JsonGenerator json, String name, double rate) {
    if (Double.isNaN(rate)) {
      json.writeNullProperty(name);
    } else {
      json.writeNumberProperty(name, Math.round(rate * 1e5) / 1e5);
    }
  }
}
