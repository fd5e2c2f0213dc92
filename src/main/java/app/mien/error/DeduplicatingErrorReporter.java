package app.mien.error;

import java.util.function.Consumer;

/** Runs a repeated background job, and reports a failure once, however often it recurs. */
public final class DeduplicatingErrorReporter {
  private final Consumer<String> errorListener;
  private String lastMessage = "";

  public DeduplicatingErrorReporter(Consumer<String> errorListener) {
    this.errorListener = errorListener;
  }

  public void run(Runnable job) {
    try {
      job.run();
      lastMessage = "";
    } catch (RuntimeException e) {
      String message = Messages.describe(e);
      if (!message.equals(lastMessage)) {
        lastMessage = message;
        errorListener.accept(message);
      }
    }
  }
}
