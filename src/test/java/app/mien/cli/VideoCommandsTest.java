package app.mien.cli;

import static app.mien.SyntheticImages.sample;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.LocalServerSupport;
import app.mien.events.FakeWebhookServer;
import app.mien.live.SyntheticVideo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Timeout(60)
class VideoCommandsTest {
  private static final String A = "unseen/A/2.png";
  private static final String B = "unseen/B/2.png";

  @TempDir Path directory;

  private CommandResult runMien(Object... args) {
    return CommandResult.mien(
        Stream.concat(Stream.of("--home", directory.resolve("home")), Stream.of(args)).toArray());
  }

  private Path writeVideo(SyntheticVideo video) {
    return video.write(directory.resolve("é 영상.mp4"));
  }

  private Path createGalleryAndVideo() {
    GalleryFixtures.ofSamples(directory.resolve("home")).close();
    return writeVideo(new SyntheticVideo().of(1, A).of(2.5).of(1, "strangers/1.png"));
  }

  private String identifyName(String photo) {
    return runMien("identify", "--json", sample(photo))
        .json()
        .getFirst()
        .at("/faces/0/name")
        .toString();
  }

  @Test
  void watchPrintsAndPostsTheSameEventsAndLogsNothingUnasked() {
    try (var webhook = new FakeWebhookServer()) {
      CommandResult run =
          runMien(
              "watch",
              "--json",
              "--video",
              createGalleryAndVideo(),
              "--webhook",
              webhook.getUrl("", "/"));
      List<JsonNode> events = run.json();

      assertThat(run.exit()).isZero();
      assertThat(events.getFirst().propertyNames())
          .containsExactly(
              "event",
              "track",
              "name",
              "seconds",
              "source",
              "time",
              "confidence",
              "member_id",
              "verified");
      assertThat(events)
          .map(event -> event.get("event").asString() + " " + event.get("name"))
          .containsExactly("arrived \"A\"", "left \"A\"", "arrived null", "left null");
      assertThat(events.get(1).get("seconds").asDouble()).isBetween(0.9, 1.0);
      assertThat(webhook.posts)
          .map(FakeWebhookServer.RecordedRequest::body)
          .isEqualTo(run.out().lines().toList());
    }
    assertThat(runMien("sightings", "--json").out()).isEmpty();
  }

  @Test
  void aDeadReceiverCostsOnlyItsOwnEvents() throws IOException {
    String dead = "http://127.0.0.1:" + LocalServerSupport.findFreePort();
    CommandResult run =
        runMien("watch", "--log", "--video", createGalleryAndVideo(), "--webhook", dead);

    assertThat(run.exit()).isOne();
    assertThat(run.out().lines()).hasSize(4).contains("0:00:01.0  left     A  (track 1)");
    assertThat(run.err()).contains(dead + ": 4.");
    assertThat(runMien("sightings", "--json").json())
        .map(row -> row.get("name").asString())
        .containsOnly("A");
  }

  @Test
  void aVideoThatBreaksOffGivesItsEventsAndThenAnError() throws IOException {
    Path video = createGalleryAndVideo();
    byte[] bytes = Files.readAllBytes(video);
    Files.write(video, Arrays.copyOf(bytes, bytes.length - 2000));
    CommandResult run = runMien("watch", "--video", video);

    assertThat(run.exit()).isOne();
    assertThat(run.out()).contains("arrived  A", "left     A");
    assertThat(run.err()).contains("Cannot read the rest of " + video);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "watch --video URL",
        "watch --camera URL",
        "watch URL",
        "watch URL URL",
        "watch --video URL@",
        "watch --video URL --mqtt URL",
        "enrol --name A URL",
        "enrol --name A --camera URL"
      })
  void noMessageShowsACamerasPassword(String command) throws IOException {
    GalleryFixtures.ofSamples(directory.resolve("home")).close();
    String url = "rtsp://a:secret@127.0.0.1:" + LocalServerSupport.findFreePort() + "/door";
    CommandResult run = runMien((Object[]) command.replace("URL", url).split(" "));

    assertThat(run.exit()).isPositive();
    assertThat(run.out() + run.err()).isNotBlank().doesNotContain("secret", "Exception");
  }

  @Test
  void enrolTakesAVideosSubjectAndNotThePasserByAndOnlyOnce() {
    Path video = writeVideo(new SyntheticVideo().of(1, A).of(0.5, A, B).of(1, "unseen/A/4.png"));

    assertThat(runMien("enrol", "--name", "A", video).exit()).isZero();
    assertThat(identifyName("unseen/A/6.png")).isEqualTo("\"A\"");
    assertThat(identifyName(B)).isEqualTo("null");
    assertThat(runMien("enrol", "--name", "A", video).out()).startsWith("A: 0 photos added");
  }

  @Test
  void aVideoOfTwoPeopleNeedsAPhotoToSayWhichIsMeant() {
    Path video = writeVideo(new SyntheticVideo().of(1, A, B));
    CommandResult unclear = runMien("enrol", "--name", "B", video);

    assertThat(unclear.exit()).isOne();
    assertThat(unclear.err()).contains("none is clearly B");

    CommandResult clear = runMien("enrol", "--name", "B", video, sample("enrol/B/1.png"));

    assertThat(clear.out()).matches("B: [2-9] photos added\\R");
    assertThat(identifyName(A)).isEqualTo("null");
  }

  @Test
  void aVideoWithNoFaceEnrolsNobody() {
    CommandResult run = runMien("enrol", "--name", "A", writeVideo(new SyntheticVideo().of(0.5)));

    assertThat(run.exit()).isOne();
    assertThat(run.err()).contains("no face was found");
    assertThat(runMien("people", "list", "--json").out()).isEmpty();
  }
}
