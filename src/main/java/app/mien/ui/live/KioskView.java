package app.mien.ui.live;

import app.mien.live.FrameResult;
import app.mien.ui.controls.Controls;
import app.mien.ui.controls.RepeatingTimer;
import app.mien.ui.controls.UiContext;
import app.mien.ui.controls.VideoPreviewView;
import app.mien.ui.controls.View;
import app.mien.ui.model.Preview;
import app.mien.ui.model.SourceFeed;
import app.mien.ui.model.TextFormats;
import app.mien.ui.model.VideoSourceModel;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.stream.Collectors;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.event.EventHandler;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The selected camera alone, with a message for each arrival. It can change nothing. */
public final class KioskView implements View {
  private final UiContext context;
  private final VideoPreviewView preview;
  private final Label headline = Controls.createLabel("", "kiosk-headline");
  private final Label detail = Controls.createLabel("", "kiosk-detail");
  private final StackPane symbol = Controls.addStyles(new StackPane(), "kiosk-symbol");
  private final Label clock = Controls.createLabel("", "clock");
  private final Label date = Controls.createLabel("", "date");
  private final Label offlineCameras = Controls.createLabel("", "kiosk-offline-cameras");
  private final RepeatingTimer timer = new RepeatingTimer(1, this::onTick);
  private final VBox root;
  private Subscription subscription = Subscription.EMPTY;
  private @Nullable KioskMessage shown;

  public KioskView(UiContext context) {
    this.context = context;
    // The banner explains a missing image. The source's own message may show its address.
    preview =
        new VideoPreviewView(
            context.videoSource().selected(), Preview.MAX_LONG_SIDE, _ -> new Region());
    preview
        .getImageView()
        .setCaptionFormatter(annotation -> annotation.isKnown() ? annotation.name() : "");
    var message = new VBox(headline, detail);
    message.setMinWidth(0);
    var time = new VBox(clock, date, offlineCameras);
    time.setAlignment(Pos.CENTER_RIGHT);
    time.setMinWidth(Region.USE_PREF_SIZE);
    offlineCameras.setMaxWidth(320);
    Controls.bindVisibility(offlineCameras.textProperty().isNotEmpty(), offlineCameras);
    root =
        Controls.addStyles(
            new VBox(
                Controls.setGrowing(preview.getNode()),
                Controls.addStyles(
                    Controls.createRow(24, symbol, Controls.setGrowing(message), time),
                    "kiosk-banner")),
            "kiosk");
    LiveView.addStylesheet(root);
  }

  @Override
  public Node getNode() {
    return root;
  }

  @Override
  public void setShowing(boolean showing) {
    subscription.unsubscribe();
    subscription = Subscription.EMPTY;
    if (showing) {
      VideoSourceModel sources = context.videoSource();
      sources.resumeCamera();
      ObservableValue<FrameResult> results =
          sources.selected().flatMap(feed -> feed.preview().frameResult());
      Window window = root.getScene().getWindow();
      EventHandler<WindowEvent> closeFilter =
          event -> {
            event.consume();
            KioskExit.request(context, window::hide);
          };
      window.addEventFilter(WindowEvent.WINDOW_CLOSE_REQUEST, closeFilter);
      subscription =
          Subscription.combine(
              results.subscribe(_ -> updateMessage()),
              sources.status().subscribe(_ -> updateMessage()),
              () -> window.removeEventFilter(WindowEvent.WINDOW_CLOSE_REQUEST, closeFilter));
    }
    preview.setShowing(showing);
    timer.setRunning(showing);
  }

  private void updateMessage() {
    SourceFeed feed = context.videoSource().selected().get();
    KioskMessage message =
        KioskMessage.create(
            feed.status().get().state(),
            feed.preview().frameResult().get().faces(),
            feed.isLogging(),
            name ->
                feed.findRecordedArrival(name)
                    .map(time -> LocalTime.ofInstant(time, ZoneId.systemDefault())));
    if (message.equals(shown)) {
      return;
    }
    shown = message;
    headline.setText(message.headline());
    detail.setText(message.detail());
    symbol
        .getChildren()
        .setAll(
            Controls.createIcon(
                switch (message.tone()) {
                  case NEUTRAL -> Feather.CAMERA;
                  case RECORDED -> Feather.CHECK_CIRCLE;
                  case PROMPT -> Feather.SMILE;
                  case REFUSED -> Feather.X_CIRCLE;
                  case OFFLINE -> Feather.VIDEO_OFF;
                }));
    for (KioskMessage.Tone tone : KioskMessage.Tone.values()) {
      root.pseudoClassStateChanged(
          PseudoClass.getPseudoClass(tone.name().toLowerCase(Locale.ROOT)), tone == message.tone());
    }
  }

  private void onTick() {
    ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
    clock.setText(now.toLocalTime().truncatedTo(ChronoUnit.MINUTES).toString());
    date.setText(TextFormats.formatDay(now.toLocalDate()));
    VideoSourceModel sources = context.videoSource();
    String names =
        sources.getCameras().stream()
            .filter(feed -> !feed.equals(sources.selected().get()) && !feed.getName().isEmpty())
            .filter(feed -> feed.status().get().state() != VideoSourceModel.State.RUNNING)
            .map(SourceFeed::getName)
            .collect(Collectors.joining(", "));
    offlineCameras.setText(names.isEmpty() ? "" : "Offline: " + names);
    sources.retryCameras();
  }
}
