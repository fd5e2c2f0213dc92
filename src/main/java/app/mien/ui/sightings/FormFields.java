package app.mien.ui.sightings;

import app.mien.ui.controls.Controls;
import java.util.List;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Captioned fields that are bound to a view model's properties. */
final class FormFields {
  private FormFields() {}

  static VBox createTextField(String caption, String prompt, StringProperty text) {
    var field = new TextField();
    field.setPromptText(prompt);
    field.setPrefColumnCount(6);
    field.textProperty().bindBidirectional(text);
    return Controls.setGrowing(Controls.createField(caption, field));
  }

  static HBox createFieldRow(Node... fields) {
    var row = new HBox(12, fields);
    row.setAlignment(Pos.BOTTOM_LEFT);
    return row;
  }

  static ComboBox<String> createChoice(
      String description, ObservableValue<List<String>> choices, StringProperty value) {
    var box = new ComboBox<String>();
    box.setAccessibleText(description);
    choices.subscribe(items -> {
      box.getItems().addAll(items.stream().filter(item -> !box.getItems().contains(item)).toList());
      box.getItems().retainAll(items);
    });
    box.valueProperty().bindBidirectional(value);
    return box;
  }
}
