package app.mien.ui.controls;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.identity.Identity;
import app.mien.identity.IdentityCode;
import app.mien.ui.model.FaceAnnotation;
import app.mien.ui.model.FxToolkit;
import app.mien.vision.Box;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Scene;
import javafx.scene.image.WritableImage;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

class AnnotatedImageViewTest {
  private static List<String> renderLabels(int spacing, String... names) {
    var view = new AnnotatedImageView();
    Scene scene = new Scene(view, 900, 400);
    view.image().set(new WritableImage(900, 400));
    view.setAnnotations(
        IntStream.range(0, names.length)
            .mapToObj(index ->
                new FaceAnnotation(
                    index,
                    new Box(300 + index * spacing, 150, 40, 40),
                    new Identity.Known(names[index], new IdentityCode(0, 1), 0.99)))
            .toList());
    scene.snapshot(null);
    return view.lookupAll(".face-tag").stream()
        .map(label -> ((Text) label.lookup(".text")).getText())
        .sorted()
        .toList();
  }

  @Test
  void aCrowdedLabelLosesItsPercentageBeforeAnyOfItsName() {
    assertThat(FxToolkit.call(() -> renderLabels(300, "Person A", "Person B")))
        .containsExactly("Person A  99%", "Person B  99%");
    assertThat(FxToolkit.call(() -> renderLabels(45, "Person A", "Person B", "Person C")))
        .map(text -> text.replace("  99%", ""))
        .containsExactly("Person A", "Person B", "Person C");
  }

  @Test
  void aLongNameIsShownWhole() {
    String name = "A person with a very long double-barrelled name";
    assertThat(FxToolkit.call(() -> renderLabels(0, name)))
        .singleElement()
        .asString()
        .isEqualToIgnoringWhitespace(name);
  }
}
