package dev.coppice.cli.shell;

import java.io.IOException;

/** A command of the shell's own is mistyped, is not supported, or cannot read its file. */
public final class CommandException extends Exception {
  private static final long serialVersionUID = 1;

  CommandException(String message) {
    super(message);
  }

  CommandException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Whether it is one for WHENEVER OSERROR. */
  boolean isAboutFile() {
    return getCause() instanceof IOException;
  }
}
