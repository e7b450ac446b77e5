package dev.coppice.engine.command;

import dev.coppice.engine.file.FileAccess;
import dev.coppice.storage.Store;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.check.CheckReport;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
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

  public static CommandResult backUp(String directory, FileAccess access) {
    access.store().backUpTo(access.resolveForWriting(directory));
    return CommandResult.UpdateCount.NONE;
  }

  /** Returns how many files it restored, and names each in a warning. */
  public static long restore(String backup, CommandContext context) {
    FileAccess access = context.fileAccess();
    List<String> restored = access.store().restoreFrom(access.resolveDirectory(backup));
    restored.forEach(context::warn);
    return restored.size();
  }

  public static CommandResult check(Store store) {
    CheckReport report = store.check();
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
    return ResultCursor.over(CHECK_OUTPUT, new Batch(row, 1));
  }
}
