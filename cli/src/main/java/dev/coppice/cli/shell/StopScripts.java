package dev.coppice.cli.shell;

/** Ends every script that is running. Whatever there was to report has been reported. */
public final class StopScripts extends Exception {
  private static final long serialVersionUID = 1;

  private final int status;
  private final boolean isExit;

  private StopScripts(int status, boolean isExit) {
    this.status = status;
    this.isExit = isExit;
  }

  static StopScripts byExit(int status) {
    return new StopScripts(status, true);
  }

  static StopScripts byFailure(int status) {
    return new StopScripts(status, false);
  }

  /** The exit status. */
  public int status() {
    return status;
  }

  /** Whether the user asked to leave. A prompt outlasts a failure. */
  public boolean isExit() {
    return isExit;
  }
}
