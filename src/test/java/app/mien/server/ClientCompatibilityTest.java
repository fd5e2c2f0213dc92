package app.mien.server;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.gallery.Person;
import app.mien.media.MediaFileScanner;
import app.mien.media.Photo;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What CompreFace's clients send by default, and the slips that must delete nothing. */
class ClientCompatibilityTest {
  private TestServer server;
  private String imageId;

  @BeforeEach
  void startServer(@TempDir Path home) {
    server = new TestServer(home);
    imageId = server.add("Alice", "enrol/A/1");
  }

  @AfterEach
  void stopServer() {
    server.close();
  }

  @Test
  void onlyTheExactRouteDeletesEverything() {
    for (String route :
        List.of(
            "/subjects/",
            "/subjects?subject=Alice",
            "/subjects//",
            "/subjects/%20",
            "/faces/",
            "/faces?subjct=Alice",
            "/faces?subject=",
            "/faces/?")) {
      assertThat(server.delete(route).status()).as(route).isIn(400, 404, 405);
    }
    assertThat(server.delete("/subjects/").status()).isEqualTo(400);
    assertThat(server.sendJson("DELETE", "/subjects", Map.of("subject", "Alice")).status())
        .isEqualTo(400);
    assertThat(server.mien.people()).singleElement().extracting(Person::photos).isEqualTo(1);

    assertThat(server.delete("/subjects").expectSuccess().get("deleted").asInt()).isEqualTo(1);
  }

  @Test
  void defaultThresholdOfClientsDropsNoFace() {
    for (Path photo : MediaFileScanner.findPhotos(Path.of("sample-faces"))) {
      JsonNode result =
          server
              .upload("/recognize?det_prob_threshold=0.9", Photo.read(photo).bytes())
              .expectSuccess();

      assertThat(result.at("/result/0/box/probability").asDouble()).isBetween(0.9, 1.0);
    }
  }

  @Test
  void subjectIsMatchedWithoutRegardToCase() {
    server.add("ALICE", "enrol/A/3");
    assertThat(server.sendJson("POST", "/subjects", Map.of("subject", "alice")).getError())
        .isEqualTo("400/43");
    assertThat(server.listSubjects()).containsExactly("Alice");
    assertThat(server.delete("/faces?subject=ALICE").expectSuccess().get("deleted").asInt())
        .isEqualTo(2);

    server.sendJson("PUT", "/subjects/alice", Map.of("subject", "ALICE")).expectSuccess();
    assertThat(server.listSubjects()).containsExactly("ALICE");

    server.delete("/subjects/aLiCe").expectSuccess();
    assertThat(server.listSubjects()).isEmpty();
  }

  @Test
  void ambiguousCaseDeletesNobodyAndExactNameStillMatches() {
    server.mien.faces().addPerson("alice");

    assertThat(server.delete("/subjects/ALICE").getError()).isEqualTo("400/26");
    server.delete("/subjects/alice").expectSuccess();

    assertThat(server.listSubjects()).containsExactly("Alice");
  }

  @Test
  void staticRouteServesTheImageOnlyWithTheKey() {
    String route = "/api/v1/static/%s/images/" + imageId;

    assertThat(server.send(server.createKeylessRequest(route.formatted(TestServer.KEY))).body())
        .isEqualTo(server.get("/faces/" + imageId + "/img").body())
        .startsWith(0xff, 0xd8);
    assertThat(server.send(server.createKeylessRequest(route.formatted("wrong"))).getError())
        .isEqualTo("404/10");
  }

  @Test
  void withoutDetectionTheWholeImageIsTheFace() {
    JsonNode result =
        server
            .upload("/recognize?detect_faces=false", TestServer.readSample("enrol/A/1"))
            .expectSuccess()
            .get("result");

    assertThat(result).hasSize(1);
    assertThat(result.at("/0/box"))
        .hasToString("{\"probability\":1.0,\"x_min\":0,\"y_min\":0,\"x_max\":92,\"y_max\":112}");
    assertThat(result.at("/0/subjects/0/similarity").asDouble()).isGreaterThan(0.5);
  }

  @Test
  void deletingMissingImageGivesCode44() {
    assertThat(server.delete("/faces/" + UUID.randomUUID()).getError()).isEqualTo("404/44");
  }
}
