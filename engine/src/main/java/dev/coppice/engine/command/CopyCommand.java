package dev.coppice.engine.command;

import dev.coppice.engine.copy.Formats;
import dev.coppice.engine.copy.RowRules;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.file.Option;
import dev.coppice.engine.file.Options;
import dev.coppice.engine.file.Piece;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.Target;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.vector.Batch;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** COPY FROM: streams the rows of files into a table. */
final class CopyCommand {
  private static final Set<Option> OWN_OPTIONS =
      EnumSet.of(Option.FORMAT, Option.REJECTS, Option.REJECT_LIMIT);

  private final Table table;
  private final Options options;
  private final Context context;
  private final RowRules rules;
  private final TableLoad load;
  private final @Nullable RejectTable rejects;

  private CopyCommand(
      Table table,
      Options options,
      TableLoad load,
      @Nullable RejectTable rejects,
      Context context) {
    this.table = table;
    this.options = options;
    this.load = load;
    this.rejects = rejects;
    this.context = context;
    rules =
        new RowRules(
            table,
            text -> context.planner().checkOf(table, text, context.snapshot()),
            new ExpressionCompiler(context.bindingsOf(List.of())));
  }

  static long run(Statement.Copy copy, Context context) {
    List<Path> files = context.fileAccess().resolveAll(copy.path());
    Table table = context.snapshot().table(copy.table());
    List<Integer> listed = ColumnNames.positionsIn(table, copy.columns());
    Options options = Options.of(copy.options().values());
    try (RejectTable rejects = RejectTable.open(options, table.name(), context);
        TableLoad load = new TableLoad(table, null, context)) {
      CopyCommand command = new CopyCommand(table, options, load, rejects, context);
      context
          .control()
          .progress()
          .expect(files.stream().mapToLong(file -> file.toFile().length()).sum());
      for (Path file : files) {
        command.copy(file, listed);
      }
      if (rejects != null) {
        rejects.finish().forEach(context::warn);
      }
      return load.finish();
    }
  }

  private void copy(Path file, List<Integer> listed) {
    List<Integer> positions =
        listed.isEmpty() ? IntStream.range(0, table.columns().size()).boxed().toList() : listed;
    Target target =
        new Target(
            table.name(), positions.stream().map(table.columns()::get).toList(), !listed.isEmpty());
    Formats format = Formats.of(file, options);
    try (RowReader reader =
        format.forReading(options, OWN_OPTIONS).open(file, options, target, context.control())) {
      UnaryOperator<Batch> defaults =
          Defaults.spreading(
              table, reader.givenColumns().stream().map(positions::get).toList(), context);
      boolean isEmpty = true;
      for (Piece piece = reader.next(); piece != null; piece = reader.next()) {
        isEmpty &= piece.rows().size() == 0 && piece.unread().isEmpty();
        Batch rows = defaults.apply(piece.rows());
        Map<Integer, Piece.Fault> faults = new HashMap<>(piece.faults());
        rules.addFaults(rows, faults);
        reject(piece.rejects(faults), file, format);
        load.add(faults.isEmpty() ? rows : without(faults.keySet(), rows));
      }
      reader.warnings().forEach(context::warn);
      if (isEmpty) {
        context.warn(file + " has no rows");
      } else {
        warnOfMissing(target, reader.givenColumns(), file);
      }
    }
  }

  private void warnOfMissing(Target target, List<Integer> given, Path file) {
    List<String> missing =
        IntStream.range(0, target.columns().size())
            .filter(place -> !given.contains(place))
            .mapToObj(target.columns()::get)
            .filter(column -> column.defaultValue() == null && column.identity() == null)
            .map(Column::name)
            .toList();
    if (!missing.isEmpty()) {
      context.warn(
          "%s lacks %s, so its rows have NULL there".formatted(file, String.join(", ", missing)));
    }
  }

  private void reject(List<Piece.Reject> bad, Path file, Formats format) {
    if (bad.isEmpty()) {
      return;
    } else if (rejects == null) {
      throw bad.get(0).fault().cause().at(format.placeOf(file, bad.get(0).line()));
    }
    rejects.add(bad, file, format);
  }

  private static Batch without(Set<Integer> bad, Batch rows) {
    int[] kept = IntStream.range(0, rows.size()).filter(row -> !bad.contains(row)).toArray();
    return rows.take(kept, kept.length);
  }
}
