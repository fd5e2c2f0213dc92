package app.mien.library;

import app.mien.error.MienException;
import java.util.List;

/** The faces contradict who is enrolled, or are too poor to enrol. Nothing was changed. */
public final class NamingConflictException extends MienException {
  private static final long serialVersionUID = 1L;

  NamingConflictException(List<String> conflicts) {
    super(String.join(" ", conflicts));
  }
}
