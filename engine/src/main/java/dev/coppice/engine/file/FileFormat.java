package dev.coppice.engine.file;

import dev.coppice.engine.runtime.schedule.StatementControl;
import dev.coppice.storage.catalog.table.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A file format that COPY and queries read and write. */
public interface FileFormat {
  /** The options that it reads files by. */
  Set<CopyOption> readOptions();

  /**
   * What a file holds, for a query that names it.
   *
   * @param hasNames whether the names of the columns are the file's own
   * @param doubt if the line that gave the names could be a row as well, the error that asks
   * @param layout what a query need not work out again, while the file stays the same
   */
  record Contents(
      List<FileColumn> columns,
      boolean hasNames,
      @Nullable String doubt,
      long rowCount,
      Layout layout) {}

  /** Where a file has its rows, in its format's own terms. */
  interface Layout {}

  Contents contentsOf(Path file, CopyOptions options, StatementControl control);

  /**
   * What a statement reads of one file.
   *
   * @param wanted null to match the file's columns with the target's, as COPY does
   */
  record Request(
      Path file,
      CopyOptions options,
      LoadTarget target,
      @Nullable Wanted wanted,
      StatementControl control) {}

  /** The columns that a query reads. Its target starts with the file's own, in their order. */
  record Wanted(List<ColumnMapping> columns, Layout layout) {}

  RowReader open(Request request);

  /** The options that it writes files by. */
  Set<CopyOption> writeOptions();

  /** It checks the options and the columns, and does not touch the file. */
  RowEncoder encoder(Path file, CopyOptions options, List<Column> columns);
}
