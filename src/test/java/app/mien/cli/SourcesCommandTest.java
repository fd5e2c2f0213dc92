package app.mien.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import app.mien.GalleryFixtures;
import app.mien.events.FakeWebhookServer;
import app.mien.live.SyntheticVideo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.stream.Stream;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class SourcesCommandTest {
  private static final String URL = "rtsp://admin:hunter2@127.0.0.1:1/token123";

  @TempDir Path directory;

  private Path getHome() {
    return directory.resolve("home");
  }

  private CommandResult run(Object... args) {
    return CommandResult.mien(
        Stream.concat(Stream.of("--home", getHome()), Stream.of(args)).toArray());
  }

  @Test
  void aPasswordIsNeverListedOrExportedAndIsErasedWithItsSource() throws IOException {
    GalleryFixtures.ofSamples(getHome()).close();
    CommandResult added = run("sources", "add", "Tür 1", URL, "--rotate", 180);
    CommandResult saved =
        run("service", "settings", "--mqtt", "mqtt://a:hunter2@127.0.0.1:1", "--pin", "86420975");
    assertThat(saved.out()).contains("mqtt://127.0.0.1:1").containsPattern("PIN: +set");
    assertThat(run("sources", "list", "--json").out().strip())
        .isEqualTo(
            "{\"name\":\"Tür 1\",\"kind\":\"stream\",\"address\":\"rtsp://127.0.0.1:1\",\"rotate\":180}");
    assertThat(added + " " + saved + run("sources", "list")).doesNotContain("hunter2", "token123");
    Path archive = directory.resolve("gallery.zip");
    assertThat(run("export", archive).exit()).isZero();
    try (var zip = new ZipInputStream(Files.newInputStream(archive))) {
      while (zip.getNextEntry() != null) {
        assertThat(new String(zip.readAllBytes(), ISO_8859_1))
            .doesNotContain("hunter2", "127.0.0.1", "desk.");
      }
    }
    assertThat(getHome().resolve("gallery.db"))
        .content(ISO_8859_1)
        .contains("hunter2")
        .doesNotContain("86420975");
    assertThat(run("sources", "remove", "TÜR 1").exit()).isZero();
    assertThat(run("service", "settings", "--no-events").exit()).isZero();
    assertThat(getHome().resolve("gallery.db")).content(ISO_8859_1).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource({
    "sources add URL front, cannot be an address",
    "sources add back admin:hunter2@127.0.0.1/1, looks like rtsp://",
    "sources add back missing.mp4, existing video file",
    "sources add FRONT URL, already",
    "sources add back URL --rotate 45, '0, 90, 180 or 270'",
    "sources remove back, The sources are: front",
    "watch --source back, The sources are: front",
    "watch --all --video URL, Give one source",
    "watch --all --rotate 90, keeps its own",
    "watch --all --home-assistant, MQTT broker",
    "service settings --pin 12, 4 to 12 digits",
    "service settings --mqtt URL, looks like mqtt://"
  })
  void badInputIsRefusedWithItsCauseAndChangesNothing(String command, String expected) {
    GalleryFixtures.ofSamples(getHome()).close();
    run("sources", "add", "front", URL);
    CommandResult result = run((Object[]) command.replace("URL", URL).split(" "));
    assertThat(result.exit()).isPositive();
    assertThat(result.out() + result.err())
        .contains(expected)
        .doesNotContain("hunter2", "Exception");
    assertThat(run("sources", "list").out().strip()).isEqualTo("front  rtsp://127.0.0.1:1");
  }

  @Test
  void anUnattendedWatchPicksUpNewSourcesAndReceivers() throws InterruptedException {
    GalleryFixtures.ofSamples(getHome()).close();
    run(
        "sources",
        "add",
        "front",
        new SyntheticVideo().of(0.5, "unseen/A/2.png").write(directory.resolve("a.mp4")));
    try (var webhook = new FakeWebhookServer()) {
      Thread watcher = Thread.ofPlatform().start(() -> run("watch", "--unattended"));
      try {
        await()
            .atMost(Duration.ofSeconds(30))
            .until(() -> run("sightings", "--entries", "--json").out().contains("front"));
        run("service", "settings", "--webhook", webhook.getUrl("", "/"));
        run(
            "sources",
            "add",
            "back",
            new SyntheticVideo().of(0.5, "unseen/B/2.png").write(directory.resolve("b.mp4")));
        while (!webhook.posts.take().body().matches(".*\"name\":\"B\".*\"source\":\"back\".*")) {}
      } finally {
        watcher.interrupt();
        watcher.join();
      }
    }
    assertThat(run("sightings", "--entries", "--json").out()).contains("back");
  }

  @Test
  void eventsOfSeveralSourcesCarryTheirSourceTimeAndMemberId() throws IOException {
    GalleryFixtures.ofSamples(getHome()).close();
    run("people", "import", Files.writeString(directory.resolve("roster.csv"), "id,name\n007,A\n"));
    run(
        "sources",
        "add",
        "front",
        new SyntheticVideo()
            .createTalkingFace(1.5, "unseen/A/2.png")
            .write(directory.resolve("a.mp4")));
    run(
        "sources",
        "add",
        "back",
        new SyntheticVideo().of(0.5, "unseen/B/2.png").write(directory.resolve("b.mp4")));
    CommandResult result = run("watch", "--all", "--json");
    assertThat(result.exit()).as(result.err()).isZero();
    assertThat(result.json())
        .allSatisfy(event ->
            assertThat(OffsetDateTime.parse(event.get("time").asString()).toInstant())
                .isBetween(Instant.now().minusSeconds(60), Instant.now().plusSeconds(2)))
        .filteredOn(event -> event.get("event").asString().equals("left"))
        .allSatisfy(
            event -> assertThat(event.get("confidence").asDouble()).isStrictlyBetween(0.5, 1.0))
        .map(event ->
            Stream.of("source", "name", "member_id", "verified")
                .map(event::get)
                .toList()
                .toString())
        .containsExactlyInAnyOrder(
            "[\"front\", \"A\", \"007\", true]", "[\"back\", \"B\", null, false]");
    assertThat(run("watch", "--source", "back", "back").out().lines())
        .hasSize(3)
        .last()
        .isEqualTo("0:00:00.5  left      B  (back, track 1, unverified)");
    assertThat(run("watch", "--source", "back", "--no-photo-check").out())
        .contains("B")
        .doesNotContain("unverified");
  }
}
