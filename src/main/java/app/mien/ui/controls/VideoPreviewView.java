package app.mien.ui.controls;

import app.mien.ui.model.FeedStatus;
import app.mien.ui.model.Preview;
import app.mien.ui.model.SourceFeed;
import app.mien.ui.model.VideoSourceModel;
import java.util.List;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;

/** A feed's frames with its faces outlined, or else why there are none. */
public final class VideoPreviewView implements View {
  private final ObservableValue<SourceFeed> feed;
  private final AnnotatedImageView image = new AnnotatedImageView();
  private final StackPane stage = Controls.addStyles(new StackPane(image), "stage");
  private final Function<FeedStatus, Node> placeholderFactory;
  private final int longSide;
  private Subscription selectionSubscription = Subscription.EMPTY;
  private Subscription feedSubscription = Subscription.EMPTY;

  /** Shows the selected feed. {@code actionFactory} makes the buttons to offer without frames. */
  public VideoPreviewView(
      VideoSourceModel videoSource, Function<FeedStatus, List<Node>> actionFactory) {
    this(
        videoSource.selected(),
        Preview.MAX_LONG_SIDE,
        status -> createPlaceholder(status, actionFactory.apply(status)));
  }

  /** {@code placeholderFactory} makes what covers the image while there are no frames. */
  public VideoPreviewView(
      ObservableValue<SourceFeed> feed,
      int longSide,
      Function<FeedStatus, Node> placeholderFactory) {
    this.feed = feed;
    this.longSide = longSide;
    this.placeholderFactory = placeholderFactory;
    stage.setMinSize(0, 0);
  }

  public AnnotatedImageView getImageView() {
    return image;
  }

  @Override
  public StackPane getNode() {
    return stage;
  }

  @Override
  public void setShowing(boolean showing) {
    selectionSubscription.unsubscribe();
    feedSubscription.unsubscribe();
    feedSubscription = Subscription.EMPTY;
    selectionSubscription = showing ? feed.subscribe(this::showFeed) : Subscription.EMPTY;
  }

  private void showFeed(SourceFeed shown) {
    feedSubscription.unsubscribe();
    Preview preview = shown.preview();
    preview.addViewer(this, longSide);
    feedSubscription =
        Subscription.combine(
            () -> preview.removeViewer(this),
            preview.image().subscribe(frame -> image.image().set(frame)),
            preview.frameResult().subscribe(_ -> image.setAnnotations(preview.getAnnotations())),
            shown.mirrored().subscribe(mirrored -> image.mirrored().set(mirrored)),
            shown.status().subscribe(this::showStatus));
  }

  private void showStatus(FeedStatus status) {
    stage.getChildren().remove(1, stage.getChildren().size());
    if (status.state() != VideoSourceModel.State.RUNNING) {
      stage.getChildren().add(placeholderFactory.apply(status));
    }
  }

  private static Node createPlaceholder(FeedStatus status, List<Node> actions) {
    String kind = status.isCamera() ? "camera" : "video";
    Node[] buttons = actions.toArray(Node[]::new);
    return switch (status.state()) {
      case STARTING, RUNNING ->
          Controls.createEmptyState(Feather.VIDEO, "Starting the " + kind + "…", "", buttons);
      case WAITING ->
          Controls.createEmptyState(
              Feather.VIDEO_OFF, "Waiting for a camera", status.message(), buttons);
      case OFF ->
          Controls.createEmptyState(
              Feather.VIDEO_OFF, "The camera is off", "It recognises and logs nobody.", buttons);
      case ENDED ->
          Controls.createEmptyState(
              Feather.FILM,
              "The video has ended",
              "The faces that it showed are in Review.",
              buttons);
      case FAILED ->
          Controls.createEmptyState(
              Feather.ALERT_TRIANGLE, "Cannot show the " + kind, status.message(), buttons);
    };
  }
}
