package app.mien.ui;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.gallery.Person;
import app.mien.ui.model.ScreenId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.application.Application;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PeopleScreenTest {
  @TempDir Path directory;

  private Path home() {
    return directory.resolve("gallery");
  }

  @Test
  void aDirectoryOfDirectoriesIsEnrolledAndTrainedByItself() {
    try (var user = new UiTestDriver(home());
        Mien gallery = Mien.open(home())) {
      user.click("People").setPickedFiles(SyntheticImages.sample("enrol")).click("Choose a folder");
      user.waitForText("Add 4 people from 20 photos?")
          .click("Add")
          .waitForText("4 people · 20 photos")
          .waitForText("0010");
      user.waitUntil("training", () -> gallery.training().isUpToDate());
      user.enter("Search people", "c").waitForNoText("1000").waitForText("0010");
    }
  }

  @Test
  void aGroupPhotoEnrolsTheFaceThatIsClicked() {
    Path photo =
        SyntheticImages.save(
            SyntheticImages.createRow("enrol/A/1.png", "enrol/B/1.png"),
            directory.resolve("group.jpg"));
    try (var user = new UiTestDriver(UiTestDriver.gallery(home(), "A"));
        Mien gallery = Mien.open(home())) {
      user.click("People")
          .waitForText("1 person")
          .setPickedFiles(photo)
          .click("From photos or a group photo…");
      user.waitForText("Click the face to add")
          .click("Face: Unknown")
          .enter("Name", "B")
          .click("Save")
          .waitForText("2 people");
      assertThat(gallery.identify(photo))
          .extracting(face -> face.identity().label())
          .containsExactly("A", "B");
    }
  }

  @Test
  void filesThatCannotBeUsedAreNamedAndTheRestAreAdded() throws IOException {
    Path broken = Files.writeString(directory.resolve("broken.jpg"), "no picture");
    try (var user = new UiTestDriver(home())) {
      user.click("People")
          .setPickedFiles(broken, SyntheticImages.sample("enrol/A/1.png"))
          .click("Choose photos");
      user.enter("Name", "A")
          .click("Add")
          .waitForText("broken.jpg: not a picture")
          .click("Close")
          .waitForText("1 person · 1 photo");
    }
  }

  @Test
  void forgettingAsksAndRemovingAPhotoCanBeUndone() {
    try (var user = new UiTestDriver(UiTestDriver.gallery(home(), "A", "B"));
        Mien gallery = Mien.open(home())) {
      user.click("People").click("A").click("Forget…").click("Cancel");
      user.click("Rename…")
          .enter("New name", "B")
          .click("Rename")
          .waitForText("enrolled already")
          .click("Cancel");
      user.click("Remove this photo").waitForText("2 people · 9 photos");
      user.click("Undo").waitForText("2 people · 10 photos");
      assertThat(gallery.people()).extracting(Person::name).containsExactly("A", "B");
    }
  }

  @Test
  void anotherProcessesChangesShowAndNamesStayText() {
    String name = "_<b>=\"שלום\" 😀 %s";
    try (var user =
            new UiTestDriver(
                home(),
                UiTestDriver.video(directory.resolve("camera.mp4"), "unseen/A/2.png"),
                false);
        Mien other = Mien.open(home())) {
      user.waitForText("In view: Unknown");
      other.enrol(name, List.of(SyntheticImages.sample("enrol/A")));
      user.waitForText("In view: " + name).click("Review").waitForText(name);
      user.click("People").click(name).waitForText("Add photos");
      other.forget(name);
      user.waitForText("Nobody is enrolled yet");
      for (ScreenId screen : ScreenId.values()) {
        user.click(screen.title()).waitForNoText(name);
      }
    }
  }

  @Test
  void anExportIsImportedIntoAnotherWindow() {
    Path archive = directory.resolve("moved.zip");
    try (var user = new UiTestDriver(UiTestDriver.gallery(home(), "A", "B"))) {
      user.click("People")
          .waitForText("2 people")
          .setPickedFiles(archive)
          .click("Export the gallery…")
          .waitForText("Exported to moved.zip");
    }
    try (var user = new UiTestDriver(directory.resolve("other"))) {
      user.click("People")
          .setPickedFiles(SyntheticImages.sample("enrol/A/1.png"))
          .click("Import a gallery…")
          .waitForText("1.png");
      user.setPickedFiles(archive)
          .click("Import a gallery…")
          .waitForText("Added 2 people, 10 photos")
          .click("Close");
      user.click("Live")
          .setPickedFiles(SyntheticImages.sample("unseen/B/4.png"))
          .click("Photo or video…")
          .waitForText("Face: B");
    }
  }

  @Test
  void onlyTheCardsInViewAreBuilt() {
    try (Mien gallery = Mien.open(home())) {
      gallery
          .gallery()
          .write(() ->
              IntStream.range(0, 2500)
                  .mapToObj(n -> gallery.gallery().people().findOrAdd("P" + n))
                  .toList());
    }
    try (var user = new UiTestDriver(home())) {
      user.click("People").waitForText("2,500 people").waitForText("P0");
      assertThat(user.count("person-card")).isBetween(4L, 60L);
      user.enter("Search people", "p2499").click("P2499").waitForText("bit 2500");
    }
  }

  @Test
  void theSamplePeopleAreOneClickAwayAndCanBeUndone() {
    try (var user = new UiTestDriver(home())) {
      user.click("People").click("Add the sample people").waitForText("4 people · 20 photos");
      user.click("Undo").waitForText("Nobody is enrolled yet");
    }
  }

  @Test
  void aFlatDirectoryOfDifferentPeopleDoesNotBecomeOnePerson() throws IOException {
    Path photos = Files.createDirectory(directory.resolve("ids"));
    for (String name : List.of("A", "B", "C", "D")) {
      Files.copy(
          SyntheticImages.sample("enrol/" + name + "/1.png"),
          photos.resolve("Member_" + name + ".png"));
    }
    try (var user = new UiTestDriver(home());
        Mien gallery = Mien.open(home())) {
      user.click("People")
          .setPickedFiles(photos)
          .click("Choose a folder")
          .click("Add")
          .waitForText("Skipped 4 photos");
      assertThat(gallery.people()).isEmpty();
      user.click("One person for each file…")
          .waitForText("Add 4 people from 4 photos?")
          .click("Add");
      user.waitForText("4 people · 4 photos")
          .waitForText("Member C")
          .waitForText("1 photo · too few");
    }
  }

  @Test
  void aLeftOutPhotoIsMarkedUntilItIsConfirmedOrRemoved() {
    try (Mien gallery = Mien.open(UiTestDriver.gallery(home(), "A"));
        var user = new UiTestDriver(home())) {
      gallery.enrolment().addUnchecked("A", GalleryFixtures.loadSamples("enrol/B/1.png"));
      user.click("People").waitForText("6 photos · check one").click("A").waitForText("Left out");
      user.click("It is this person")
          .waitForNoText("Left out")
          .click("Undo")
          .waitForText("Left out");
      user.click("Review")
          .waitForText("training leaves it out")
          .click("Remove the photo")
          .waitForText("Nothing to review");
      assertThat(gallery.people()).extracting(Person::photos).containsExactly(5);
    }
  }

  @Test
  void aDamagedGalleryIsExplainedAndLeftAlone() throws IOException {
    UiTestDriver.gallery(home(), "A");
    try (Stream<Path> files = Files.list(home())) {
      for (Path file : files.toList()) {
        Files.writeString(file, "damage".repeat(1000));
      }
    }
    try (var user = new UiTestDriver(home())) {
      for (ScreenId screen : ScreenId.values()) {
        user.click(screen.title()).waitForText("is damaged");
      }
    }
  }

  @Test
  void theSizeAndThemeAreRemembered() {
    String chosen;
    try (var user = new UiTestDriver(home())) {
      user.click("People").waitForText("Nobody is enrolled yet");
      String before = UiTestDriver.callOnFxThread(Application::getUserAgentStylesheet);
      user.click("Light or dark")
          .waitUntil(
              "a new size",
              () -> {
                user.stage().setWidth(800);
                return true;
              });
      chosen = UiTestDriver.callOnFxThread(Application::getUserAgentStylesheet);
      assertThat(chosen).isNotEqualTo(before);
    }
    try (var user = new UiTestDriver(home())) {
      assertThat(UiTestDriver.callOnFxThread(Application::getUserAgentStylesheet))
          .isEqualTo(chosen);
      assertThat(UiTestDriver.callOnFxThread(user.stage()::getWidth)).isEqualTo(800);
    }
  }
}
