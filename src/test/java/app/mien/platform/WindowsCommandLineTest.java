package app.mien.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowsCommandLineTest {
  private static List<String> split(String commandLine) {
    return List.of(commandLine.split(" ", -1));
  }

  @Test
  void selectsTheWordsAfterEachKindOfLauncher() {
    List<String> expected = List.of("enrol", "-jar", "李明");
    assertThat(
            WindowsCommandLine.selectProgramArguments(
                split("java @o -jar m.jar enrol -jar 李明"), false))
        .contains(expected);
    assertThat(
            WindowsCommandLine.selectProgramArguments(
                split("java -cp m app.mien.launch.Main enrol -jar 李明"), false))
        .contains(expected);
    assertThat(WindowsCommandLine.selectProgramArguments(split("mien-cli.exe enrol -jar 李明"), true))
        .contains(expected);
    assertThat(WindowsCommandLine.selectProgramArguments(split("java @all 李明"), false)).isEmpty();
  }

  @Test
  void expandsWildcardsOnlyWhereFilesMatch(@TempDir Path directory) throws IOException {
    for (String name : List.of("b[1].JPG", "a.jpg", "a.png")) {
      Files.createFile(directory.resolve(name));
    }
    String prefix = directory + File.separator;
    assertThat(
            WindowsCommandLine.expandWildcards(
                List.of(prefix + "*.jpg", prefix + "?.gif", "http://door/a?b")))
        .containsExactly(
            prefix + "a.jpg", prefix + "b[1].JPG", prefix + "?.gif", "http://door/a?b");
  }

  @Test
  void restoresAUrlThatTheShellCutAndTheArgumentsAfterIt() {
    String shell = "cmd.exe /c \"\"C:\\m\\mien.cmd\" watch --video rtsp://door/a?b=1&c=2 --json\"";
    assertThat(
            WindowsCommandLine.restoreCutUrl(
                split("watch --video rtsp://door/a?b=1"), shell, WindowsCommandLineTest::split))
        .isEqualTo(split("watch --video rtsp://door/a?b=1&c=2 --json"));
    List<String> whole = split("watch --video rtsp://door/a?b=1&c=2 --json");
    assertThat(WindowsCommandLine.restoreCutUrl(whole, shell, WindowsCommandLineTest::split))
        .isEqualTo(whole);
  }
}
