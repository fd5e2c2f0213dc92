package app.mien.cli;

import app.mien.error.Messages;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.stream.Stream;

/** Standard error, with secrets removed from each message. */
final class RedactingWriter extends Writer {
  private final Writer target;

  /** Sensitive arguments that hold spaces, which a pattern cannot delimit inside a message. */
  private final List<String> spacedSecrets;

  RedactingWriter(Writer target, String... arguments) {
    this.target = target;
    spacedSecrets =
        Stream.of(arguments)
            .filter(argument -> argument.strip().contains(" ") && Messages.isSensitive(argument))
            .toList();
  }

  /** {@code PrintWriter} passes each printed string in one call. */
  @Override
  public void write(char[] characters, int offset, int length) throws IOException {
    String text = new String(characters, offset, length);
    for (String secret : spacedSecrets) {
      String compact = secret.replace(" ", "");
      text = text.replace(secret, compact).replace(Messages.redact(secret), compact);
    }
    target.write(Messages.redact(text));
  }

  @Override
  public void flush() throws IOException {
    target.flush();
  }

  @Override
  public void close() throws IOException {
    target.close();
  }
}
