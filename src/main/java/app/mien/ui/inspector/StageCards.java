package app.mien.ui.inspector;

import app.mien.identity.Identity;
import app.mien.identity.IdentityCode;
import app.mien.ui.controls.AnnotatedImageView;
import app.mien.ui.controls.Controls;
import app.mien.ui.model.FaceAnnotation;
import app.mien.ui.model.FxImages;
import app.mien.ui.model.InspectedFace;
import app.mien.ui.model.TextFormats;
import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Draws an {@link InferenceTrace} as numbered cards, one for each stage that the network uses. */
final class StageCards {
  private static final int SIDE = 168;

  private final InferenceTrace trace;
  private final List<Node> cards = new ArrayList<>();

  StageCards(InferenceTrace trace) {
    this.trace = trace;
  }

  List<Node> createAll() {
    float[] features = trace.result().features();
    Identity identity = trace.result().identity();
    IdentityCode code = identity.code();
    addCard(
        "Detection",
        createDetection(),
        trace.face().image() == null
            ? "Only the crop of this photo was kept."
            : "The face is found in the picture.");
    addCard(
        "Crop", createImageView(trace.crop()), "Levelled and scaled by its eyes, nose and mouth.");
    Image grey = trace.grey();
    if (grey != null) {
      int size = trace.recogniser().options().size();
      addCard("Grey", createImageView(grey), "The colour is dropped.");
      addCard(
          "Downsampled",
          createImageView(VectorVisualiser.drawCells(features, size, false)),
          "%d × %d values, with the lighting evened out.".formatted(size, size));
    } else {
      addCard(
          "Embedding",
          createImageView(VectorVisualiser.drawCells(features, 16, true)),
          features.length + " values: blue above 0, orange below.");
    }
    float[] shared = trace.getSharedActivations();
    addCard(
        "Shared units",
        VectorVisualiser.createBars(shared, SIDE),
        shared.length + " hidden units rate how much this face resembles strangers.");
    List<InferenceTrace.PersonActivations> people = trace.findStrongestPeople();
    addCard(
        "People's units",
        createRows(
            people,
            person ->
                createRow(
                    person.name(),
                    String.format(Locale.ROOT, "%.2f", person.hidden()[0]),
                    person.hidden())),
        TextFormats.formatCount(trace.getHiddenUnitCount() - shared.length, "hidden unit")
            + ", each of which measures the similarity to one person.");
    addCard(
        "Outputs",
        createRows(
            people,
            person ->
                createRow(
                    person.name(),
                    String.format(
                        Locale.ROOT, "%.2f → %d", person.output(), person.output() > 0.5 ? 1 : 0),
                    person.output())),
        "Each person's units minus the shared ones. An output above 0.5 is a 1.");
    Label name =
        Controls.createLabel(
            identity.label(),
            "answer",
            identity instanceof Identity.Known ? Styles.SUCCESS : Styles.TEXT_MUTED);
    name.setWrapText(true);
    var answer =
        new VBox(
            8,
            Controls.createParagraph(
                code.length() == 0 ? "" : code.brief(),
                "code",
                code.length() > 12 && code.isShort() ? "long" : "answer"),
            name);
    answer.setAlignment(Pos.CENTER);
    addCard("Code and name", answer, trace.formatVerdict() + " All zeros is Unknown.");
    return cards;
  }

  private Node createDetection() {
    InspectedFace face = trace.face();
    if (face.image() == null || face.box() == null) {
      return createImageView(FxImages.of(face.crop()));
    }
    var view = new AnnotatedImageView();
    view.image().set(face.image());
    view.setCaptionFormatter(_ -> "");
    view.setAnnotations(List.of(new FaceAnnotation(0, face.box(), trace.result().identity())));
    return view;
  }

  private static Node createRows(
      List<InferenceTrace.PersonActivations> people,
      Function<InferenceTrace.PersonActivations, Node> rowFactory) {
    var rows = new VBox(6, people.stream().map(rowFactory).toArray(Node[]::new));
    if (people.isEmpty()) {
      rows.getChildren().add(Controls.createHint("Nobody is enrolled"));
    }
    rows.setAlignment(Pos.CENTER);
    return rows;
  }

  /** A name and a number, above one bar for each of the first four {@code values}. */
  private static Node createRow(String name, String number, float... values) {
    var bars = new HBox(3);
    for (float value : Arrays.copyOf(values, Math.min(4, values.length))) {
      var bar = Controls.addStyles(new ProgressBar(value), Styles.SMALL);
      bar.setMaxWidth(Double.MAX_VALUE);
      bars.getChildren().add(Controls.setGrowing(bar));
    }
    Label value = Controls.createLabel(number, "code");
    value.setMinWidth(Region.USE_PREF_SIZE);
    return new VBox(
        2,
        Controls.createRow(
            4,
            Controls.addTooltip(Controls.createLabel(name, Styles.TEXT_SMALL), name),
            Controls.createSpacer(),
            value),
        bars);
  }

  private static Node createImageView(Image image) {
    var view = new ImageView(image);
    view.setPreserveRatio(true);
    view.setFitWidth(SIDE);
    view.setFitHeight(SIDE);
    return view;
  }

  private void addCard(String title, Node content, String caption) {
    var frame = new StackPane(content);
    frame.setMinSize(SIDE, SIDE);
    frame.setPrefSize(SIDE, SIDE);
    frame.setMaxSize(SIDE, SIDE);
    cards.add(
        Controls.addStyles(
            Controls.createCard(
                (cards.size() + 1) + "  " + title,
                frame,
                Controls.createParagraph(caption, "caption")),
            "step"));
  }
}
