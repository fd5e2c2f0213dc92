package app.mien.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import app.mien.error.MienException;
import app.mien.gallery.PersonNameValidator;
import io.javalin.http.Context;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * An admitted request's validated parameters. An invalid one is thrown as an {@link ApiException}.
 */
record ApiRequest(Context context, AdmissionController.Permit permit, RequestBody body) {
  /** The official JavaScript client joins these options to the query with a second "?". */
  private static final Pattern SEPARATOR =
      Pattern.compile("&|\\?(?=(?:det_prob_threshold|prediction_count|face_plugins|status)=)");

  /** A parameter from the query, or else from the form. */
  Optional<String> getParameter(String name) {
    // Javalin drops a value that it cannot decode, and no subject means "delete every face".
    for (String pair : SEPARATOR.split(Objects.toString(context.queryString(), ""), -1)) {
      if (pair.equals(name) || pair.startsWith(name + "=")) {
        return Optional.of(decode(pair.substring(Math.min(pair.length(), name.length() + 1))));
      }
    }
    return body.readPart(name).map(ApiRequest::decodeUtf8);
  }

  /** Rejects a query, a body or a further slash, so that no mistyped request deletes everything. */
  void requireBare(String path, String hint) {
    if (!body.isEmpty() || context.queryString() != null || !context.path().equals(path)) {
      throw ErrorCode.MISSING_PARAMETER.createException(hint);
    }
  }

  private static String decodeUtf8(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw ErrorCode.BAD_VALUE.createException(
          "Text must be UTF-8, and percent-encoded in a URL.");
    }
  }

  private static String decode(String encoded) {
    if (!ISO_8859_1.newEncoder().canEncode(encoded)) {
      throw ErrorCode.BAD_VALUE.createException("Text in a URL must be percent-encoded UTF-8.");
    }
    try {
      return decodeUtf8(URLDecoder.decode(encoded, ISO_8859_1).getBytes(ISO_8859_1));
    } catch (IllegalArgumentException e) {
      throw ErrorCode.BAD_VALUE.createException("A % in the query must be written as %25.");
    }
  }

  int getIntParameter(String name, int min, int defaultValue) {
    String text = getParameter(name).orElse("");
    try {
      int value = text.isEmpty() ? defaultValue : Integer.parseInt(text);
      if (value >= min) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Refused below.
    }
    throw ErrorCode.BAD_VALUE.createException(
        name + " must be a whole number, " + min + " or more.");
  }

  /** A number from 0 to 1, or 0 if it is absent. */
  double getProbabilityParameter(String name) {
    String text = getParameter(name).orElse("");
    try {
      double value = text.isEmpty() ? 0 : Double.parseDouble(text);
      if (value >= 0 && value <= 1) {
        return value;
      }
    } catch (NumberFormatException e) {
      // Refused below.
    }
    throw ErrorCode.BAD_VALUE.createException(name + " must be a number from 0 to 1.");
  }

  Optional<String> getSubjectParameter() {
    return getParameter("subject").map(ApiRequest::validateName);
  }

  String getSubjectFromPath() {
    return validateName(
        decode(
            context
                .path()
                .substring((Routes.BASE + "/subjects/").length())
                .replaceFirst("/$", "")
                .replace("+", "%2B")));
  }

  /** Rejects a name that no new subject may have. */
  static String requireUnreserved(String name) {
    if (PersonNameValidator.isReserved(name)) {
      throw ErrorCode.BAD_VALUE.createException("A subject cannot be called \"" + name + "\".");
    }
    return name;
  }

  String getSubjectFromBody() {
    JsonNode subject = body.readJson().path("subject");
    if (!subject.isString() && !subject.isIntegralNumber()) {
      throw ErrorCode.BAD_VALUE.createException("The body must be {\"subject\": \"NAME\"}.");
    }
    return requireUnreserved(validateName(subject.asString()));
  }

  private static String validateName(String input) {

    try {
      return PersonNameValidator.normalise(input);
    } catch (MienException e) {
      throw ErrorCode.BAD_VALUE.createException(e.getMessage());
    }
  }

  /** The content of the image file. */
  byte[] readImage() {
    return (context.isJson() ? body.readBase64("file") : body.readPart("file"))
        .orElseThrow(() ->
            ErrorCode.MISSING_PART.createException(
                "Send the picture as the multipart file \"file\", or as JSON: {\"file\": \"BASE64\"}."));
  }

  void reply(Object value) {
    JsonCodec.reply(context, 200, value);
  }

  void replyCreated(Object value) {
    JsonCodec.reply(context, 201, value);
  }
}
