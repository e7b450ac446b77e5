package dev.coppice.engine.copy;

import dev.coppice.storage.Store;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.Values;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Decides which files a session may read and write. */
public record FileAccess(boolean enabled, Store store) {
  /** The file that a statement names. A relative path starts at the working directory. */
  public Path resolve(String name) {
    Path file = pathOf(name, "read");
    if (store.contains(file)) {
      throw new CoppiceException(
          ErrorCode.NOT_PERMITTED,
          "cannot read %s, which is inside the database directory; move it elsewhere"
              .formatted(name));
    }
    // A pipe will not do: a statement that loses a conflict reads its file again.
    if (!Files.isRegularFile(file)) {
      throw new CoppiceException(
          ErrorCode.IO,
          Files.exists(file)
              ? name + " is not a regular file"
              : "there is no file " + file.toAbsolutePath());
    }
    return file;
  }

  /** The place that a statement wants to write to. */
  public Path resolveForWriting(String name) {
    return pathOf(name, "write to");
  }

  private Path pathOf(String name, String action) {
    if (!enabled) {
      throw new CoppiceException(
          ErrorCode.NOT_PERMITTED,
          "cannot %s %s, as the connection was opened with file_access=false"
              .formatted(action, name));
    }
    if (name.isEmpty()) {
      throw new CoppiceException(ErrorCode.IO, "'' is not a file name");
    }
    try {
      return Path.of(name);
    } catch (InvalidPathException e) {
      throw new CoppiceException(ErrorCode.IO, Values.toSql(name) + " is not a file name", e);
    }
  }
}
