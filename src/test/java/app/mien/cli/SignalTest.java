package app.mien.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import app.mien.GalleryFixtures;
import app.mien.JvmProcessBuilder;
import app.mien.launch.Main;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "A process cannot be asked to end there")
class SignalTest {
  /** What a shell reports for a process that ended in good order on TERM. A crash gives 134. */
  private static final int TERMINATED = 128 + 15;

  @RepeatedTest(3)
  void aSignalInTheMiddleOfABatchDoesNotCrashTheNativeLibraries(@TempDir Path home)
      throws Exception {
    GalleryFixtures.ofSamples(home).close();
    ProcessBuilder identify = JvmProcessBuilder.create(Main.class, "--home", home, "identify");
    identify
        .command()
        .addAll(Collections.nCopies(20, Path.of("sample-faces").toAbsolutePath().toString()));
    Process mien = identify.directory(home.toFile()).start();

    assertThat(mien.inputReader(UTF_8).readLine()).contains("1000");
    mien.toHandle().destroy();

    assertThat(mien.waitFor()).isEqualTo(TERMINATED);
  }
}
