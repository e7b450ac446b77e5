package dev.coppice.engine.command;

import dev.coppice.engine.copy.CsvOptions;
import dev.coppice.engine.copy.CsvSource;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.vector.Batch;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;

/** COPY FROM: streams the rows of a CSV file into a table. */
final class CopyCommand {
  private CopyCommand() {}

  static long run(Statement.Copy copy, Context context) {
    Path file = context.fileAccess().resolve(copy.path());
    Table table = context.snapshot().table(copy.table());
    List<Integer> columns = ColumnNames.positionsIn(table, copy.columns());
    try (CsvSource source = CsvSource.open(file, CsvOptions.parse(copy.options()), table, columns);
        TableLoad load = new TableLoad(table, null, context)) {
      UnaryOperator<Batch> defaults = Defaults.filling(table, source.givenColumns(), context);
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        load.add(defaults.apply(batch));
      }
      return load.finish();
    }
  }
}
