package app.mien.cli;

import static app.mien.SyntheticImages.blend;
import static app.mien.SyntheticImages.copy;
import static app.mien.SyntheticImages.createBlank;
import static app.mien.SyntheticImages.createRow;
import static app.mien.SyntheticImages.sample;
import static app.mien.SyntheticImages.save;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.media.Photo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PhotoCommandsTest {
  @TempDir Path directory;

  private CommandResult runMien(Object... args) {
    return CommandResult.mien(
        Stream.concat(Stream.of("--home", directory.resolve("home")), Stream.of(args)).toArray());
  }

  private JsonNode getFace(String photo) {
    return getFace(sample(photo));
  }

  private JsonNode getFace(Path photo) {
    return runMien("identify", "--json", photo).json().getFirst().at("/faces/0");
  }

  @Test
  void theDemoNamesEveryoneAndDrawsThem() {
    CommandResult demo = CommandResult.mien("demo", "--picture", directory.resolve("demo.png"));

    assertThat(demo.exit()).isZero();
    assertThat(demo.out())
        .containsPattern("2.png +A +1000 .* A +1000")
        .containsPattern("strangers.1.png +Unknown +0000 .* Unknown +0000");
    assertThat(Photo.read(directory.resolve("demo.png")).width()).isGreaterThan(500);
  }

  @Test
  void identifyPrintsNamesCodesAndBoxes() {
    assertThat(runMien("enrol", sample("enrol")).exit()).isZero();
    JsonNode known = getFace("unseen/A/2.png");
    JsonNode stranger = getFace("strangers/1.png");

    assertThat(known.propertyNames())
        .containsExactly("box", "name", "code", "confidence", "closest");
    assertThat(known.get("name").asString()).isEqualTo("A");
    assertThat(known.get("code").asString()).isEqualTo("1000");
    assertThat(known.at("/box/x").asInt() + known.at("/box/width").asInt()).isBetween(60, 92);
    assertThat(stranger.get("name").isNull()).isTrue();
    assertThat(stranger.get("code").asString()).isEqualTo("0000");
    assertThat(stranger.get("confidence").asDouble()).isLessThan(0.5);
    assertThat(stranger.get("closest").asString()).isIn("A", "B", "C", "D");
  }

  @Test
  void anEmptyGallerySaysHowToEnrol() {
    CommandResult run = runMien("identify", sample("unseen"));

    assertThat(run.exit()).isEqualTo(1);
    assertThat(run.err()).contains("mien enrol --name");
  }

  @Test
  void aFlatFolderShowsBothWaysToEnrol() {
    CommandResult run = runMien("enrol", sample("enrol/A"));

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("mien enrol --name NAME", "mien enrol FOLDER");
  }

  @Test
  void aDamagedFileIsNamedAndTheBatchGoesOn() throws IOException {
    Path photos = directory.resolve("photos/A");
    byte[] jpeg = Files.readAllBytes(save(createRow("enrol/A/1.png"), photos.resolve("1.jpg")));
    Files.write(photos.resolve("2.jpg"), Arrays.copyOf(jpeg, jpeg.length * 3 / 4));
    save(createBlank(200, 200), photos.resolve("3.jpg"));
    Files.writeString(photos.resolve("notes.txt"), "not a photo");

    CommandResult enrol = runMien("enrol", photos.getParent());
    CommandResult identify = runMien("identify", "--json", photos);

    assertThat(enrol.exit()).isEqualTo(1);
    assertThat(enrol.out()).contains("A: 1 photo added");
    assertThat(enrol.err()).contains("2.jpg: ", "3.jpg: skipped: no face").doesNotContain("notes");
    assertThat(identify.exit()).isEqualTo(1);
    assertThat(identify.json())
        .extracting(line -> line.has("error") ? -1 : line.get("faces").size())
        .containsExactly(1, -1, 0);
  }

  @Test
  void aPhotoWithNoFaceFailsEnrolmentOnlyIfItsPersonGetsNoOther() {
    Path empty = save(createBlank(200, 200), directory.resolve("wall.jpg"));

    assertThat(runMien("enrol", "--name", "A", empty).exit()).isEqualTo(1);
    assertThat(runMien("enrol", "--name", "A", empty, sample("enrol/A/1.png")).exit()).isZero();
  }

  @Test
  void codesCloseUpAndNamesFollowEveryChange() {
    runMien("enrol", sample("enrol"));
    runMien("people", "forget", "A");
    runMien("people", "rename", "C", "Z");
    runMien("enrol", "--no-train", "--name", "E", sample("strangers/1.png"));

    assertThat(runMien("people", "list", "--json").out().lines())
        .containsExactly(
            "{\"name\":\"B\",\"code\":\"1000\",\"photos\":5,\"member_id\":null,\"group\":null,\"label\":\"B\",\"archived\":false}",
            "{\"name\":\"Z\",\"code\":\"0100\",\"photos\":5,\"member_id\":null,\"group\":null,\"label\":\"Z\",\"archived\":false}",
            "{\"name\":\"D\",\"code\":\"0010\",\"photos\":5,\"member_id\":null,\"group\":null,\"label\":\"D\",\"archived\":false}",
            "{\"name\":\"E\",\"code\":\"0001\",\"photos\":1,\"member_id\":null,\"group\":null,\"label\":\"E\",\"archived\":false}");
    assertThat(List.of("unseen/A/2.png", "unseen/C/2.png", "strangers/1.png"))
        .extracting(photo -> getFace(photo).get("code").asString())
        .containsExactly("0000", "0100", "0001");
  }

  @Test
  void aMistakeStopsOnceRejectedAndReturnsWhenThePatternIsRemoved() {
    Path lookAlike =
        save(blend("unseen/A/4.png", "strangers/1.png", 0.3), directory.resolve("like.jpg"));
    runMien("enrol", "--name", "A", sample("enrol/A"));
    assertThat(getFace(lookAlike).get("name").asString()).isEqualTo("A");

    assertThat(runMien("people", "reject", "A", lookAlike).err()).contains("Trained");
    assertThat(getFace(lookAlike).get("name").isNull()).isTrue();
    assertThat(getFace("unseen/A/2.png").get("name").asString()).isEqualTo("A");

    JsonNode pattern = runMien("people", "show", "A", "--json").json().getLast();
    assertThat(pattern.get("kind").asString()).isEqualTo("not-this-person");
    runMien("people", "remove-photo", pattern.get("id").asString());
    assertThat(getFace(lookAlike).get("name").asString()).isEqualTo("A");
  }

  @Test
  void enrollingARejectedPhotoTakesTheRejectionBack() {
    runMien("enrol", "--name", "A", sample("enrol/A"));
    runMien("people", "reject", "A", sample("strangers/1.png"));
    assertThat(runMien("people", "show", "A", "--json").out()).contains("not-this-person");

    runMien("enrol", "--force", "--name", "A", sample("strangers/1.png"));
    assertThat(runMien("people", "show", "A", "--json").out()).doesNotContain("not-this-person");
  }

  @Test
  void everyFormatOfAPhotoGivesItsName() {
    runMien("enrol", sample("enrol"));

    assertThat(runMien("identify", "--json", "src/test/resources/app/mien/media").json())
        .hasSizeGreaterThan(10)
        .allSatisfy(line -> assertThat(line.findValuesAsString("name")).containsExactly("A"));
  }

  @Test
  void helpListsEveryCommandAndAMistypedOneGetsASuggestion() {
    assertThat(CommandResult.mien("--help").out())
        .contains("demo", "enrol, enroll", "sightings", "serve");
    assertThat(CommandResult.mien("peple").err()).contains("mien people");
    assertThat(CommandResult.mien("enroll", "--help").out()).contains("--name");
  }

  @Test
  void theGalleryRemembersHowToTrain() {
    runMien("enrol", sample("enrol"));
    runMien(
        "train", "--features", "pixels", "--size", "16", "--trainer", "online", "--hidden", "8");

    assertThat(runMien("train", "--max-epochs", "1", "--goal", "0").out())
        .contains("256-40-4, pixels features, online trainer", "the epoch limit was reached");
    assertThat(runMien("train", "--defaults").out())
        .contains("192-132-4, embedding features, batch");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "train --size 2",
        "train --rate -1",
        "train --trainer fast",
        "identify",
        "enrol",
        "identify --json --csv x",
        "peple"
      })
  void wrongUsageExitsWithTwo(String line) {
    CommandResult run = runMien((Object[]) line.split(" ", -1));

    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains("--help").doesNotContain("Exception");
  }

  @Test
  void annotatingOverwritesNeitherOriginalsNorOtherResults() throws IOException {
    runMien("enrol", "--name", "../../up", sample("enrol/A"));
    Path photos = directory.resolve("photos");
    byte[] original =
        Files.readAllBytes(save(createRow("unseen/A/2.png"), photos.resolve("x.jpg")));
    copy("unseen/A/4.png", photos.resolve("x.png"));

    assertThat(runMien("identify", photos, "--annotate", photos).exit()).isZero();
    assertThat(photos.resolve("x.jpg")).hasBinaryContent(original);
    assertThat(photos.toFile().list())
        .containsExactlyInAnyOrder("x.jpg", "x.png", "x-2.jpg", "x-3.jpg");
  }

  @Test
  void namesStayTextInSpreadsheetsAndPages() {
    String name = "=1+1 \"<script>\" \u05d0\u05d1 \ud83d\ude00";
    runMien("enrol", "--name", name, sample("enrol/A"));
    runMien("enrol", "--name", "B", sample("enrol/B"));
    copy("unseen/A/2.png", directory.resolve("known/B/1.png"));
    Path page = directory.resolve("report.html");

    assertThat(getFace("unseen/A/2.png").get("name").asString()).isEqualTo(name);
    assertThat(runMien("identify", "--csv", sample("unseen/A/2.png")).out())
        .contains(",\"'=1+1 \"\"<script>\"\" ");
    assertThat(runMien("evaluate", "--known", directory.resolve("known"), "--report", page).out())
        .contains("B, named " + name);
    assertThat(page)
        .content(UTF_8)
        .contains("&lt;script&gt;", "<svg", "data:image/jpeg")
        .doesNotContain("<script");
  }
}
