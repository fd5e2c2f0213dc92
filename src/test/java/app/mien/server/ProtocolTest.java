package app.mien.server;

import static app.mien.server.TestServer.encode;
import static app.mien.server.TestServer.readSample;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.media.Photo;
import app.mien.vision.FaceCrop;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ProtocolTest {
  @TempDir Path home;
  private TestServer server;

  @BeforeEach
  void start() {
    server = new TestServer(home);
  }

  @AfterEach
  void stop() {
    server.close();
    assertThat(server.log).isEmpty();
  }

  private JsonNode recognise(String query, byte[] image) {
    return server.upload("/recognize" + query, image).expectSuccess().get("result");
  }

  /** The subjects that a client with a threshold of 0.5 would accept. */
  private static List<String> getAcceptedSubjects(JsonNode face) {
    return face.get("subjects")
        .valueStream()
        .filter(subject -> subject.get("similarity").asDouble() >= 0.5)
        .map(subject -> subject.get("subject").asString())
        .toList();
  }

  private List<String> getAcceptedSubjects(String photo) {
    return getAcceptedSubjects(recognise("?prediction_count=-1", readSample(photo)).get(0));
  }

  /** Sample photos in a row, each larger than the one before. */
  private static byte[] createGroupPhoto(String... photos) throws IOException {
    var row = new BufferedImage(260 * photos.length + 1, 300, BufferedImage.TYPE_3BYTE_BGR);
    for (int n = 0; n < photos.length; n++) {
      BufferedImage face = ImageIO.read(new ByteArrayInputStream(readSample(photos[n])));
      row.getGraphics().drawImage(face, 260 * n + 40, 40, 138 + 46 * n, 168 + 56 * n, null);
    }
    var png = new ByteArrayOutputStream();
    ImageIO.write(row, "png", png);
    return png.toByteArray();
  }

  @Test
  void theNextRequestKnowsAnAddedFaceThoughAddingDoesNotTrain() {
    assertThat(getAcceptedSubjects("unseen/A/2")).isEmpty();
    server.add("A", "enrol/A/1");
    server.add("A", "enrol/A/3");
    server.add("B", "enrol/B/1");
    assertThat(server.mien.training().isUpToDate()).isFalse();

    assertThat(getAcceptedSubjects("unseen/A/2")).containsExactly("A");
    assertThat(getAcceptedSubjects("unseen/B/2")).containsExactly("B");
    assertThat(getAcceptedSubjects("strangers/1")).isEmpty();
  }

  @Test
  void theSameFileAgainHasTheSameIdHoweverItIsSent() {
    String id = server.add("A", "enrol/A/1");
    String base64 = Base64.getEncoder().encodeToString(readSample("enrol/A/1"));
    for (String file : List.of(base64, "data:image/png;base64," + base64)) {
      var reply = server.sendJson("POST", "/faces/?subject=A", Map.of("file", file));
      assertThat(reply.status()).isEqualTo(201);
      assertThat(reply.toJson().get("image_id").asString())
          .isEqualTo(UUID.fromString(id).toString());
    }
    assertThat(server.mien.gallery().faces().findAll()).hasSize(1);
  }

  @Test
  void facesComeLargestFirstWithinTheLimit() throws IOException {
    server.add("A", "enrol/A/1");
    server.add("B", "enrol/B/1");
    server.sendJson("POST", "/subjects", Map.of("subject", "No photos")).expectSuccess();
    byte[] image = createGroupPhoto("enrol/A/1", "enrol/B/1");

    JsonNode faces = recognise("?prediction_count=5&face_plugins=age,gender", image);
    assertThat(faces.valueStream().map(ProtocolTest::getAcceptedSubjects))
        .containsExactly(List.of("B"), List.of("A"));
    assertThat(faces.get(0).propertyNames()).containsExactly("box", "subjects");
    assertThat(faces.get(0).get("subjects").findValuesAsString("subject"))
        .containsExactly("B", "A");
    JsonNode box = faces.get(0).get("box");
    assertThat(box.get("x_min").asInt()).isBetween(260, 360);
    assertThat(box.get("x_max").asInt()).isBetween(420, 520);
    assertThat(box.get("y_min").asInt()).isBetween(40, 140);
    assertThat(box.get("y_max").asInt()).isBetween(200, 300);
    assertThat(recognise("?limit=1", image).findValuesAsString("subject")).containsExactly("B");
  }

  @Test
  void aFaceThatLostItsNameToABetterMatchScoresBelowAHalf() throws IOException {
    // With two people under one name, each alone passes for it.
    server.add("Both", "enrol/A/1");
    server.add("Both", "enrol/B/1");
    assertThat(getAcceptedSubjects("enrol/A/1")).containsExactly("Both");
    assertThat(getAcceptedSubjects("enrol/B/1")).containsExactly("Both");

    JsonNode faces = recognise("", createGroupPhoto("enrol/A/1", "enrol/B/1"));
    assertThat(faces.valueStream().map(ProtocolTest::getAcceptedSubjects))
        .containsExactlyInAnyOrder(List.of("Both"), List.of());
  }

  @Test
  void aPersonUnderTwoNamesReachesOneHalfForNeither() {
    server.add("A", "enrol/A/1");
    server.add("A again", "enrol/A/1");
    assertThat(getAcceptedSubjects("enrol/A/1")).isEmpty();
  }

  private double verify(String id, String photo) {
    return server
        .upload("/faces/" + id + "/verify", readSample(photo))
        .expectSuccess()
        .at("/result/0/similarity")
        .asDouble();
  }

  @Test
  void verifyReachesAHalfOnlyForThePersonInTheStoredPhoto() {
    String id = server.add("A", "enrol/A/1");
    Stream.of(3, 5, 7).forEach(n -> server.add("A", "enrol/A/" + n));
    server.add("B", "enrol/B/1");
    String misfiled = server.add("A", "enrol/C/1");

    assertThat(verify(id, "unseen/A/2")).isGreaterThan(0.5);
    assertThat(verify(id, "unseen/B/2")).isLessThan(0.5);
    assertThat(verify(id, "strangers/2")).isLessThan(0.5);
    assertThat(verify(misfiled, "unseen/A/2")).isLessThan(0.5);
  }

  @Test
  void facesAreListedInPagesAndDeletedSinglyOrTogether() {
    List<String> ids = Stream.of(1, 3, 5, 7).map(n -> server.add("A", "enrol/A/" + n)).toList();
    String other = server.add("B", "enrol/B/1");

    assertThat(server.get("/faces?subject=A&size=3&page=1").expectSuccess())
        .hasToString(
            """
            {"faces":[{"image_id":"%s","subject":"A"}],"page_number":1,"page_size":3,\
            "total_pages":2,"total_elements":4}\
            """
                .formatted(ids.get(3)));
    assertThat(Photo.of(server.get("/faces/" + other + "/img").body()).width())
        .isEqualTo(FaceCrop.SIZE);
    assertThat(server.delete("/faces/" + ids.get(0)).expectSuccess().get("subject").asString())
        .isEqualTo("A");
    var listed = List.of(ids.get(0), ids.get(1), ids.get(1));
    assertThat(
            server
                .sendJson("POST", "/faces/delete", listed)
                .expectSuccess()
                .findValuesAsString("image_id"))
        .containsExactly(ids.get(1));
    assertThat(server.delete("/faces?subject=A").expectSuccess()).hasToString("{\"deleted\":2}");
    assertThat(getAcceptedSubjects("unseen/A/2")).isEmpty();
    assertThat(server.delete("/faces").expectSuccess()).hasToString("{\"deleted\":1}");
    assertThat(server.listSubjects()).containsExactly("A", "B");
  }

  @Test
  void renamingToAnExistingSubjectMerges() {
    server.add("A", "enrol/A/1");
    server.add("Twin", "enrol/A/3");
    assertThat(server.sendJson("PUT", "/subjects/Twin", Map.of("subject", "A")).expectSuccess())
        .hasToString("{\"updated\":true}");
    assertThat(server.get("/faces").expectSuccess().findValuesAsString("subject"))
        .containsExactly("A", "A");
  }

  @Test
  void anyNameWorksInAPath() {
    for (String name :
        List.of("a/b", "/a//b/", "a b", "a+b", "Zoë 김 🙂", "100%", "a;b?c#d&e=f", "a\\b", "../a")) {
      server.sendJson("POST", "/subjects", Map.of("subject", name)).expectSuccess();
      server
          .sendJson("PUT", "/subjects/" + encode(name), Map.of("subject", name + name))
          .expectSuccess();
      assertThat(server.listSubjects()).containsExactly(name + name);
      server.delete("/subjects/" + encode(name + name)).expectSuccess();
    }
    server.add("a+b/c", "enrol/A/1");
    server.delete("/subjects/a+b/c").expectSuccess();
    assertThat(server.listSubjects()).isEmpty();
  }

  @Test
  void anOptionAfterASecondQuestionMarkIsNotPartOfTheName() {
    server
        .upload("/faces?subject=A?det_prob_threshold=0.5", readSample("enrol/A/1"))
        .expectSuccess();
    assertThat(server.listSubjects()).containsExactly("A");
  }

  @Test
  void deletedSubjectsLeaveNothingInTheGallerysFolder() throws IOException {
    server.add("First subject", "enrol/A/1");
    server.add("Second subject", "enrol/B/1");
    server.add("Third subject", "enrol/C/1");
    assertThat(readGalleryBytes()).contains("First subject", "JFIF");

    server.delete("/subjects/First%20subject").expectSuccess();
    assertThat(readGalleryBytes()).doesNotContain("First subject").contains("Second subject");
    assertThat(getAcceptedSubjects("unseen/A/2")).isEmpty();
    assertThat(server.delete("/subjects").expectSuccess()).hasToString("{\"deleted\":2}");
    assertThat(readGalleryBytes()).doesNotContain("Second subject", "Third subject", "JFIF");
  }

  private String readGalleryBytes() throws IOException {
    var content = new StringBuilder();
    try (Stream<Path> files = Files.list(home)) {
      for (Path file : files.toList()) {
        content.append(Files.readString(file, ISO_8859_1));
      }
    }
    return content.toString();
  }

  @Test
  void clientsThatAddAndRecogniseAtOnceEachSeeTheirOwnChanges() {
    List<String> people = List.of("A", "B", "C", "D");
    List<String> seen =
        people.stream()
            .flatMap(person -> Stream.of(1, 3, 5).map(n -> "enrol/" + person + "/" + n))
            .gather(
                Gatherers.mapConcurrent(
                    12,
                    photo -> {
                      server.add(photo.substring(6, 7), photo);
                      return String.join("", getAcceptedSubjects(photo));
                    }))
            .toList();
    assertThat(String.join("", seen)).isEqualTo("AAABBBCCCDDD");
  }

  @Test
  void mistakesGetCompreFacesCodesAndChangeNothing() throws IOException {
    String id = server.add("A", "enrol/A/1");
    byte[] face = readSample("enrol/B/1");
    String unknown = "/faces/" + new UUID(0, 0);

    assertThat(server.upload("/faces", face).getError()).isEqualTo("400/33");
    assertThat(server.upload("/faces?subject=%0A", face).getError()).isEqualTo("400/26");
    assertThat(server.upload("/faces?subject=%E9", face).getError()).isEqualTo("400/26");
    assertThat(server.upload("/faces?subject=B", new byte[9]).getError()).isEqualTo("400/21");
    assertThat(server.upload("/faces?subject=B", createGroupPhoto()).getError())
        .isEqualTo("400/28");
    assertThat(
            server
                .upload("/faces?subject=B", createGroupPhoto("enrol/A/1", "enrol/B/1"))
                .getError())
        .isEqualTo("400/31");
    assertThat(server.upload("/recognize?det_prob_threshold=1", face).getError())
        .isEqualTo("400/28");
    assertThat(server.upload("/recognize?prediction_count=0", face).getError()).isEqualTo("400/12");
    assertThat(server.upload("/recognize?limit=many", face).getError()).isEqualTo("400/26");
    assertThat(server.sendJson("POST", "/recognize", Map.of()).getError()).isEqualTo("400/34");
    assertThat(server.sendJson("POST", "/subjects", Map.of("subject", "A")).getError())
        .isEqualTo("400/43");
    assertThat(server.sendJson("POST", "/subjects", List.of()).getError()).isEqualTo("400/26");
    assertThat(server.sendJson("POST", "/faces/delete", id).getError()).isEqualTo("400/26");
    assertThat(server.sendJson("PUT", "/subjects/B", Map.of("subject", "C")).getError())
        .isEqualTo("404/42");
    assertThat(server.delete("/subjects/B").getError()).isEqualTo("404/42");
    assertThat(server.delete("/faces?subject=").getError()).isEqualTo("400/26");
    assertThat(server.delete("/faces?subjects=B").getError()).isEqualTo("400/33");
    assertThat(server.sendJson("DELETE", "/faces", Map.of("subject", "B")).getError())
        .isEqualTo("400/33");
    assertThat(server.delete(unknown).getError()).isEqualTo("404/44");
    assertThat(server.get(unknown + "/img").getError()).isEqualTo("404/11");
    assertThat(server.upload(unknown + "/verify", face).getError()).isEqualTo("404/11");
    assertThat(server.get("/recognize").getError()).isEqualTo("405/0");
    assertThat(server.get("/nothing").getError()).isEqualTo("404/0");

    assertThat(server.listSubjects()).containsExactly("A");
    assertThat(server.get("/faces").expectSuccess().findValuesAsString("image_id"))
        .containsExactly(id);
  }
}
