package dev.coppice.planner.resolve;

import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.planner.statement.FileReference;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;

/** Finds the columns of the files that a statement reads, if its session may read files. */
public interface FileCatalog {
  /** For all that is bound on behalf of no session, or is kept beyond one statement. */
  FileCatalog NONE =
      file -> {
        throw new CoppiceException(
            ErrorCode.NOT_PERMITTED,
            "cannot read %s here; only a query can read a file".formatted(file.path()));
      };

  FileRows find(FileReference file);

  /** Whether the same name would find the same files again, and none has changed. */
  default boolean isCurrent(FileRows rows) {
    return false;
  }
}
