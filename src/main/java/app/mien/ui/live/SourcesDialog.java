package app.mien.ui.live;

import app.mien.gallery.NamedSource;
import app.mien.live.LiveService;
import app.mien.live.Source;
import app.mien.media.Cameras;
import app.mien.media.VideoInput;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.UiContext;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Lists, adds and removes the named sources. */
final class SourcesDialog {
  private static final List<String> ROTATIONS = List.of("Automatic", "0°", "90°", "180°", "270°");

  private final UiContext context;
  private final VBox rows = new VBox(4);
  private final TextField name = new TextField();
  private final TextField address = new TextField();
  private final TextField certificate = new TextField();
  private final ComboBox<String> rotation =
      new ComboBox<>(FXCollections.observableArrayList(ROTATIONS));
  private final MenuButton cameraMenu = Controls.createMenu("Local camera", Feather.CAMERA);
  private final ModalDialog dialog;

  SourcesDialog(UiContext context) {
    this.context = context;
    name.setPromptText("Front door");
    address.setPromptText("rtsp://USER:PASSWORD@HOST/PATH");
    certificate.setPromptText("Optional: its fingerprint or file");
    rotation.getSelectionModel().selectFirst();
    cameraMenu.setDisable(true);
    HBox addressRow =
        Controls.createRow(
            8, Controls.setGrowing(Controls.createField("Address", address)), cameraMenu);
    addressRow.setAlignment(Pos.BOTTOM_LEFT);
    dialog =
        new ModalDialog(
                "Named cameras and streams",
                620,
                rows,
                Controls.createField("Name", name),
                addressRow,
                Controls.createRow(
                    8,
                    Controls.createField("Rotate clockwise", rotation),
                    Controls.setGrowing(Controls.createField("Certificate", certificate))),
                Controls.createHint(
                    "Mien watches all of them at once. A password stays in the gallery, and is never shown or exported."))
            .setDismissText("Close");
    dialog.addDefaultButton("Add", this::addSource);
  }

  void show() {
    context.gallery().read(mien -> mien.live().getSources(), this::listSources);
    context
        .tasks()
        .run(
            Cameras::list,
            cameras -> {
              cameras.forEach(camera ->
                  cameraMenu
                      .getItems()
                      .add(
                          Controls.createMenuItem(
                              camera.label(),
                              Feather.CAMERA,
                              () -> address.setText(camera.selector()))));
              cameraMenu.setDisable(cameras.isEmpty());
            });
    context.dialogs().show(dialog);
  }

  private void listSources(List<NamedSource> sources) {
    rows.getChildren().setAll(sources.stream().map(this::createRow).toList());
  }

  private Node createRow(NamedSource source) {
    Label label = Controls.createLabel(source.name(), Styles.TEXT_BOLD);
    label.setMinWidth(Region.USE_PREF_SIZE);
    return Controls.createRow(
        8,
        label,
        Controls.createLabel(source.getLabel(), Styles.TEXT_MUTED),
        Controls.createSpacer(),
        Controls.createIconButton(
            "Remove " + source.name(),
            Feather.TRASH_2,
            () -> applyChange(live -> live.removeSource(source.name()), () -> {})));
  }

  private void addSource() {
    String sourceName = name.getText();
    String addressText = address.getText();
    String certificateText = certificate.getText().strip();
    int rotationIndex = rotation.getSelectionModel().getSelectedIndex();
    applyChange(
        live -> {
          VideoInput input = Source.parseAddress(addressText);
          live.addSource(
              sourceName,
              certificateText.isEmpty() ? input : input.withCertificate(certificateText),
              rotationIndex <= 0 ? OptionalInt.empty() : OptionalInt.of(90 * (rotationIndex - 1)),
              false);
        },
        () -> {
          List.of(name, address, certificate).forEach(TextField::clear);
          name.requestFocus();
        });
  }

  private void applyChange(Consumer<LiveService> change, Runnable onSuccess) {
    context
        .gallery()
        .change(
            mien -> {
              change.accept(mien.live());
              return mien.live().getSources();
            },
            sources -> {
              dialog.showError("");
              listSources(sources);
              onSuccess.run();
            },
            dialog::showError);
  }
}
