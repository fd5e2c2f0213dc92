package app.mien.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print a script that completes commands and options in bash and zsh.",
    footer = {"%nAdd this line to ~/.bashrc or ~/.zshrc:", "  source <(mien completion)"})
final class CompletionCommand extends Subcommand {
  @Override
  void run() {
    out()
        .print(
            AutoComplete.bash("mien", SubcommandRegistry.addRemaining(spec.root().commandLine())));
  }
}
