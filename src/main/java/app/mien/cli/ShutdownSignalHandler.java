package app.mien.cli;

import app.mien.platform.ShutdownGuard;

/** Turns Ctrl-C or a TERM signal into a request to stop, and delays the exit until it is closed. */
final class ShutdownSignalHandler implements AutoCloseable {
  private final ShutdownGuard guard = ShutdownGuard.forWork();
  private final Thread hook = Thread.ofPlatform().unstarted(this::onSignal);
  private Runnable stop = () -> {};
  private boolean signalled;

  ShutdownSignalHandler() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  /** Sets what stops the work. It runs at once if the signal has arrived already. */
  synchronized void setStopAction(Runnable work) {
    stop = work;
    if (signalled) {
      work.run();
    }
  }

  private synchronized void onSignal() {
    signalled = true;
    // Stopping may itself wait, for instance for a pipe that nobody reads.
    Thread.ofPlatform().daemon().start(stop);
  }

  @Override
  public void close() {
    guard.close();
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException e) {
      // The hook is running, and the process ends with it.
    }
  }
}
