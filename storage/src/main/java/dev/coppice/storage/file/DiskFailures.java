package dev.coppice.storage.file;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns I/O failures into errors for users, or logs those that must not fail a statement. */
public final class DiskFailures {
  /** Work on files. */
  public interface IoAction {
    void run() throws IOException;
  }

  private DiskFailures() {}

  /** A failure for users: "cannot", the action, the path and the reason. */
  public static CoppiceException cannot(String action, Path path, IOException cause) {
    return new CoppiceException(
        ErrorCode.IO, "cannot " + action + " " + path + ": " + reason(cause), cause);
  }

  /** The operating system's reason, without the path or the exception's name. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "it does not exist";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof NotDirectoryException) {
      return "it is not a directory";
    } else if (failure instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    }
    String reason =
        failure instanceof FileSystemException named ? named.getReason() : failure.getMessage();
    return Objects.requireNonNullElse(reason, "the system gave no reason");
  }

  /**
   * Runs an action whose failure must not fail the caller, such as tidying up after a commit that
   * is already durable. The failure is logged at a level that is off by default.
   *
   * @return whether it succeeded
   */
  public static boolean tolerate(IoAction action) {
    try {
      action.run();
      return true;
    } catch (IOException | RuntimeException | Error e) {
      note(e);
      return false;
    }
  }

  /** Closes something if it can. It never throws, and needs no memory. */
  public static void close(@Nullable Closeable resource) {
    try {
      if (resource != null) {
        resource.close();
      }
    } catch (IOException | RuntimeException | Error e) {
      note(e);
    }
  }

  /** Logs a failure that is passed over. It never throws. */
  public static void note(Throwable failure) {
    try {
      System.getLogger(DiskFailures.class.getPackageName())
          .log(System.Logger.Level.DEBUG, "housekeeping failed", failure);
    } catch (RuntimeException | Error alsoFailed) {
      // There is no memory even for that.
    }
  }
}
