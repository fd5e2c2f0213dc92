package app.mien.ui.controls;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks the user for files. Each answer is empty if they cancel. */
public interface FilePicker {
  List<Path> chooseFiles(String title);

  Optional<Path> chooseFile(String title);

  Optional<Path> chooseDirectory(String title);

  Optional<Path> chooseOutputFile(String title, String suggestedName);
}
