package app.mien.live;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import app.mien.error.MienException;
import app.mien.platform.OperatingSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.NodeList;

class AutostartTest {
  private static final List<String> LAUNCHER =
      List.of("/opt/my apps/java", "@C:\\a & <b>\\", "100%$HOME\"");

  @TempDir Path directory;
  private final List<String> commands = new ArrayList<>();
  private String failingCommand = "none";

  private Autostart createAutostart(OperatingSystem system) {
    return new Autostart(
        system,
        directory.resolve("services"),
        directory.resolve("Zoë"),
        LAUNCHER,
        command -> {
          commands.add(String.join(" ", command));
          if (command.contains(failingCommand)) {
            throw new MienException(failingCommand + " failed");
          }
        });
  }

  private static List<String> readElements(Path file, String tag) throws Exception {
    NodeList nodes =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(file.toFile())
            .getElementsByTagName(tag);
    return IntStream.range(0, nodes.getLength())
        .mapToObj(index -> nodes.item(index).getTextContent())
        .toList();
  }

  @Test
  void aSystemdUnitQuotesItsArgumentsAndStartsAtBoot() {
    Autostart autostart = createAutostart(OperatingSystem.LINUX);
    assertThat(autostart.install(Autostart.Mode.WATCH, true)).isTrue();
    assertThat(autostart.getFile())
        .content(UTF_8)
        .contains(
            "\nExecStart=\"/opt/my apps/java\" \"@C:\\\\a & <b>\\\\\" \"100%%$$HOME\\\"\" \"--home\" ",
            "Zoë\" \"watch\" \"--unattended\"\n",
            "\nRestart=on-failure\n",
            "\nWantedBy=default.target\n");
    assertThat(commands)
        .containsSubsequence(
            "systemctl --user daemon-reload",
            "systemctl --user reenable mien.service",
            "systemctl --user start mien.service",
            "loginctl enable-linger");
    assertThat(autostart.install(Autostart.Mode.KIOSK, false)).isFalse();
    assertThat(autostart.getFile())
        .content(UTF_8)
        .contains("\"--kiosk\"\n", "\nWantedBy=graphical-session.target\n");
    assertThat(commands).containsOnlyOnce("systemctl --user start mien.service");
  }

  @Test
  void aLaunchdAgentHoldsEachArgumentUnchanged() throws Exception {
    Autostart autostart = createAutostart(OperatingSystem.MAC);
    autostart.install(Autostart.Mode.KIOSK, true);
    assertThat(readElements(autostart.getFile(), "string"))
        .containsSequence(LAUNCHER)
        .containsSequence("--home", directory.resolve("Zoë").toString(), "--kiosk");
    assertThat(commands).endsWith("launchctl load -w " + autostart.getFile());
  }

  @Test
  void aWindowsTaskQuotesItsArgumentsAndHasNoTimeLimit() throws Exception {
    Autostart autostart = createAutostart(OperatingSystem.WINDOWS);
    autostart.install(Autostart.Mode.WATCH, true);
    assertThat(readElements(autostart.getFile(), "Arguments").getFirst())
        .startsWith("\"@C:\\a & <b>\\\\\" \"100%$HOME\\\"\" \"--home\" ")
        .endsWith("Zoë\" \"watch\" \"--unattended\"");
    assertThat(readElements(autostart.getFile(), "ExecutionTimeLimit")).containsExactly("PT0S");
    assertThat(commands)
        .startsWith("schtasks /Create /F /TN Mien /XML " + autostart.getFile())
        .endsWith("schtasks /Run /TN Mien");
  }

  @ParameterizedTest
  @EnumSource
  void installingTwiceAndRemovingLeavesNothing(OperatingSystem system) {
    Autostart autostart = createAutostart(system);
    autostart.install(Autostart.Mode.WATCH, true);
    autostart.install(Autostart.Mode.KIOSK, true);
    assertThat(autostart.remove(true)).isTrue();
    assertThat(directory.resolve("services")).isEmptyDirectory();
    assertThat(autostart.remove(true)).isFalse();
  }

  @Test
  void aServiceManagersFailureLeavesNoFileAndARefusalToLingerIsNoFailure() {
    Autostart autostart = createAutostart(OperatingSystem.LINUX);
    failingCommand = "daemon-reload";
    assertThatThrownBy(() -> autostart.install(Autostart.Mode.WATCH, true))
        .hasMessage("daemon-reload failed");
    assertThat(autostart.isInstalled()).isFalse();
    failingCommand = "loginctl";
    assertThat(autostart.install(Autostart.Mode.WATCH, true)).isFalse();
    assertThat(autostart.isInstalled()).isTrue();
  }

  @Test
  void theUsersOwnUnitIsNeitherReplacedNorRemoved() throws IOException {
    Autostart autostart = createAutostart(OperatingSystem.LINUX);
    Files.createDirectories(directory.resolve("services"));
    Files.writeString(autostart.getFile(), "[Service]\n");
    assertThatThrownBy(() -> autostart.install(Autostart.Mode.WATCH, true))
        .hasMessageContaining("not a service that Mien wrote");
    assertThatThrownBy(() -> autostart.remove(true)).isInstanceOf(MienException.class);
    assertThat(autostart.getFile()).hasContent("[Service]");
    assertThat(commands).isEmpty();
  }
}
