package app.mien.ui.training;

import app.mien.identity.Strictness;
import app.mien.network.Trainer;
import app.mien.recognition.TrainingOptions;
import app.mien.ui.controls.Controls;
import app.mien.vision.FeatureKind;
import atlantafx.base.theme.Styles;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The fields of an {@link OptionsModel}. An empty field shows its default as a prompt. */
final class OptionsForm {
  private OptionsForm() {}

  static VBox create(OptionsModel model) {
    TextField size =
        createTextField(
            model.size, new SimpleStringProperty(String.valueOf(TrainingOptions.DEFAULT.size())));
    size.disableProperty().bind(model.features.isNotEqualTo(FeatureKind.PIXELS));
    TextField rate = createTextField(model.rate, model.defaultRate);
    rate.disableProperty().bind(model.trainer.isEqualTo(Trainer.LM));
    TextField goal = createTextField(model.goal, model.defaultGoal);
    TextField epochs = createTextField(model.maxEpochs, model.defaultMaxEpochs);
    return new VBox(
        10,
        createRow(
            "Features",
            createComboBox(model.features, FeatureKind.values()),
            "Pixels a side",
            size),
        createCaption(model.features.map(OptionsForm::describe)),
        createRow(
            "Trainer",
            createComboBox(model.trainer, Trainer.values()),
            "Hidden units",
            createTextField(model.hiddenUnits, new SimpleStringProperty("1 a person"))),
        createCaption(model.trainer.map(OptionsForm::describe)),
        createRow("Learning rate", rate, "Error goal", goal),
        createRow(
            "Most epochs",
            epochs,
            "Strictness",
            createComboBox(model.strictness, Strictness.values())),
        Controls.createButton(
            "Restore the defaults", () -> model.setOptions(TrainingOptions.DEFAULT), Styles.SMALL));
  }

  private static String describe(FeatureKind features) {
    return switch (features) {
      case EMBEDDING -> "192 learned values. Works across light, pose and years.";
      case PIXELS -> "The classic small grey picture. Needs one camera and a steady pose.";
    };
  }

  private static String describe(Trainer trainer) {
    return switch (trainer) {
      case BATCH -> "Back-propagation on small batches, with Adam. The usual choice.";
      case ONLINE -> "Classic back-propagation, one pattern at a time.";
      case LM -> "Levenberg-Marquardt. Few epochs, but each is costly.";
    };
  }

  private static Label createCaption(ObservableValue<String> text) {
    Label label = Controls.createParagraph("", "caption");
    label.textProperty().bind(text);
    return label;
  }

  private static TextField createTextField(StringProperty text, ObservableValue<String> prompt) {
    var field = new TextField();
    field.textProperty().bindBidirectional(text);
    field.promptTextProperty().bind(prompt);
    return field;
  }

  private static <T> ComboBox<T> createComboBox(ObjectProperty<T> value, T[] items) {
    var box = new ComboBox<>(FXCollections.observableArrayList(items));
    box.valueProperty().bindBidirectional(value);
    return box;
  }

  private static Node createRow(
      String leftCaption, Node leftControl, String rightCaption, Node rightControl) {
    VBox left = Controls.createField(leftCaption, leftControl);
    VBox right = Controls.createField(rightCaption, rightControl);
    left.setPrefWidth(140);
    right.setPrefWidth(110);
    return new HBox(10, Controls.setGrowing(left), Controls.setGrowing(right));
  }
}
