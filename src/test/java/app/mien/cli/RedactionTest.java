package app.mien.cli;

import static app.mien.cli.CommandResult.mien;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.error.Messages;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stream's password is never printed, wherever its address is typed by mistake. */
class RedactionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "rtsp://admin:hunter2@127.0.0.1:1/x",
        "'rtsp://admin:hunter2@127.0.0.1:1/x'",
        "admin:hunter2@127.0.0.1:1/x",
        "rtsp://admin:a hunter2@127.0.0.1:1/x",
        "rtsp://127.0.0.1:1/user=admin&password=hunter2&channel=1",
        "rtsp://127.0.0.1:1/hunter2/stream"
      })
  void misplacedAddressIsRedacted(String address, @TempDir Path home) {
    for (List<String> arguments :
        List.of(
            List.of(address),
            List.of("identify", address),
            List.of("watch", address),
            List.of("watch", "--vidoe=" + address),
            List.of("enrol", "--name", "A", address),
            List.of("import", address),
            List.of("people", "forget", "--yes", address))) {
      CommandResult result =
          mien(Stream.concat(Stream.of("--home", home), arguments.stream()).toArray());

      assertThat(result.exit()).isNotZero();
      assertThat(result.out() + result.err())
          .as("%s", arguments)
          .isNotBlank()
          .doesNotContain("hunter2");
    }
  }

  @Test
  void redactionKeepsTheHostAndLeavesOrdinaryTextAlone() {
    String ordinary = "C:\\Users\\me\\a@2x.png: not a picture at 08:55";

    assertThat(Messages.redact("Cannot reach rtsp://admin:p@ss@door:554/live?x=1."))
        .isEqualTo("Cannot reach rtsp://door:554.");
    assertThat(Messages.redact(ordinary)).isEqualTo(ordinary);
  }
}
