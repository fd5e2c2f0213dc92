package app.mien.ui.live;

import app.mien.live.FrameResult;
import app.mien.ui.controls.AnnotatedImageView;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.VideoPreviewView;
import app.mien.ui.controls.View;
import app.mien.ui.enrol.FaceLabellingActions;
import app.mien.ui.enrol.FileEnrolmentActions;
import app.mien.ui.enrol.GuidedEnrolmentDialog;
import app.mien.ui.model.FaceAnnotation;
import app.mien.ui.model.FeedStatus;
import app.mien.ui.model.IdentifiedImage;
import app.mien.ui.model.InspectedFace;
import app.mien.ui.model.Preview;
import app.mien.ui.model.SourceFeed;
import app.mien.ui.model.TextFormats;
import app.mien.ui.model.VideoSourceModel;
import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The cameras, or photos or a video that the user opened, with a name on each face. */
public final class LiveView implements View {
  /** What fills the screen. */
  private enum Content {
    GRID,
    FEED,
    PHOTO
  }

  private final UiContext context;
  private final VideoSourceModel sources;
  private final OpenedPhotosModel photos;
  private final VideoPreviewView feedView;
  private final CameraGrid grid;
  private final AnnotatedImageView photoView = new AnnotatedImageView();
  private final VisibleFaceList faceList;
  private final BooleanProperty enlarged = new SimpleBooleanProperty();
  private final ObservableValue<Content> content;
  private final ObservableValue<FrameResult> selectedResults;
  private final ObservableValue<String> selectedRate;
  private final VBox page;
  private boolean showing;

  public LiveView(UiContext context) {
    this.context = context;
    sources = context.videoSource();
    photos =
        new OpenedPhotosModel(context.gallery(), sources, context.tasks(), context.notifications());
    feedView = new VideoPreviewView(sources, this::createRecoveryButtons);
    grid = new CameraGrid(sources, this::labelFace, () -> enlarged.set(true));
    faceList = new VisibleFaceList(context, this::labelFace);
    feedView.getImageView().setOnSelect(this::labelFace);
    photoView.setOnSelect(this::labelFace);
    selectedResults = sources.selected().flatMap(feed -> feed.preview().frameResult());
    selectedRate = sources.selected().flatMap(feed -> feed.preview().rate());
    content =
        Bindings.createObjectBinding(
            this::chooseContent, photos.shown(), sources.status(), sources.getCameras(), enlarged);
    var stack =
        new StackPane(
            showWhile(Content.GRID, grid.getNode()),
            showWhile(Content.FEED, feedView.getNode()),
            showWhile(Content.PHOTO, Controls.addStyles(new StackPane(photoView), "stage")));
    stack.setMinSize(0, 0);
    Button back = Controls.createButton("", this::returnToCameras);
    back.textProperty()
        .bind(
            Bindings.size(sources.getCameras())
                .map(count -> count.intValue() > 1 ? "All cameras" : "Back to the camera"));
    ObservableValue<Boolean> canReturn =
        Bindings.createBooleanBinding(
            () ->
                content.getValue() == Content.PHOTO
                    || !sources.status().get().isCamera()
                    || (content.getValue() == Content.FEED && sources.getCameras().size() > 1),
            content,
            sources.status(),
            sources.getCameras());
    page =
        Controls.createPage(
            "Live",
            Bindings.createStringBinding(
                this::formatSummary,
                photos.shown(),
                sources.status(),
                selectedRate,
                content,
                sources.getCameras()),
            new HBox(
                16,
                Controls.setGrowing(new VBox(8, Controls.setGrowing(stack), createPhotoBar())),
                faceList.getNode()),
            Controls.bindVisibility(canReturn, back),
            new SourceMenu(context, this::pickFile, this::pickDirectory, photos::close).getButton(),
            Controls.createButton("Add person", Feather.USER_PLUS, this::addPerson, Styles.ACCENT));
    addStylesheet(page);
    Controls.acceptDrops(page, photos::open);
    photos
        .shown()
        .subscribe(image -> {
          photoView.image().set(image == null ? null : image.image());
          photoView.setAnnotations(image == null ? List.of() : image.getAnnotations());
          updateFaceList();
        });
    content.subscribe(_ -> setShowing(showing));
    selectedResults.subscribe(_ -> updateFaceList());
    sources.status().subscribe(_ -> updateFaceList());
  }

  static void addStylesheet(Parent root) {
    root.getStylesheets().add(String.valueOf(LiveView.class.getResource("live.css")));
  }

  private Content chooseContent() {
    if (photos.shown().get() != null) {
      return Content.PHOTO;
    }
    return sources.status().get().isCamera() && sources.getCameras().size() > 1 && !enlarged.get()
        ? Content.GRID
        : Content.FEED;
  }

