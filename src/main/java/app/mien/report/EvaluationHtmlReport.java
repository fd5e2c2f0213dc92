package app.mien.report;

import static app.mien.report.XmlEscaper.escape;

import app.mien.evaluation.Evaluator;
import app.mien.identity.Evaluation;
import app.mien.identity.Evaluation.Rates;
import app.mien.identity.Evaluation.Trial;
import app.mien.identity.Identity;
import app.mien.vision.FaceCrop;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An evaluation as one HTML file that loads nothing else. */
public record EvaluationHtmlReport(Evaluation evaluation, Evaluator evaluator) {
  private static final int MAX_MISTAKES = 24;

  public String toHtml() {
    var figures = new StringBuilder();
    new EvaluationSummary(evaluation)
        .getFigures()
        .forEach((heading, figure) -> figures.append("<tr><th>" + heading + "<td>" + figure));
    return """
    <!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
    <title>Mien evaluation</title>
    <style>
    body { font: 15px/1.5 system-ui, sans-serif; color: #1f2328; background: #fff;
      max-width: 1100px; margin: 2em auto; padding: 0 1em }
    th { text-align: left; font-weight: normal; color: #59636e; padding-right: 2em }
    .grid { display: grid; gap: 1.5em; grid-template-columns: repeat(auto-fill, minmax(230px, 1fr)) }
    .curves { grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%%), 1fr)) }
    svg { width: 100%%; height: auto }
    figure { margin: 0; overflow-wrap: anywhere }
    img { width: 112px; border-radius: 6px; margin-right: 4px }
    small { display: block; color: #59636e }
    </style>
    <h1>Mien evaluation</h1>
    <table>%s</table>
    <h2>Curves</h2>
    <div class="grid curves">%s</div>
    <h2>Worst mistakes</h2>
    %s
    </html>
    """
        .formatted(figures, renderCurves(), renderMistakes());
  }

  private String renderCurves() {
    List<Rates> rates =
        IntStream.rangeClosed(-200, 200).mapToObj(n -> evaluation.at(n / 20.0)).toList();
    var right =
        createSeries(
            "Known, named right", rates, r -> new Plot.Point(r.threshold(), 100 * r.namedRight()));
    var named =
        createSeries(
            "Strangers named", rates, r -> new Plot.Point(r.threshold(), 100 * r.strangersNamed()));
    boolean strangers = evaluation.strangerPhotos() > 0;
    String byThreshold =
        new Plot(
                "Rates at each threshold",
                Plot.Axis.createLinear("Threshold on the output's sum (Mien uses 0)"),
                Plot.Axis.createLinear("% of photos").withRange(0, 100),
                strangers ? List.of(right, named) : List.of(right))
            .toSvg();
    if (!strangers) {
      return byThreshold;
    }
    List<Rates> some = rates.stream().filter(r -> r.strangersNamed() > 0).toList();
    return byThreshold
        + new Plot(
                "The price of naming more",
                Plot.Axis.log("% of strangers named"),
                Plot.Axis.createLinear("% of known named right"),
                List.of(
                    createSeries(
                        "This gallery",
                        some,
                        r -> new Plot.Point(100 * r.strangersNamed(), 100 * r.namedRight()))))
            .toSvg();
  }

  private static Plot.Series createSeries(
      String name, List<Rates> rates, Function<Rates, Plot.Point> at) {
    return new Plot.Series(name, rates.stream().map(at).toList());
  }

  private String renderMistakes() {
    List<Trial> mistakes = evaluation.worstMistakes(MAX_MISTAKES);
    return mistakes.isEmpty()
        ? "<p>None."
        : "<p>On the left is the face tested; on the right, the closest enrolled person.<div class=grid>"
            + mistakes.parallelStream().map(this::renderFigure).collect(Collectors.joining("\n"))
            + "</div>";
  }

  private String renderFigure(Trial trial) {
    Optional<byte[]> tested =
        evaluator.findLabelledFace(trial.file()).map(face -> face.crop().toJpeg());
    Optional<byte[]> closest =
        Optional.ofNullable(trial.identity())
            .flatMap(Identity::closest)
            .flatMap(evaluator::findReferenceFace)
            .map(FaceCrop::toJpeg);
    return "<figure>%s%s<figcaption>%s<small>%s</small></figcaption></figure>"
        .formatted(
            renderImage(tested, "The face tested"),
            renderImage(closest, "The closest enrolled person"),
            escape(EvaluationSummary.describe(trial)),
            escape(trial.file().toString()));
  }

  private static String renderImage(Optional<byte[]> jpeg, String description) {
    return jpeg.map(Base64.getEncoder()::encodeToString)
        .map(
            data -> "<img alt=\"" + description + "\" src=\"data:image/jpeg;base64," + data + "\">")
        .orElse("");
  }
}
