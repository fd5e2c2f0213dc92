package app.mien.error;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** A failure whose message is written for the user: it names the cause and, if any, the remedy. */
public class MienException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public MienException(String message) {
    super(message);
  }

  public MienException(String message, Throwable cause) {
    super(message, cause);
  }

  /** A failed file operation, such as "Cannot write a.csv: permission denied". */
  public static MienException of(String action, IOException cause) {
    return new MienException(action + ": " + describeCause(cause), cause);
  }

  /** The cause in words. Java's own message for the commonest ones is only the path. */
  public static String describeCause(IOException cause) {
    return switch (cause) {
      case NoSuchFileException _ -> "no such file or folder";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException _ -> "a file of that name is in the way";
      case NotDirectoryException _ -> "not a folder";
      case FileSystemException e when e.getReason() != null -> e.getReason();
      default -> String.valueOf(cause.getMessage());
    };
  }

  @Override
  public String getMessage() {
    return String.valueOf(super.getMessage());
  }
}
