package dev.coppice.engine.command;

import dev.coppice.engine.copy.Folders;
import dev.coppice.engine.copy.Formats;
import dev.coppice.engine.copy.RowRules;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.file.IgnoredColumns;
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
import dev.coppice.storage.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** COPY FROM: streams the rows of files into a table. */
final class CopyCommand {
  private static final Set<Option> OWN_OPTIONS =
      EnumSet.of(Option.FORMAT, Option.IGNORE, Option.REJECTS, Option.REJECT_LIMIT);

  private final Table table;
  private final Options options;
  private final Context context;
  private final IgnoredColumns ignored;
  private final Set<String> foldersLeftOut = new LinkedHashSet<>();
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
    ignored = new IgnoredColumns(options.columns(Option.IGNORE));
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
    Options options = Options.of(copy.options());
    try (RejectTable rejects = RejectTable.open(options, table.name(), context);
        TableLoad load = new TableLoad(table, null, context)) {
      CopyCommand command = new CopyCommand(table, options, load, rejects, context);
      context
          .control()
          .progress()
          .expect(files.stream().mapToLong(file -> file.toFile().length()).sum());
      boolean hasRows = false;
      for (Path file : files) {
        hasRows |= command.copy(file, listed);
      }
      if (hasRows) {
        command.ignored.requireAllMet();
      }
      command.foldersLeftOut.forEach(
          key ->
              context.warn(
                  "left out the folders' column %s, which %s lacks".formatted(key, table.name())));
      if (rejects != null) {
        rejects.finish().forEach(context::warn);
      }
      return load.finish();
    }
  }

  /** Returns whether the file has rows. */
  private boolean copy(Path file, List<Integer> listed) {
    List<Integer> positions =
        listed.isEmpty() ? IntStream.range(0, table.columns().size()).boxed().toList() : listed;
    List<Column> columns = positions.stream().map(table.columns()::get).toList();
    Map<Integer, Folders.Folder> folders =
        foldersOf(file, new Target(table.name(), columns), !listed.isEmpty());
    Target target =
        new Target(
            table.name(),
            columns,
            new Target.Selection(!listed.isEmpty(), ignored, Set.copyOf(folders.keySet())));
    Formats format = Formats.ofExisting(file, options);
    try (RowReader reader =
        format.forReading(options, OWN_OPTIONS).open(file, options, target, context.control())) {
      List<Integer> given = new ArrayList<>(reader.givenColumns());
      given.forEach(folders::remove);
      given.addAll(folders.keySet());
      List<IntFunction<Vector>> constants =
          folders.entrySet().stream()
              .map(each -> each.getValue().columnOf(target, each.getKey(), file))
              .toList();
      UnaryOperator<Batch> defaults =
          Defaults.spreading(table, given.stream().map(positions::get).toList(), context);
      boolean isEmpty = true;
      for (Piece piece = reader.next(); piece != null; piece = reader.next()) {
        isEmpty &= piece.rows().size() == 0 && piece.unread().isEmpty();
        Batch rows = defaults.apply(with(constants, piece.rows()));
        Map<Integer, Piece.Fault> faults = new HashMap<>(piece.faults());
        rules.addFaults(rows, faults);
        reject(piece.rejects(faults), file, format);
        load.add(faults.isEmpty() ? rows : without(faults.keySet(), rows));
      }
      reader.warnings().forEach(context::warn);
      if (isEmpty) {
        context.warn(file + " has no rows");
      } else {
        warnOfMissing(target, given, file);
      }
      return !isEmpty;
    }
  }

  /** Those of a file's folders that give a column of the target, by its place. */
  private Map<Integer, Folders.Folder> foldersOf(Path file, Target target, boolean isListed) {
    Map<Integer, Folders.Folder> folders = new LinkedHashMap<>();
    for (Folders.Folder folder : Folders.of(file)) {
      int place = target.placeOf(folder.key());
      if (ignored.has(folder.key())) {
        continue;
      }
      if (place != Target.UNKNOWN) {
        folders.put(place, folder);
      } else if (!isListed) {
        foldersLeftOut.add(folder.key());
      }
    }
    return folders;
  }

  private static Batch with(List<IntFunction<Vector>> constants, Batch rows) {
    List<Vector> columns = new ArrayList<>(rows.columns());
    constants.forEach(constant -> columns.add(constant.apply(rows.size())));
    return new Batch(columns, rows.size());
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
