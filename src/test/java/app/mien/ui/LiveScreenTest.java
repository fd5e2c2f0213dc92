package app.mien.ui;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.events.FakeWebhookServer;
import app.mien.gallery.Person;
import app.mien.gallery.Sighting;
import app.mien.live.SyntheticVideo;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.input.KeyCode;
import javafx.stage.WindowEvent;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveScreenTest {
  @TempDir Path directory;

  private Path getHome() {
    return directory.resolve("gallery");
  }

  private Path writeCameraVideo(String... photos) {
    return UiTestDriver.video(directory.resolve("camera.mp4"), photos);
  }

  @Test
  void aNewUserIsEnrolledRecognisedCorrectedAndForgotten() {
    try (var user = new UiTestDriver(getHome(), writeCameraVideo("unseen/A/2.png"), false);
        Mien gallery = Mien.open(getHome())) {
      user.waitForText("In view: Unknown");
      user.click("Add person").waitForText("Turn your head").enter("Name", "B").click("Save");
      user.waitForText("In view: B");

      user.click("People").click("B").click("Rename…").enter("New name", "A").click("Rename");
      user.click("Training").waitForText("In use: 192-129-1 network");
      user.click("Live").waitForText("In view: A");
      assertThat(gallery.people()).extracting(Person::name).containsExactly("A");

      user.click("People").click("Forget…").click("Forget").waitForText("Nobody is enrolled yet");
      user.click("Live").waitForText("In view: Unknown");
      assertThat(gallery.people()).isEmpty();
    }
  }

  @Test
  void clickingAnUnknownFaceEnrolsThatFaceAlone() {
    try (var user =
        new UiTestDriver(
            UiTestDriver.gallery(getHome(), "A"),
            writeCameraVideo("unseen/A/2.png", "unseen/B/2.png"),
            false)) {
      user.waitForText("In view: A").waitForText("In view: Unknown").click("Face: Unknown");
      user.enter("Name", "A").click("Save").waitForText("A is enrolled already, with another face");
      user.enter("Name", "B").click("Save");
      user.waitForText("In view: B").waitForText("In view: A").waitForNoText("In view: Unknown");
    }
  }

  @Test
  void guidedEnrolmentSaysWhatIsWrongAndCannotBeSaved() {
    try (var user =
        new UiTestDriver(getHome(), writeCameraVideo("unseen/A/2.png", "unseen/B/2.png"), false)) {
      user.waitForText("In view")
          .click("Add person")
          .enter("Name", "A")
          .waitForText("Two faces are in view");
      assertThat(
              UiTestDriver.callOnFxThread(
                  () -> user.stage().getScene().lookup(".dialog-box .button:default").isDisabled()))
          .isTrue();
      user.press(KeyCode.ESCAPE).waitForNoText("Two faces");
    }
  }

  @Test
  void aFaceThatHasANameGetsAWarningBeforeASecond() {
    try (var user =
            new UiTestDriver(
                UiTestDriver.gallery(getHome(), "A"), writeCameraVideo("unseen/A/2.png"), false);
        Mien gallery = Mien.open(getHome())) {
      user.waitForText("In view: A").click("Add person").enter("Name", "B").click("Save");
      user.waitForText("This face is enrolled already, as A");
      assertThat(gallery.people()).hasSize(1);
      user.click("Save anyway").waitForText("Added 1 photo of B");
      user.click("Review")
          .waitForText("A and B look like one person")
          .click("Merge")
          .waitForText("Merged B into A");
      assertThat(gallery.people()).extracting(Person::photos).containsExactly(6);
    }
  }

  @Test
  void notThisPersonStopsTheNameUntilItIsTakenBack() {
    try (Mien gallery = Mien.open(getHome())) {
      gallery.enrol("A", List.of(SyntheticImages.sample("enrol/B/9.png")));
    }
    try (var user = new UiTestDriver(getHome(), writeCameraVideo("unseen/B/6.png"), false)) {
      user.click("Face: A").click("Not this person").waitForText("In view: Unknown");
      user.click("Training").waitForText("In use").click("Live").waitForText("In view: Unknown");
      user.click("People").click("A").click("Take this back");
      user.click("Live").waitForText("In view: A");
    }
  }

  @Test
  void reviewStoresNobodyUntilTheyAreNamed() {
    try (var user =
            new UiTestDriver(
                UiTestDriver.gallery(getHome(), "A"),
                writeCameraVideo("unseen/A/2.png", "unseen/B/2.png"),
                false);
        Mien gallery = Mien.open(getHome())) {
      user.waitForText("In view: A").waitForText("In view: Unknown").click("Turn the camera off");
      user.click("Review").waitForText("Is this A?").waitForText("Unknown");
      assertThat(user.count("question")).isEqualTo(2);
      assertThat(gallery.gallery().faces().findAll()).hasSize(5);

      user.click("Yes").waitForNoText("Is this A?");
      user.click("Name…").enter("Name", "B").click("Save").waitForText("Nothing to review");
      assertThat(gallery.people().getFirst().photos()).isGreaterThan(5);
      assertThat(
              gallery
                  .identify(SyntheticImages.sample("unseen/B/2.png"))
                  .getFirst()
                  .identity()
                  .label())
          .isEqualTo("B");
    }
  }

  @Test
  void withNoCameraAPhotoOrAVideoIsIdentifiedInPlace() {
    Path photo =
        SyntheticImages.save(
            SyntheticImages.createRow("unseen/A/2.png", "strangers/1.png"),
            directory.resolve("two.jpg"));
    try (var user = new UiTestDriver(UiTestDriver.gallery(getHome(), "A", "B"))) {
      user.waitForText("missing.mp4").setPickedFiles(photo).click("Open a photo or video");
      user.waitForText("2 faces · two.jpg").waitForText("Face: Unknown");
      user.click("Face: A")
          .click("Look inside")
          .waitForText("192 values")
          .waitForText("→ 1")
          .waitForText("→ 0")
          .waitForText("Confidence");
      user.click("Live")
          .setPickedFiles(writeCameraVideo("unseen/B/2.png"))
          .click("Photo or video…");
      user.waitForText("The video has ended").click("Review").waitForText("Is this B?");
    }
  }

  @Test
  void theKioskSaysThatLoggingIsOffAndHidesEverythingElse() {
    try (var user =
        new UiTestDriver(
            UiTestDriver.gallery(getHome(), "A"), writeCameraVideo("unseen/A/2.png"), true)) {
      user.waitForText("Hello, A")
          .waitForText("Attendance is not being recorded")
          .press(KeyCode.F1);
      assertThat(user.count("entry") + user.count("dialog-box")).isZero();
      user.press(KeyCode.ESCAPE).waitForText("People").waitForNoText("Hello");
    }
  }

  @Test
  void namedCamerasShareTheScreenAndGoOnLoggingWhileAVideoIsOpen() {
    Path back = UiTestDriver.video(directory.resolve("back.mp4"), "unseen/B/2.png");
    try (var user =
            new UiTestDriver(
                UiTestDriver.gallery(getHome(), "A", "B"),
                writeCameraVideo("unseen/A/2.png"),
                false);
        Mien mien = Mien.open(getHome())) {
      user.click("Named cameras and streams…")
          .enter("Name", "Back door")
          .enter("Address", "a:b@c")
          .click("Add");
      user.waitForText("looks like rtsp://")
          .enter("Address", back.toString())
          .click("Add")
          .waitForText("Remove Back door")
          .click("Close");
      user.waitForText("2 cameras")
          .waitForText("Face: A")
          .waitForText("Face: B")
          .click("Back door")
          .waitForText("In view: B")
          .waitForNoText("Face: A");
      user.setPickedFiles(UiTestDriver.video(directory.resolve("opened.mp4"), "strangers/1.png"))
          .click("Photo or video…");
      user.waitForText("The video has ended");
      mien.attendance().setLogging(true);
      user.waitUntil(
          "both cameras' visits", () -> mien.gallery().sightings().findAll().size() == 2);
      assertThat(mien.gallery().sightings().findAll())
          .extracting(Sighting::name, Sighting::source)
          .contains(Tuple.tuple("B", "Back door"));
      user.click("All cameras").waitForText("2 cameras");
      mien.live().removeSource("Back door");
      user.waitForNoText("Back door").waitForText("In view: A");
    }
  }

  @Test
  void aDirectoryIsIdentifiedPhotoByPhotoAndEnrolsNobody() {
    SyntheticImages.copy("unseen/A/2.png", directory.resolve("photos/1.png"));
    SyntheticImages.copy("strangers/1.png", directory.resolve("photos/2.png"));
    try (var user = new UiTestDriver(UiTestDriver.gallery(getHome(), "A"));
        Mien mien = Mien.open(getHome())) {
      user.setPickedFiles(directory.resolve("photos"))
          .click("Folder of photos…")
          .waitForText("1 of 2")
          .waitForText("Face: A");
      user.click("Next").waitForText("2 of 2").waitForText("Face: Unknown");
      assertThat(mien.people()).hasSize(1);
    }
  }

  @Test
  void withNoCameraAndNobodyEnrolledTheHintDoesNotMentionLooking() {
    try (var user = new UiTestDriver(getHome())) {
      user.waitForText("Cannot show the camera")
          .waitForText("pick their photos")
          .waitForNoText("look at the camera")
          .waitForText("sample people");
    }
  }

  @Test
  void theKioskRecordsAVisitSendsItsEventsAndNeedsThePinToLeave() {
    Path video =
        new SyntheticVideo()
            .createTalkingFace(1.9, "unseen/A/2.png")
            .write(directory.resolve("camera.mp4"));
    try (var webhook = new FakeWebhookServer();
        Mien mien = Mien.open(UiTestDriver.gallery(getHome(), "A"));
        var user = new UiTestDriver(getHome(), video, false)) {
      mien.attendance().setLogging(true);
      user.waitForText("In view: A").click("Turn the camera off");
      user.click("Front desk settings…")
          .click("Ask for a PIN to leave the kiosk")
          .enter("PIN of 4 to 12 digits", "2580");
      user.click("Send events")
          .enter("Webhook", webhook.getUrl("", "/"))
          .click("Save")
          .waitForText("Saved the settings");
      user.press(KeyCode.F11).waitForText("Recorded ").waitForText("Welcome, A");
      user.waitUntil(
          "the arrival's event",
          () -> webhook.posts.stream().anyMatch(post -> post.body().contains("arrived")));
      user.waitUntil(
          "a close request",
          () -> {
            user.stage().fireEvent(new WindowEvent(user.stage(), WindowEvent.WINDOW_CLOSE_REQUEST));
            return true;
          });
      user.waitForText("Leave the kiosk")
          .press(KeyCode.ESCAPE)
          .waitForNoText("Leave the kiosk")
          .waitForText("Welcome, A");
      user.press(KeyCode.ESCAPE)
          .enter("PIN", "1111")
          .click("Leave")
          .waitForText("That PIN is wrong");
      user.enter("PIN", "2580").click("Leave").waitForText("People");
    }
  }

  @Test
  void theKioskPicksUpASourceThatComesBack() {
    try (var user =
        new UiTestDriver(
            UiTestDriver.gallery(getHome(), "A"), directory.resolve("camera.mp4"), true)) {
      user.waitForText("Camera offline").waitForNoText("camera.mp4");
      writeCameraVideo("unseen/A/2.png");
      user.waitForText("Hello, A");
    }
  }
}
