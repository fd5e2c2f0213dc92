package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;

import app.mien.SyntheticImages;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class LibraryCommandsTest {
  @TempDir Path directory;

  private CommandResult run(Object... arguments) {
    return CommandResult.mien(
        Stream.concat(Stream.of("--home", directory.resolve("home")), Stream.of(arguments))
            .toArray());
  }

  private String runSuccessfully(Object... arguments) {
    CommandResult result = run(arguments);
    assertThat(result.exit()).as(result.err()).isZero();
    return result.out();
  }

  @Test
  void scansNamesFindsTagsAndRemoves() throws IOException {
    Path photos = directory.toRealPath().resolve("photos");
    Path first = SyntheticImages.copy("enrol/A/1.png", photos.resolve("1.png"));
    Path second = SyntheticImages.copy("enrol/A/5.png", photos.resolve("2.png"));
    SyntheticImages.copy("enrol/B/1.png", photos.resolve("3.png"));
    assertThat(runSuccessfully("library", "scan", photos)).contains("3 photos with 3 faces");
    assertThat(runSuccessfully("library", "groups").lines())
        .singleElement()
        .asString()
        .contains("1  (no name)", "2 faces");
    JsonNode group = run("library", "groups", "--json").json().getFirst();
    assertThat(group.get("name").isNull()).isTrue();
    assertThat(group.at("/faces/0/box").propertyNames())
        .containsExactly("x", "y", "width", "height");
    assertThat(group.findValuesAsString("file"))
        .containsExactlyInAnyOrder(first.toString(), second.toString());

    assertThat(runSuccessfully("library", "name", group.get("group"), "Ada"))
        .contains("Ada: 2 faces named");
    assertThat(runSuccessfully("library", "find", "Ada").lines())
        .containsExactly(first.toString(), second.toString());
    assertThat(
            run("library", "find", "Ada", "--json")
                .json()
                .getFirst()
                .at("/faces/0/name")
                .asString())
        .isEqualTo("Ada");
    CommandResult refused = run("library", "name", 2, "Ada");
    assertThat(refused.exit()).isOne();
    assertThat(refused.err()).contains("another face", "--force");

    assertThat(runSuccessfully("library", "reject", "Ada", 2)).contains("Not Ada: 1 face");
    assertThat(runSuccessfully("library", "show", 1)).contains("1.png").doesNotContain("2.png");
    runSuccessfully("library", "confirm", "Ada", 2);
    runSuccessfully("library", "ignore", 2);
    assertThat(runSuccessfully("library", "groups", "--all")).contains("(ignored)");
    String splitGroup = runSuccessfully("library", "split", 2).replaceAll("\\D", "");
    assertThat(runSuccessfully("library", "merge", 1, splitGroup)).contains("group 1");

    assertThat(runSuccessfully("library", "tag")).contains("Wrote 2 sidecars");
    assertThat(runSuccessfully("library", "remove", "--all")).contains("Removed 3 photos");
    runSuccessfully("people", "forget", "Ada");
    assertThat(runSuccessfully("enrol", "--tagged", photos)).contains("Ada: 2 photos added");
  }

  @Test
  void mistakesGetAMessageAndAnExitCode() {
    assertThat(run("library", "remove").exit()).isEqualTo(2);
    assertThat(run("enrol", "--tagged", "--name", "A", directory).exit()).isEqualTo(2);
    assertThat(run("library", "scan")).extracting(CommandResult::exit).isEqualTo(1);
    assertThat(run("library", "groups").err()).contains("The library is empty");
    assertThat(run("library", "tag", directory).err()).contains("is not in the library");
    assertThat(run("library", "split", 5).err()).contains("No face in the library has the id 5");
    assertThat(run("enrol", "--tagged", "sample-faces/strangers").err())
        .contains("No photo there has a named face tag");
    assertThat(run("enrol", "--tagged", directory.resolve("missing")).err())
        .contains("no such file");
  }
}
