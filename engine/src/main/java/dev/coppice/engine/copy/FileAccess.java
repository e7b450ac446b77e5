package dev.coppice.engine.copy;

import dev.coppice.storage.Store;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.type.Values;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Decides which files a session may read. */
public record FileAccess(boolean enabled, Store store) {
  /** The file that a statement names. A relative path starts at the working directory. */
  public Path resolve(String name) {
    if (!enabled) {
      throw new CoppiceException(
          ErrorCode.NOT_PERMITTED,
          "cannot read %s, as the connection was opened with file_access=false".formatted(name));
    }
    Path file;
    try {
      file = Path.of(name);
    } catch (InvalidPathException e) {
      throw new CoppiceException(ErrorCode.IO, Values.toSql(name) + " is not a file name", e);
    }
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
}
