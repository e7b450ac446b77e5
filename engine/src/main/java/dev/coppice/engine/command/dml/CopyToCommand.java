package dev.coppice.engine.command.dml;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.QueryCursor;
import dev.coppice.engine.command.QueryRun;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.engine.file.copy.AtomicFile;
import dev.coppice.engine.file.copy.FileExport;
import dev.coppice.engine.file.copy.FileFormats;
import dev.coppice.engine.file.copy.FixedScales;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** COPY TO: streams the rows of a query into a new file. */
public final class CopyToCommand {
  private CopyToCommand() {}

  public static long run(Statement.CopyTo copy, CommandContext context) {
    Path target = context.fileAccess().resolveOutput(copy.path());
    // The name that was written tells the format, not that of a link's target.
    Path named = Path.of(copy.path());
    CopyOptions options = CopyOptions.of(copy.options(), context.session().zone());
    FileFormats kind = FileFormats.ofNew(named, options);
    FileFormat format = kind.forWriting(options);
    QueryPlan plan = context.plan(copy);
    FixedScales scales = new FixedScales(distinct(QueryCursor.columnsOf(plan)), kind);
    while (true) {
      RowEncoder encoder = format.encoder(named, options, scales.columns());
      try (AtomicFile file =
          new AtomicFile(target, options.flag(CopyOption.OVERWRITE).orElse(false))) {
        long rows;
        try (QueryRun query = QueryRun.start(plan, context)) {
          rows =
              new FileExport(() -> scales.checked(query.next()), encoder, context.control())
                  .writeTo(file);
        }
        file.publish();
        return rows;
      } catch (FixedScales.Outgrown once) {
        try (QueryRun query = QueryRun.start(plan, context)) {
          scales.measure(query::next);
        }
      }
    }
  }

  private static List<Column> distinct(List<Column> columns) {
    Set<String> names = new HashSet<>();
    for (Column column : columns) {
      if (!names.add(column.name())) {
        throw new CoppiceException(
            ErrorCode.DUPLICATE_COLUMN,
            "the file would have two columns named %s; give one an alias".formatted(column.name()));
      }
    }
    return columns;
  }
}
