package app.mien.cli;

import app.mien.Diagnostics;
import java.util.ArrayList;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Check the libraries, cameras and gallery, and print what a bug report needs.",
    footer = "%nEach camera is switched on for one frame. No face, name or password is printed.")
final class DoctorCommand extends Subcommand {
  private static final int SUBJECT_WIDTH = 14;

  @Override
  void run() {
    var failedSubjects = new ArrayList<String>();
    Diagnostics.run(
        root().getHome(),
        finding -> {
          String detail =
              finding.detail().replace("\n", System.lineSeparator() + " ".repeat(SUBJECT_WIDTH));
          out()
              .println(
                  finding.subject()
                      + " ".repeat(SUBJECT_WIDTH - finding.subject().length())
                      + (finding.failed() ? "FAILED: " : "")
                      + detail);
          if (finding.failed()) {
            failedSubjects.add(finding.subject());
          }
        });
    if (!failedSubjects.isEmpty()) {
      reportFailure("Failed: " + String.join(", ", failedSubjects) + ".");
    }
  }
}
