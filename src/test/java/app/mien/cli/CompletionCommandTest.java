package app.mien.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CompletionCommandTest {
  @Test
  void theScriptCoversNestedCommandsAndTheirOptions() {
    assertThat(CommandResult.mien("completion").out())
        .contains("_picocli_mien_people_forget", "--annotate", "complete -F _complete_mien");
  }
}
