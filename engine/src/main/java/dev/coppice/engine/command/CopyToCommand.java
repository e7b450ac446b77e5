package dev.coppice.engine.command;

import dev.coppice.engine.copy.Export;
import dev.coppice.engine.copy.FixedScales;
import dev.coppice.engine.copy.Formats;
import dev.coppice.engine.copy.NewFile;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.Option;
import dev.coppice.engine.file.Options;
import dev.coppice.engine.file.RowEncoder;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.statement.Statement;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** COPY TO: streams the rows of a query into a new file. */
final class CopyToCommand {
  private CopyToCommand() {}

  static long run(Statement.CopyTo copy, List<Literal> binds, Context context) {
    Path target = context.fileAccess().resolveOutput(copy.path());
    // The name that was written tells the format, not that of a link's target.
    Path named = Path.of(copy.path());
    Options options = Options.of(copy.options());
    Formats kind = Formats.ofNew(named, options);
    FileFormat format = kind.forWriting(options);
    QueryPlan plan = context.plan(copy, Context.typesOf(binds));
    FixedScales scales = new FixedScales(distinct(Commands.columnsOf(plan)), kind);
    while (true) {
      RowEncoder encoder = format.encoder(named, options, scales.columns());
      try (NewFile file = new NewFile(target, options.flag(Option.OVERWRITE).orElse(false))) {
        long rows;
        try (QueryRun query = QueryRun.start(plan, binds, context)) {
          rows =
              new Export(() -> scales.checked(query.next()), encoder, context.control())
                  .writeTo(file);
        }
        file.publish(context.control());
        return rows;
      } catch (FixedScales.Outgrown once) {
        try (QueryRun query = QueryRun.start(plan, binds, context)) {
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
