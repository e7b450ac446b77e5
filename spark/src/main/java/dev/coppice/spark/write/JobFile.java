package dev.coppice.spark.write;

import dev.coppice.storage.Transaction;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.file.DelegatedFiles;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An empty file that is there while a write runs. The driver deletes it before clearing up, and a
 * task looks for it after writing. So a late task's files are found by one of the two.
 */
final class JobFile implements Serializable {
  private static final long serialVersionUID = 1;

  private final String directory;
  private final String stem;
  private final String name;
  private final transient @Nullable DelegatedFiles own;

  JobFile(Transaction transaction) {
    directory = transaction.dataDirectory().toString();
    stem = transaction.delegate();
    own = DelegatedFiles.forWriting(Path.of(directory), stem);
    name = own.write("job", List.of());
  }

  /** Where one task writes. */
  DelegatedFiles newFiles() {
    return DelegatedFiles.forWriting(Path.of(directory), stem);
  }

  /** It opens the file, as a network file system may answer anything less from its cache. */
  void requirePresent() {
    try {
      Files.newByteChannel(Path.of(directory, name)).close();
    } catch (IOException e) {
      throw new CoppiceException(
          ErrorCode.IO,
          "the write has ended, or this executor does not share the driver's directory "
              + directory,
          e);
    }
  }

  void delete() {
    if (own != null) {
      own.deleteWritten();
    }
  }
}
