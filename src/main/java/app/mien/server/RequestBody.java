package app.mien.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.javalin.http.Context;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.http.MultiPartConfig;
import org.eclipse.jetty.http.MultiPartFormData;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.Attributes;
import org.eclipse.jetty.util.ByteArrayOutputStream2;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A request's body. It is only ever in memory, because no stranger's face may reach the disk. */
final class RequestBody {
  private static final int CHUNK_BYTES = 32 << 10;

  /** A body that is slower than this on average times out, even if it never stalls. */
  private static final int MIN_BYTES_PER_MILLI = 10;

  /** How many times over a body is on the heap while it is parsed. */
  private static final int COPY_COUNT = 3;

  /** Browsers put this before an image's base64. */
  private static final Pattern DATA_URL = Pattern.compile("data:[^,]*,");

  private static final MultiPartConfig IN_MEMORY =
      new MultiPartConfig.Builder().maxMemoryPartSize(-1).maxPartSize(-1).maxSize(-1).build();

  private final Context context;
  private final List<ByteBuffer> chunks = new ArrayList<>();
  private MultiPartFormData.@Nullable Parts parts;

  /** Reads the whole body, reserving memory from {@code permit} as it arrives. */
  RequestBody(Context context, AdmissionController.Permit permit, Duration timeout)
      throws InterruptedException {
    this.context = context;
    checkLength(context.req().getContentLengthLong());
    long start = System.nanoTime();
    long length = 0;
    try {
      InputStream in = context.req().getInputStream();
      var chunk = ByteBuffer.allocate(0);
      for (int count = 0; count >= 0; ) {
        if (!chunk.hasRemaining()) {
          permit.reserveMemory((long) CHUNK_BYTES * COPY_COUNT);
          chunk = ByteBuffer.allocate(CHUNK_BYTES);
          chunks.add(chunk);
        }
        if (Duration.ofNanos(System.nanoTime() - start).minus(timeout).toMillis()
            > length / MIN_BYTES_PER_MILLI) {
          throw createTimeoutError();
        }
        count = in.read(chunk.array(), chunk.position(), chunk.remaining());
        chunk.position(chunk.position() + Math.max(0, count));
        length += Math.max(0, count);
        checkLength(length);
      }
    } catch (IOException e) {
      throw e.getCause() instanceof TimeoutException
          ? createTimeoutError()
          : createMalformedError();
    }
    chunks.forEach(ByteBuffer::flip);
  }

  private static void checkLength(long length) {
    if (length > AdmissionController.MAX_BODY_BYTES) {
      throw ErrorCode.TOO_LARGE.createException(
          "The request is over the limit of "
              + AdmissionController.MAX_BODY_BYTES / 1_000_000
              + " MB.");
    }
  }

  private static ApiException createTimeoutError() {
    return ErrorCode.TIMEOUT.createException("The body arrived too slowly.");
  }

  private static ApiException createMalformedError() {
    return ErrorCode.MISSING_PART.createException("The body is malformed or truncated.");
  }

  boolean isEmpty() {
    return !chunks.getFirst().hasRemaining();
  }

  JsonNode readJson() {
    return JsonCodec.read(Content.Source.asInputStream(openSource()));
  }

  /**
   * The decoded base64 of the JSON key {@code name}. It is streamed, since a tree would copy it
   * five times.
   */
  Optional<byte[]> readBase64(String name) {
    var text = new ByteArrayOutputStream2(chunks.size() * CHUNK_BYTES);
    if (!JsonCodec.copyString(Content.Source.asInputStream(openSource()), name, text)) {
      return Optional.empty();
    }
    Matcher prefix =
        DATA_URL.matcher(new String(text.getBuf(), 0, Math.min(200, text.size()), ISO_8859_1));
    int start = prefix.lookingAt() ? prefix.end() : 0;
    try {
      return Optional.of(
          Base64.getMimeDecoder()
              .decode(ByteBuffer.wrap(text.getBuf(), start, text.size() - start))
              .array());
    } catch (IllegalArgumentException e) {
      throw ErrorCode.BAD_FILE.createException("The file is not valid base64.");
    }
  }

  /** The content of the form's part with this {@code name}. */
  Optional<byte[]> readPart(String name) {
    // Some clients put the same content type on every request.
    if (isEmpty() || !context.isMultipartFormData()) {
      return Optional.empty();
    }
    try {
      if (parts == null) {
        parts =
            MultiPartFormData.getParts(
                openSource(), new Attributes.Mapped(), context.contentType(), IN_MEMORY);
      }
      MultiPart.Part part = parts.getFirst(name);
      if (part == null) {
        return Optional.empty();
      }
      byte[] content = new byte[(int) part.getLength()];
      new DataInputStream(Content.Source.asInputStream(part.getContentSource())).readFully(content);
      return Optional.of(content);
    } catch (IOException | RuntimeException e) {
      throw createMalformedError();
    }
  }

  private Content.Source openSource() {
    return Content.Source.from(
        chunks.stream().map(ByteBuffer::duplicate).toArray(ByteBuffer[]::new));
  }
}
