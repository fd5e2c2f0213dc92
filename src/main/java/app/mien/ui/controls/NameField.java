package app.mien.ui.controls;

import app.mien.gallery.Person;
import app.mien.ui.model.GalleryModel;
import atlantafx.base.theme.Styles;
import java.util.Comparator;
import java.util.function.Predicate;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A field for a name, which offers the enrolled people who match what is typed. */
public final class NameField extends VBox {
  private static final int MAX_SUGGESTIONS = 4;

  private final TextField field = new TextField();

  public NameField(String caption, String initial, GalleryModel galleryModel) {
    this(caption, initial, galleryModel, _ -> true);
  }

  public NameField(
      String caption, String initial, GalleryModel galleryModel, Predicate<Person> filter) {
    super(6);
    var suggestions = new HBox(6);
    suggestions.setMinHeight(26);
    field.setText(initial);
    field
        .textProperty()
        .subscribe(input ->
            suggestions
                .getChildren()
                .setAll(
                    galleryModel.snapshot().get().search(input).stream()
                        .filter(filter)
                        .filter(person -> !input.isBlank() && !person.name().equals(input.strip()))
                        .sorted(
                            Comparator.comparing(person ->
                                !person.name().regionMatches(true, 0, input, 0, input.length())))
                        .limit(MAX_SUGGESTIONS)
                        .map(this::createSuggestion)
                        .toList()));
    getChildren().addAll(Controls.createField(caption, field), suggestions);
  }

  private Button createSuggestion(Person person) {
    Button button =
        Controls.createButton(
            person.name(),
            () -> {
              field.setText(person.name());
              field.requestFocus();
              field.end();
            },
            Styles.SMALL,
            Styles.ROUNDED);
    button.setMinWidth(0);
    return button;
  }

  public void focus() {
    field.requestFocus();
  }

  public StringProperty getText() {
    return field.textProperty();
  }

  public ObservableValue<Boolean> blank() {
    return field.textProperty().map(String::isBlank);
  }
}
