package app.mien.ui.live;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import app.mien.identity.Identity;
import app.mien.identity.IdentityCode;
import app.mien.live.SyntheticVideo;
import app.mien.live.VideoRecogniser;
import app.mien.media.Frame;
import app.mien.tracking.TrackedFace;
import app.mien.ui.model.VideoSourceModel;
import app.mien.vision.FaceDetectionPipeline;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KioskMessageTest {
  private static TrackedFace face;

  @BeforeAll
  static void findFace(@TempDir Path home) {
    try (Mien mien = Mien.open(home);
        Frame frame = Frame.of(SyntheticVideo.createEmptyScene(0, "unseen/A/2.png"), 0)) {
      face =
          new VideoRecogniser(mien::recogniser, FaceDetectionPipeline.STANDARD)
              .processFrame(frame)
              .faces()
              .getFirst();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "RUNNING, A, true,  true,  true,  RECORDED, Recorded 08:55",
    "RUNNING, A, true,  true,  false, PROMPT,   One moment…",
    "RUNNING, A, false, true,  false, PROMPT,   Please nod or smile",
    "RUNNING, A, true,  false, true,  NEUTRAL,  'Hello, A'",
    "RUNNING, ?, true,  true,  false, REFUSED,  Not recognised",
    "WAITING, A, true,  true,  true,  OFFLINE,  Camera offline",
    "FAILED,  A, true,  true,  true,  OFFLINE,  Camera offline",
    "OFF,     A, true,  true,  true,  OFFLINE,  Camera offline"
  })
  void onlyAStoredVisitIsWelcomed(
      VideoSourceModel.State state,
      String name,
      boolean verified,
      boolean isLogging,
      boolean isStored,
      KioskMessage.Tone tone,
      String headline) {
    Identity identity =
        name.equals("?")
            ? new Identity.Unknown(Optional.of("A"), IdentityCode.unknown(1), 0.1)
            : new Identity.Known(name, new IdentityCode(0, 1), 0.9);
    KioskMessage message =
        KioskMessage.create(
            state,
            List.of(
                new TrackedFace(
                    1, face.face(), Optional.of(identity), face.observation(), verified)),
            isLogging,
            _ -> Optional.of(LocalTime.of(8, 55, 30)).filter(_ -> isStored));
    assertThat(message.tone()).isEqualTo(tone);
    assertThat(message.headline()).isEqualTo(headline);
    assertThat(message.detail().contains("Welcome")).isEqualTo(tone == KioskMessage.Tone.RECORDED);
  }
}
