package app.mien.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import app.mien.error.MienException;
import app.mien.platform.OutputFile;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.MutableConfigOverride;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** A network as JSON, in the form that docs/network.md describes. */
public final class NetworkFile {
  static final String FORMAT = "mien-network";

  /** Private, because a gallery's network holds names and face templates. */
  public static final OutputFile.Kind OUTPUT_KIND =
      OutputFile.Kind.matching("a network file", true, ".*\"" + FORMAT + "\"");

  /** Version 2 adds the key "shared". A network without shared weights is written as version 1. */
  static final int VERSION = 2;

  /** People write these files by hand, so comments and trailing commas are accepted. */
  private static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxTokenCount(InputLimits.JSON_TOKENS)
                          .build())
                  .build())
          .enable(
              JsonReadFeature.ALLOW_JAVA_COMMENTS,
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .changeDefaultNullHandling(_ -> JsonSetter.Value.construct(Nulls.DEFAULT, Nulls.FAIL))
          .withConfigOverride(List.class, NetworkFile::treatAbsentAsEmpty)
          .withConfigOverride(float[].class, NetworkFile::treatAbsentAsEmpty)
          .withConfigOverride(String.class, NetworkFile::treatAbsentAsEmpty)
          .enable(SerializationFeature.INDENT_OUTPUT)
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter(
                  Separators.createDefaultInstance()
                      .withObjectNameValueSpacing(Separators.Spacing.AFTER)))
          .build();

  private NetworkFile() {}

  private static void treatAbsentAsEmpty(MutableConfigOverride type) {
    type.setNullHandling(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL));
  }

  /** Reads a file. Whatever is wrong with it gives a {@link MienException} that says where. */
  public static TableNetwork read(Path file) {
    return parse(file.toString(), InputLimits.read(file));
  }

  /** Writes a network. A file already there is replaced only once the new one is complete. */
  public static void write(Path file, TableNetwork model) {
    new OutputFile(file, OUTPUT_KIND).write(toJson(model));
  }

  static byte[] toJson(TableNetwork model) {
    return (MAPPER.writeValueAsString(NetworkDefinition.of(model)) + "\n").getBytes(UTF_8);
  }

  static TableNetwork parse(String file, byte[] bytes) {
    try {
      return Optional.ofNullable(MAPPER.readValue(bytes, NetworkDefinition.class))
          .orElseThrow(() -> new MienException("it is not a network."))
          .toNetwork();
    } catch (JacksonException e) {
      TokenStreamLocation location = e.getLocation();
      String line =
          location == null || location.getLineNr() < 1 ? "" : ", line " + location.getLineNr();
      throw new MienException(file + line + ": " + describeError(e), e);
    } catch (MienException e) {
      throw new MienException(file + ": " + e.getMessage(), e);
    }
  }

  private static String describeError(JacksonException error) {
    String path =
        error.getPath().stream()
            .map(step -> step.getIndex() < 0 ? step.getPropertyName() : "" + step.getIndex())
            .collect(Collectors.joining("/"));
    if (error.getCause() instanceof MienException cause) {
      return (path.isEmpty() ? "" : path + ": ") + cause.getMessage();
    }
    return switch (error) {
      case UnrecognizedPropertyException e ->
          path
              + " is not a known key. The keys here are "
              + e.getKnownPropertyIds().stream()
                  .map(String::valueOf)
                  .sorted()
                  .collect(Collectors.joining(", "))
              + ".";
      case MismatchedInputException _ when !path.isEmpty() ->
          path + " is missing, or has the wrong type.";
      case StreamConstraintsException _ -> "it is over the limit of size or nesting.";
      default -> "this is not valid JSON, or not one object.";
    };
  }
}
