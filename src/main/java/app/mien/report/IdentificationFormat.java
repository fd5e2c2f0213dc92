package app.mien.report;

import app.mien.identity.Identity;
import app.mien.identity.IdentityCode;
import app.mien.recognition.Identification;
import app.mien.vision.Box;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** The ways to print what was found in a photo. */
public enum IdentificationFormat {
  TEXT,
  JSON,
  CSV;

  /** The lines that come before any result. */
  public List<String> getHeader() {
    return this == CSV
        ? List.of("file,name,code,confidence,closest,x,y,width,height,error")
        : List.of();
  }

  public List<String> format(Path file, List<Identification> faces) {
    return switch (this) {
      case JSON -> List.of(formatJson(file, faces));
      case TEXT ->
          faces.isEmpty()
              ? List.of(file + ": no face")
              : faces.stream().map(face -> formatText(file, face, faces.size() > 1)).toList();
      case CSV ->
          faces.isEmpty()
              ? List.of(formatEmptyRow(file, null))
              : faces.stream().map(face -> formatRow(file, face)).toList();
    };
  }

  /** The lines for a file that could not be read. */
  public List<String> formatFailure(Path file, String reason) {
    return switch (this) {
      case TEXT -> List.of();
      case CSV -> List.of(formatEmptyRow(file, reason));
      case JSON ->
          List.of(
              JsonLine.of(json ->
                  json.writeStringProperty("file", file.toString())
                      .writeStringProperty("error", reason)));
    };
  }

  /** Writes the {@code code} property, unless the code is too long to read. */
  public static void writeCode(JsonGenerator json, IdentityCode code) {
    if (code.isShort()) {
      json.writeStringProperty("code", code.toString());
    }
  }

  private static String formatText(Path file, Identification face, boolean withPosition) {
    Identity identity = face.identity();
    Box box = face.face().box();
    String position = withPosition ? "  at " + Math.round(box.x()) + "," + Math.round(box.y()) : "";
    return file
        + ": "
        + identity.label()
        + "  "
        + identity.code().brief()
        + "  "
        + identity.percent()
        + "%"
        + position
        + (face.candidates().isEmpty() ? "" : "  (" + String.join(" or ", face.candidates()) + ")");
  }

  private static String formatJson(Path file, List<Identification> faces) {
    return JsonLine.of(json -> {
      json.writeStringProperty("file", file.toString()).writeArrayPropertyStart("faces");
      faces.forEach(face -> write(json, face));
      json.writeEndArray();
    });
  }

  private static void write(JsonGenerator json, Identification face) {
    Box box = face.face().box();
    Identity identity = face.identity();
    json.writeStartObject()
        .writeObjectPropertyStart("box")
        .writeNumberProperty("x", (int) box.x())
        .writeNumberProperty("y", (int) box.y())
        .writeNumberProperty("width", (int) box.width())
        .writeNumberProperty("height", (int) box.height())
        .writeEndObject()
        .writeStringProperty("name", formatName(identity));
    writeCode(json, identity.code());
    json.writeNumberProperty("confidence", roundConfidence(identity))
        .writeStringProperty("closest", identity.closest().orElse(null));
    if (!face.candidates().isEmpty()) {
      json.writeArrayPropertyStart("candidates");
      face.candidates().forEach(json::writeString);
      json.writeEndArray();
    }
    json.writeEndObject();
  }

  private static String formatRow(Path file, Identification face) {
    Identity identity = face.identity();
    Box box = face.face().box();
    return CsvLine.of(
        file.toString(),
        formatName(identity),
        identity.code().isShort() ? identity.code().toString() : null,
        roundConfidence(identity),
        identity.closest().orElse(null),
        (int) box.x(),
        (int) box.y(),
        (int) box.width(),
        (int) box.height(),
        null);
  }

  private static String formatEmptyRow(Path file, @Nullable String error) {
    return CsvLine.of(file.toString(), null, null, null, null, null, null, null, null, error);
  }

  private static @Nullable String formatName(Identity identity) {
    return identity instanceof Identity.Known known ? known.name() : null;
  }

  /** Three decimals, rounded away from 0.5 so that the side of the threshold stays visible. */
  static double roundConfidence(Identity identity) {
    double thousandths = 1000 * identity.confidence();
    return (identity instanceof Identity.Known ? Math.ceil(thousandths) : Math.floor(thousandths))
        / 1000;
  }
}
