package app.mien.library;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import app.mien.GalleryFixtures;
import app.mien.Mien;
import app.mien.SyntheticImages;
import app.mien.media.BgrImage;
import app.mien.recognition.Enrolment;
import app.mien.recognition.Progress;
import app.mien.vision.Box;
import app.mien.vision.FaceDetectionPipeline;
import com.adobe.internal.xmp.XMPConst;
import com.adobe.internal.xmp.XMPException;
import com.adobe.internal.xmp.XMPMeta;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opencv.core.Core;

class FaceTagTest extends LibraryFixture {
  private static final String PACKET =
      """
      <x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
      <rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:other="urn:other/"
        xmlns:r="http://www.metadataworkinggroup.com/schemas/regions/" xmlns:a="http://ns.adobe.com/xmp/sType/Area#"
        xmlns:MP="http://ns.microsoft.com/photo/1.2/" xmlns:I="http://ns.microsoft.com/photo/1.2/t/RegionInfo#"
        xmlns:R="http://ns.microsoft.com/photo/1.2/t/Region#">%s</rdf:Description></rdf:RDF></x:xmpmeta>
      """;

  /**
   * The centres of the two faces of {@link SyntheticImages#createRow}, as fractions of its width.
   */
  private static final double LEFT = 0.28;

  private static final double RIGHT = 0.72;

  private static String formatMwg(String name, double x, double y) {
    return """
    <r:Regions rdf:parseType="Resource"><r:RegionList><rdf:Bag><rdf:li><rdf:Description r:Name="%s" r:Type="Face">
    <r:Area a:x="%s" a:y="%s" a:w="0.3" a:h="0.3"/></rdf:Description></rdf:li></rdf:Bag></r:RegionList></r:Regions>
    """
        .formatted(name, x, y);
  }

  /** A JPEG of A and B side by side, stored rotated with EXIF orientation 6, with embedded XMP. */
  private Path writeRotatedPhoto(String fileName, String properties) throws IOException {
    BgrImage image = SyntheticImages.createRow("unseen/A/2.png", "unseen/B/2.png");
    Core.rotate(image.mat(), image.mat(), Core.ROTATE_90_COUNTERCLOCKWISE);
    byte[] jpeg = SyntheticImages.toPhoto(image).bytes();
    var out = new ByteArrayOutputStream();
    out.write(jpeg, 0, 2);
    for (byte[] segment :
        List.of(
            HexFormat.of()
                .parseHex("4578696600004d4d002a00000008000101120003000000010006000000000000"),
            ("http://ns.adobe.com/xap/1.0/\0" + PACKET.formatted(properties)).getBytes(UTF_8))) {
      out.write(
          ByteBuffer.allocate(4)
              .putShort((short) 0xffe1)
              .putShort((short) (segment.length + 2))
              .array());
      out.write(segment);
    }
    out.write(jpeg, 2, jpeg.length - 2);
    return Files.write(photos.resolve(fileName), out.toByteArray());
  }

  private TagReport writeTags() {
    return library.writeTags(List.of(photos), Progress.NONE);
  }

  private List<Enrolment> enrolTagged() {
    return library.enrolTagged(
        List.of(photos), FaceDetectionPipeline.STANDARD, false, Progress.NONE);
  }

  private XMPMeta readSidecar(String fileName) {
    return XmpSidecar.of(photos.resolve(fileName)).read().orElseThrow();
  }

  private List<String> readKeywords(String fileName) throws XMPException {
    XMPMeta xmp = readSidecar(fileName);
    var keywords = new ArrayList<String>();
    for (String item : XmpRegions.listItems(xmp, XMPConst.NS_DC, "subject")) {
      keywords.add(xmp.getPropertyString(XMPConst.NS_DC, item));
    }
    return keywords;
  }

  /** The stored pixels' first row and column are at the sides that the EXIF standard gives. */
  @ParameterizedTest
  @CsvSource({
    "1, 0.1, 0.2",
    "2, 0.9, 0.2",
    "3, 0.9, 0.8",
    "4, 0.1, 0.8",
    "5, 0.2, 0.1",
    "6, 0.8, 0.1",
    "7, 0.8, 0.9",
    "8, 0.2, 0.9"
  })
  void regionsFollowTheOrientation(int orientation, double expectedX, double expectedY) {
    FaceRegion displayed =
        new FaceRegion("", new Box(0.05, 0.1, 0.1, 0.2)).toDisplayed(orientation);
    assertThat(
            displayed.area().centre().distanceTo(new app.mien.vision.Point(expectedX, expectedY)))
        .isLessThan(1e-9);
    assertThat(
            displayed
                .toStored(orientation)
                .area()
                .centre()
                .distanceTo(new app.mien.vision.Point(0.1, 0.2)))
        .isLessThan(1e-9);
  }

  @Test
  void writtenTagsAreTextAndEnrolAnotherGallery() throws Exception {
    String name = "Zoë <b>&\"'|/ 李";
    Path rotated =
        writeRotatedPhoto(
            "rotated.jpg", "<dc:subject><rdf:Bag><rdf:li>holiday</rdf:li></rdf:Bag></dc:subject>");
    byte[] original = Files.readAllBytes(rotated);
    scan();
    nameGroupOf("a1.png", name);
    assertThat(writeTags()).isEqualTo(new TagReport(5, 0, List.of(), List.of()));
    assertThat(writeTags()).isEqualTo(new TagReport(0, 5, List.of(), List.of()));
    assertThat(rotated).hasBinaryContent(original);
    assertThat(photos.resolve("b1.png.xmp")).doesNotExist();
    assertThat(readKeywords("rotated.jpg")).containsExactly("holiday", name);
    assertThat(photos.resolve("rotated.jpg.xmp"))
        .content(UTF_8)
        .contains("stDim:w=\"220\"")
        .doesNotContain("People");
    // The displayed image's left is the stored image's bottom.
    assertThat(XmpRegions.readMwg(readSidecar("rotated.jpg"), 1).getFirst().area().centre().y())
        .isCloseTo(1 - LEFT, within(0.05));

    try (Mien other = Mien.open(home.resolveSibling("other"))) {
      assertThat(
              other
                  .library()
                  .enrolTagged(
                      List.of(photos), FaceDetectionPipeline.STANDARD, false, Progress.NONE))
          .containsExactly(new Enrolment(name, 5, 0, List.of()));
      assertThat(GalleryFixtures.identifyName(other, "unseen/A/6.png")).isEqualTo(name);
      assertThat(other.library().getDirectories()).isEmpty();
    }
  }

