package dev.coppice.engine.file;

import dev.coppice.engine.schedule.StatementControl;
import dev.coppice.storage.catalog.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A way to keep rows in a file. */
public interface FileFormat {
  /** The options that it reads files by. */
  Set<Option> readOptions();

  Contents contentsOf(Path file, Options options, StatementControl control);

  RowReader open(Path file, Options options, Target target, StatementControl control);

  /**
   * Reads a file for a query.
   *
   * @param target starts with the file's columns, in its order
   * @param wanted the columns of the pieces
   */
  RowReader scan(
      Path file, Options options, Target target, List<Link> wanted, StatementControl control);

  /** The options that it writes files by. */
  Set<Option> writeOptions();

  /** It checks the options and the columns, and does not touch the file. */
  RowEncoder encoder(Path file, Options options, List<Column> columns);
}
