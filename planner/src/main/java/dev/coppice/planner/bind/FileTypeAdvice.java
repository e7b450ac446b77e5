package dev.coppice.planner.bind;

import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.statement.FileReference;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.util.LinkedHashSet;
import java.util.Set;

/** Explains a type mismatch that may come from a file's column having been left as text. */
final class FileTypeAdvice implements FileCatalog {
  private final FileCatalog files;
  private final Set<String> textColumns = new LinkedHashSet<>();

  FileTypeAdvice(FileCatalog files) {
    this.files = files;
  }

  @Override
  public FileRows find(FileReference file) {
    FileRows rows = files.find(file);
    rows.leftAsText().stream().filter(file.namesUsed()::contains).forEach(textColumns::add);
    return rows;
  }

  CoppiceException addedTo(CoppiceException error) {
    if (error.code() != ErrorCode.TYPE_MISMATCH
        || !error.getMessage().contains("VARCHAR")
        || textColumns.isEmpty()) {
      return error;
    }
    return new CoppiceException(
        error.code(),
        "%s. The file's values left %s as text: to read numbers or dates, give the option TYPES (column type), and NULL 'word' if a word stands for no value"
            .formatted(error.getMessage(), String.join(", ", textColumns)),
        error);
  }
}
