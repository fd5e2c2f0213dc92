package app.mien.ui;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.Mien;
import app.mien.gallery.Sighting;
import app.mien.gallery.SightingRepository;
import app.mien.ui.model.ScreenId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SightingsScreenTest {
  @TempDir Path directory;

  private Path home() {
    return directory.resolve("gallery");
  }

  @Test
  void onlyEnrolledPeopleAreLoggedAndOnlyOnceItIsSwitchedOn() {
    Path camera =
        UiTestDriver.video(directory.resolve("camera.mp4"), "unseen/A/2.png", "strangers/1.png");
    try (Mien gallery = Mien.open(UiTestDriver.gallery(home(), "A"))) {
      try (var user = new UiTestDriver(home(), camera, false)) {
        user.waitForText("In view: A");
      }
      assertThat(gallery.gallery().sightings().findAll()).isEmpty();
      try (var user = new UiTestDriver(home(), camera, false)) {
        user.click(ScreenId.SIGHTINGS.title())
            .waitForText("Logging is off")
            .click("Log arrivals")
            .waitUntil("a visit", () -> !gallery.gallery().sightings().findAll().isEmpty());
      }
      assertThat(gallery.gallery().sightings().findAll())
          .extracting(Sighting::name)
          .containsOnly("A");
    }
  }

  @Test
  void aVideoThatIsOpenedIsNotAttendance() {
    try (Mien gallery = Mien.open(UiTestDriver.gallery(home(), "A"))) {
      gallery.gallery().sightings().setLogging(true);
      try (var user = new UiTestDriver(home())) {
        user.setPickedFiles(UiTestDriver.video(directory.resolve("old.mp4"), "unseen/A/2.png"))
            .click("Photo or video…");
        user.waitForText("The video has ended").click("Review").waitForText("Is this A?");
      }
      assertThat(gallery.gallery().sightings().findAll()).isEmpty();
    }
  }

  @Test
  void aVisitIsAddedCorrectedExportedAndDeleted() throws IOException {
    Path csv = directory.resolve("day.csv");
    try (var user = new UiTestDriver(UiTestDriver.gallery(home(), "A", "B"))) {
      user.click(ScreenId.SIGHTINGS.title()).click("The day before").click("Add a visit");
      user.enter("Name or member id", "A")
          .enter("Arrived", "9:05")
          .enter("Left", "8:00")
          .click("Save")
          .waitForText("cannot end before it begins");
      user.enter("Left", "5:30pm").click("Save").waitForText("17:30");
      user.click("Correct…")
          .enter("Name or member id", "B")
          .enter("Left", "10:05")
          .click("Save")
          .waitForText("10:05");
      user.setPickedFiles(csv)
          .click("Export…")
          .enter("First day", "yesterday")
          .enter("Last day", "yesterday")
          .enter("Format", "CSV: one row a member a day")
          .click("Save…")
          .waitForText("Saved day.csv");
      assertThat(Files.readAllLines(csv))
          .hasSize(3)
          .last()
          .asString()
          .endsWith(",B,,present,09:05,10:05,60,true");
      user.click("Delete visit")
          .waitForText("0 of 2 here")
          .click("Undo")
          .waitForText("1 of 2 here");
    }
  }

  @Test
  void aRosterIsImportedAndAMemberIsConfirmedExcusedAndArchived() throws IOException {
    Path roster = Files.writeString(directory.resolve("roster.csv"), "id,name\n1,Ann\n2,Bob");
    try (Mien mien = Mien.open(home());
        var user = new UiTestDriver(home())) {
      user.click(ScreenId.SIGHTINGS.title())
          .setPickedFiles(roster)
          .click("Import a roster…")
          .click("Import");
      user.waitForText("Members with no usable photo (2)").click("Close");
      SightingRepository log = mien.gallery().sightings();
      Sighting visit =
          log.add(mien.faces().getPerson("1"), Instant.now(), Instant.now(), "door").orElseThrow();
      log.setVerified(visit.id(), false);

      user.waitForText("1 unverified").click("Confirm").waitForText("1 of 2 here, 1 absent");
      user.selectRow("Members", 1)
          .click("Excuse…")
          .click("Excuse")
          .waitForText("1 of 2 here, 1 excused");
      user.click("Archive…").click("Archive").waitForText("Archived Bob");
      assertThat(mien.faces().getPerson("2").archived()).isTrue();
    }
  }

  @Test
  void aShorterRetentionAsksBeforeItDeletes() {
    try (Mien gallery = Mien.open(UiTestDriver.gallery(home(), "A"));
        var user = new UiTestDriver(home())) {
      SightingRepository log = gallery.gallery().sightings();
      Instant old = Instant.now().minus(Duration.ofDays(40));
      gallery.attendance().addVisit("A", old, old);
      user.click(ScreenId.SIGHTINGS.title())
          .click("Retention and snapshots…")
          .enter("Days to keep visits", "30")
          .click("Save")
          .waitForText("Delete 1 older visit?");
      assertThat(log.findAll()).hasSize(1);
      user.click("Delete").waitForText("kept for 30 days");
      assertThat(log.findAll()).isEmpty();
    }
  }
}