  private Node showWhile(Content required, Node node) {
    return Controls.bindVisibility(content.map(current -> current == required), node);
  }

  private Node createPhotoBar() {
    return Controls.bindVisibility(
        Bindings.createBooleanBinding(photos::hasSeveralPhotos, photos.shown()),
        Controls.createRow(
            8,
            Controls.createButton("Previous", Feather.CHEVRON_LEFT, () -> photos.step(-1)),
            Controls.createButton("Next", Feather.CHEVRON_RIGHT, () -> photos.step(1)),
            Controls.createSpacer(),
            Controls.createButton(
                "Enrol these…",
                () -> new FileEnrolmentActions(context).add(photos.getOpenedPaths(), ""))));
  }

  @Override
  public Node getNode() {
    return page;
  }

  @Override
  public void setShowing(boolean showing) {
    this.showing = showing;
    feedView.setShowing(showing && content.getValue() == Content.FEED);
    grid.setShowing(showing && content.getValue() == Content.GRID);
    updateFaceList();
  }

  /** Asks for a photo or video, and identifies it. */
  public void pickFile() {
    context
        .files()
        .chooseFile("Open a photo or video")
        .ifPresent(file -> photos.open(List.of(file)));
  }

  private void pickDirectory() {
    context
        .files()
        .chooseDirectory("Identify a folder of photos")
        .ifPresent(directory -> photos.open(List.of(directory)));
  }

  private void updateFaceList() {
    IdentifiedImage image = photos.shown().get();
    if (image != null) {
      faceList.show(
          "In this photo",
          image.digest(),
          image.getAnnotations(),
          id -> Optional.of(image.inspect((int) id).crop()),
          Set.of());
    } else if (showing) {
      SourceFeed feed = sources.selected().get();
      Preview preview = feed.preview();
      Set<Long> unverifiedIds =
          preview.frameResult().get().faces().stream()
              .filter(face -> feed.isLogging() && !face.verified())
              .map(face -> (long) face.track())
              .collect(Collectors.toSet());
      faceList.show(
          feed.getName().isEmpty() ? "Here now" : feed.getName(),
          List.of(feed, feed.status().get()),
          preview.getAnnotations(),
          preview::getCrop,
          unverifiedIds);
    }
  }

  private void labelFace(FaceAnnotation annotation) {
    IdentifiedImage image = photos.shown().get();
    Optional<InspectedFace> face =
        image == null
            ? sources.preview().inspect(annotation.id())
            : Optional.of(image.inspect((int) annotation.id()));
    face.ifPresent(inspected -> new FaceLabellingActions(context).ask(inspected, annotation));
  }

  /** Enrols at the selected camera if it works, and otherwise from photos. */
  public void addPerson() {
    switch (sources.status().get().state()) {
      case WAITING, FAILED -> new FileEnrolmentActions(context).pickPhotos("");
      case STARTING, RUNNING, OFF, ENDED -> {
        photos.close();
        GuidedEnrolmentDialog.show(context, "");
      }
    }
  }

  private void returnToCameras() {
    photos.close();
    enlarged.set(false);
    if (!sources.status().get().isCamera()) {
      sources.closeVideo();
    }
  }

  private List<Node> createRecoveryButtons(FeedStatus status) {
    Button open = Controls.createButton("Open a photo or video", Feather.FOLDER, this::pickFile);
    Runnable resume = () -> sources.selected().get().resume();
    return switch (status.state()) {
      case STARTING, RUNNING -> List.of();
      case WAITING -> List.of(open);
      case OFF ->
          List.of(Controls.createButton("Turn it on", Feather.VIDEO, resume, Styles.ACCENT), open);
      case ENDED -> List.of(Controls.createButton("Play again", Feather.REFRESH_CW, resume), open);
      case FAILED -> List.of(Controls.createButton("Try again", Feather.REFRESH_CW, resume), open);
    };
  }

  private String formatSummary() {
    IdentifiedImage image = photos.shown().get();
    if (image != null) {
      return photos.formatSummary(image);
    }
    if (content.getValue() == Content.GRID) {
      return TextFormats.formatCount(sources.getCameras().size(), "camera");
    }
    SourceFeed feed = sources.selected().get();
    String rate = feed.preview().rate().get();
    if (feed.status().get().state() != VideoSourceModel.State.RUNNING) {
      return feed.getName().isEmpty()
          ? "Drop photos, a folder or a video here to identify them"
          : feed.getName();
    }
    return rate.isEmpty() ? feed.getLabel() : rate + " · " + feed.getLabel();
  }
}
