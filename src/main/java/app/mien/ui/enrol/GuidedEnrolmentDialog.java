package app.mien.ui.enrol;

import app.mien.Mien;
import app.mien.enrolment.CaptureState;
import app.mien.enrolment.EnrolmentService;
import app.mien.enrolment.GuidedEnrolment;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.FaceThumbnail;
import app.mien.ui.controls.ModalDialog;
import app.mien.ui.controls.RepeatingTimer;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.VideoPreviewView;
import app.mien.ui.model.FxImages;
import app.mien.ui.model.VideoSourceModel;
import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Leads one person through five poses at the camera. Nothing is stored until Save. */
public final class GuidedEnrolmentDialog {
  private static final Duration POSE_TIMEOUT = Duration.ofSeconds(10);

  private final UiContext context;
  private final EnrolmentService service;
  private final NameForm form;
  private final Label prompt = Controls.createParagraph("", "prompt");
  private final Label hint = Controls.createParagraph("", Styles.WARNING, "pose-hint");
  private final HBox slots = Controls.createRow(8);
  private final Map<CaptureState.TargetPose, FaceThumbnail> thumbnails =
      new EnumMap<>(CaptureState.TargetPose.class);
  private final BooleanProperty hasShot = new SimpleBooleanProperty();
  private final Button skip = Controls.createButton("Skip this pose", this::skip);
  private volatile GuidedEnrolment enrolment;

  private GuidedEnrolmentDialog(UiContext context, EnrolmentService service, String name) {
    this.context = context;
    this.service = service;
    enrolment = service.startGuidedEnrolment();
    form = new NameForm(context, name);
  }

  /** Opens on the source that is running, or else on the camera. The name may be empty. */
  public static void show(UiContext context, String name) {
    context
        .gallery()
        .read(Mien::enrolment, service -> new GuidedEnrolmentDialog(context, service, name).open());
  }

  private void open() {
    if (context.videoSource().status().get().state() != VideoSourceModel.State.RUNNING) {
      context.videoSource().resumeCamera();
    }
    var mirror = new VideoPreviewView(context.videoSource(), _ -> List.of());
    mirror.getImageView().setCaptionFormatter(_ -> "");
    mirror.getNode().setPrefSize(400, 320);
    var controls = new VBox(8, form.getNode(), prompt, hint, Controls.createSpacer(), slots);
    controls.setMinWidth(300);
    controls.setPrefWidth(300);
    var dialog =
        new ModalDialog(
            "Add a person with the camera",
            820,
            new HBox(20, Controls.setGrowing(mirror.getNode()), controls));
    dialog.addSecondaryButton(skip);
    dialog.addSecondaryButton(Controls.createButton("Start again", this::restart));
    form.addSave(dialog, hasShot, () -> enrolment.getSamples(), () -> {});
    restart();

    mirror.setShowing(true);
    Runnable untap =
        context
            .videoSource()
            .addFrameListener((frame, frameResult) -> {
              enrolment.offer(frame, frameResult);
              context.tasks().runLater(this::refresh);
            });
    var timer = new RepeatingTimer(0.5, this::refresh);
    timer.setRunning(true);
    dialog.onClose(() -> {
      timer.setRunning(false);
      untap.run();
      mirror.setShowing(false);
    });
    context.dialogs().show(dialog);
  }

  private void restart() {
    enrolment = service.startGuidedEnrolment();
    form.facesChanged();
    slots.getChildren().clear();
    for (CaptureState.TargetPose pose : CaptureState.TargetPose.values()) {
      var thumbnail = new FaceThumbnail(52);
      thumbnails.put(pose, thumbnail);
      String word = pose.name().charAt(0) + pose.name().substring(1).toLowerCase(Locale.ROOT);
      slots
          .getChildren()
          .add(
              Controls.addStyles(
                  new VBox(thumbnail, Controls.createLabel(word, "caption")), "pose"));
    }
    refresh();
  }

  private void skip() {
    enrolment.skipPose();
    refresh();
  }

  private void refresh() {
    CaptureState now = enrolment.skipOverduePose(POSE_TIMEOUT);
    prompt.setText(
        now.targetPose()
            .map(CaptureState.TargetPose::text)
            .orElse("All done. Check the name, and save."));
    hint.setText(
        now.problem()
            .filter(_ -> !now.isComplete())
            .map(CaptureState.CaptureProblem::text)
            .orElse(""));
    hasShot.set(!now.samples().isEmpty());
    skip.setDisable(now.samples().isEmpty() || now.isComplete());
    thumbnails.forEach(
        (pose, thumbnail) -> thumbnail.highlight(now.targetPose().equals(Optional.of(pose))));
    for (CaptureState.CapturedSample shot : now.samples()) {
      FaceThumbnail thumbnail = Objects.requireNonNull(thumbnails.get(shot.targetPose()));
      if (thumbnail.image().get() == null) {
        thumbnail.image().set(FxImages.of(shot.crop()));
      }
    }
  }
}
