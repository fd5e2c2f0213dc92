package app.mien.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/** The protocol's JSON. A record's {@code imageId} is written as {@code image_id}. */
final class JsonCodec {
  private static final JsonMapper MAPPER =
      JsonMapper.builder().propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE).build();

  private JsonCodec() {}

  static JsonNode read(InputStream body) {
    try {
      return MAPPER.readTree(body);
    } catch (JacksonException e) {
      throw createSyntaxError();
    }
  }

  /**
   * Streams the string of the top-level key {@code name} to {@code out}, and returns whether there
   * is one.
   */
  static boolean copyString(InputStream body, String name, OutputStream out) {
    try (JsonParser parser = MAPPER.createParser(body);
        var writer = new OutputStreamWriter(out, ISO_8859_1)) {
      parser.nextToken();
      for (String key = parser.nextName(); key != null; key = parser.nextName()) {
        if (parser.nextToken() == JsonToken.VALUE_STRING && key.equals(name)) {
          parser.readString(writer);
          return true;
        }
        parser.skipChildren();
      }
      return false;
    } catch (JacksonException | IOException e) {
      throw createSyntaxError();
    }
  }

  private static ApiException createSyntaxError() {
    return ErrorCode.BAD_VALUE.createException("The body is not valid JSON.");
  }

  static byte[] toBytes(Object value) {
    return MAPPER.writeValueAsBytes(value);
  }

  static void reply(Context context, int status, Object value) {
    context.status(status).contentType(ContentType.JSON).result(toBytes(value));
  }
}
