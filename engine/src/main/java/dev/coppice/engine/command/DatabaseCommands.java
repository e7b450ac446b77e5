package dev.coppice.engine.command;

import dev.coppice.engine.file.FileAccess;
import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.storage.Store;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.check.CheckReport;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.Vectors;
import java.util.List;
import java.util.stream.Stream;

/**
 * The statements about a whole database. They work on the newest committed snapshot, and take no
 * part in the session's transaction.
 */
public final class DatabaseCommands {
  public static final List<Column> CHECK_OUTPUT =
      Stream.of("TABLES", "PARTITIONS", "SEGMENTS", "INDEX_FILES", "LIVE_ROWS", "BYTES")
          .map(name -> new Column(name, DataType.BIGINT, false))
          .toList();

  private DatabaseCommands() {}

  public static Outcome backUp(String directory, FileAccess access, StatementControl control) {
    access.store().backUpTo(access.resolveForWriting(directory), control::check);
    return new Outcome.RowCount(0);
  }

  /** Returns how many files it restored, and names each in a warning. */
  static long restore(String backup, Context context) {
    FileAccess access = context.fileAccess();
    List<String> restored =
        access.store().restoreFrom(access.resolveDirectory(backup), context.control()::check);
    restored.forEach(context::warn);
    return restored.size();
  }

  public static Outcome check(Store store, StatementControl control) {
    CheckReport report = store.check(control::check);
    List<Vector> row =
        Stream.of(
                report.tables(),
                report.partitions(),
                report.segments(),
                report.indexFiles(),
                report.rows(),
                report.bytes())
            .map(count -> Vectors.repeat(DataType.BIGINT, count, 1))
            .toList();
    return Cursor.over(CHECK_OUTPUT, new Batch(row, 1));
  }
}
