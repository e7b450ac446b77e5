package dev.coppice.engine.file;

import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.catalog.table.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A way to keep rows in a file. */
public interface FileFormat {
  /** The options that it reads files by. */
  Set<CopyOption> readOptions();

  FileContents contentsOf(Path file, CopyOptions options, StatementControl control);

  RowReader open(Path file, CopyOptions options, LoadTarget target, StatementControl control);

  /**
   * Reads a file for a query.
   *
   * @param target starts with the file's columns, in its order
   * @param wanted the columns of the pieces
   */
  RowReader scan(
      Path file,
      CopyOptions options,
      LoadTarget target,
      List<ColumnMapping> wanted,
      StatementControl control);

  /** The options that it writes files by. */
  Set<CopyOption> writeOptions();

  /** It checks the options and the columns, and does not touch the file. */
  RowEncoder encoder(Path file, CopyOptions options, List<Column> columns);
}
