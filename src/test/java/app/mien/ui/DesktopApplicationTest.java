package app.mien.ui;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.JvmProcessBuilder;
import app.mien.launch.Main;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DesktopApplicationTest {
  @Test
  @EnabledOnOs(OS.LINUX)
  void withNoDisplayItPointsToTheDemoAndSaysNothingElse(@TempDir Path directory) throws Exception {
    var start = JvmProcessBuilder.create(Main.class, "--home", directory);
    start.command().add(1, "@src/main/launcher/jvm.options");
    start
        .environment()
        .keySet()
        .removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY", "JAVA_TOOL_OPTIONS"));
    Process mien = start.redirectErrorStream(true).start();
    List<String> outputLines = mien.inputReader().readAllLines();

    assertThat(mien.waitFor()).isEqualTo(1);
    assertThat(outputLines).hasSize(2);
    assertThat(outputLines.getFirst()).containsAnyOf("no display", "GTK");
    assertThat(outputLines.getLast()).contains("mien demo");
  }
}