  @Test
  void existingEntriesAreKeptAndOnlyOwnEntriesAreCorrected() throws Exception {
    Files.writeString(
        photos.resolve("a1.png.xmp"),
        PACKET.formatted(
            "<dc:subject>Ada</dc:subject><other:History><rdf:Seq><rdf:li>z</rdf:li><rdf:li>a</rdf:li></rdf:Seq></other:History>"),
        StandardCharsets.UTF_16);
    String otherName = PACKET.formatted(formatMwg("Eve", 0.5, 0.6));
    Files.writeString(photos.resolve("a2.png.xmp"), otherName);
    scan();
    nameGroupOf("a1.png", "Ada");
    assertThat(writeTags().conflicts())
        .singleElement()
        .asString()
        .contains("a2.png", "tagged as Eve");
    assertThat(photos.resolve("a2.png.xmp")).hasContent(otherName);

    mien.rename("Ada", "Lovelace");
    writeTags();
    assertThat(readKeywords("a1.png")).containsExactly("Ada", "Lovelace");
    assertThat(XmpRegions.read(readSidecar("a1.png"), 1))
        .extracting(FaceRegion::name)
        .containsExactly("Lovelace");
    assertThat(readSidecar("a1.png").getPropertyString("urn:other/", "History[1]")).isEqualTo("z");
    assertThat(readKeywords("a3.png")).containsExactly("Lovelace");

    mien.forget("Lovelace");
    assertThat(writeTags().writtenCount()).isEqualTo(3);
    assertThat(photos.resolve("a1.png.xmp"))
        .content(UTF_8)
        .contains("History", "Ada")
        .doesNotContain("Lovelace", "Region");
  }

  @Test
  void brokenSidecarsAreReportedAndLeftUntouched() throws IOException {
    Map<String, String> contents =
        Map.of(
            "a1.png.xmp",
            PACKET.substring(0, 300),
            "a2.png.xmp",
            "<notes>not XMP</notes>",
            "a3.png.xmp",
            "<!DOCTYPE x [<!ENTITY e \"text\">]>" + PACKET.formatted("<dc:format>&e;</dc:format>"));
    for (Map.Entry<String, String> entry : contents.entrySet()) {
      Files.writeString(photos.resolve(entry.getKey()), entry.getValue());
    }
    Files.createFile(photos.resolve("a4.png.xmp"));
    scan();
    nameGroupOf("a1.png", "Ada");
    TagReport report = writeTags();
    assertThat(report.writtenCount()).isOne();
    assertThat(report.failures()).hasSize(3).allMatch(failure -> failure.contains(".png.xmp: "));
    contents.forEach(
        (fileName, content) -> assertThat(photos.resolve(fileName)).hasContent(content));
    assertThat(enrolTagged().getLast().skipped()).hasSize(3);
  }

  @Test
  void enrolsFromEmbeddedMwgAndFromMicrosoftRegionsInASharedSidecar() throws IOException {
    writeRotatedPhoto("rotated.jpg", formatMwg("Ada", 0.55, 1 - LEFT));
    Files.writeString(
        photos.resolve("rotated.xmp"),
        PACKET.formatted(
            """
            <MP:RegionInfo rdf:parseType="Resource"><I:Regions><rdf:Bag>
            <rdf:li R:PersonDisplayName="Bob" R:Rectangle="%s, 0.3, 0.26, 0.5"/>
            <rdf:li R:PersonDisplayName="No rectangle"/><rdf:li R:PersonDisplayName="Unknown" R:Rectangle="0, 0, 0.1, 0.1"/>
            </rdf:Bag></I:Regions></MP:RegionInfo>
            """
                .formatted(RIGHT - 0.13)));
    assertThat(enrolTagged())
        .containsExactly(
            new Enrolment("Ada", 1, 0, List.of()), new Enrolment("Bob", 1, 0, List.of()));
    assertThat(GalleryFixtures.identifyName(mien, "unseen/A/4.png")).isEqualTo("Ada");
    assertThat(GalleryFixtures.identifyName(mien, "unseen/B/4.png")).isEqualTo("Bob");
    assertThat(enrolTagged())
        .extracting(Enrolment::added, Enrolment::known)
        .containsOnly(tuple(0, 1));
  }

  @Test
  void wronglyTaggedFaceIsSkipped() throws IOException {
    for (String stem : List.of("a1", "a2", "b1")) {
      Files.writeString(
          photos.resolve(stem + ".png.xmp"), PACKET.formatted(formatMwg("Ada", 0.5, 0.6)));
    }
    Enrolment enrolment = enrolTagged().getFirst();
    assertThat(enrolment.added()).isEqualTo(2);
    assertThat(enrolment.skipped())
        .extracting(Enrolment.Skip::file, Enrolment.Skip::cause)
        .containsExactly(tuple(photos.resolve("b1.png"), Enrolment.Cause.DIFFERENT_PERSON));
  }
}
