package app.mien.ui.controls;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** The system's own file dialogs. They list every file, since content decides a file's format. */
public final class SystemFilePicker implements FilePicker {
  private final Window owner;

  public SystemFilePicker(Window owner) {
    this.owner = owner;
  }

  @Override
  public List<Path> chooseFiles(String title) {
    List<File> files = createChooser(title).showOpenMultipleDialog(owner);
    return files == null ? List.of() : files.stream().map(File::toPath).toList();
  }

  @Override
  public Optional<Path> chooseFile(String title) {
    return toPath(createChooser(title).showOpenDialog(owner));
  }

  @Override
  public Optional<Path> chooseDirectory(String title) {
    var chooser = new DirectoryChooser();
    chooser.setTitle(title);
    return toPath(chooser.showDialog(owner));
  }

  @Override
  public Optional<Path> chooseOutputFile(String title, String suggestedName) {
    FileChooser chooser = createChooser(title);
    chooser.setInitialFileName(suggestedName);
    return toPath(chooser.showSaveDialog(owner));
  }

  private static FileChooser createChooser(String title) {
    var chooser = new FileChooser();
    chooser.setTitle(title);
    return chooser;
  }

  private static Optional<Path> toPath(@Nullable File file) {
    return Optional.ofNullable(file).map(File::toPath);
  }
}
