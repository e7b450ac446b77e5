package dev.coppice.engine.command.dml;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.file.CopyOption;
import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileBatch;
import dev.coppice.engine.file.FileFormat;
import dev.coppice.engine.file.IgnoredColumns;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.file.RowReader;
import dev.coppice.engine.file.copy.FileFormats;
import dev.coppice.engine.file.copy.HivePartitions;
import dev.coppice.engine.file.copy.RowValidator;
import dev.coppice.planner.statement.Statement;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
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
public final class CopyCommand {
  private static final Set<CopyOption> OWN_OPTIONS =
      EnumSet.of(CopyOption.FORMAT, CopyOption.IGNORE, CopyOption.REJECTS, CopyOption.REJECT_LIMIT);

  private final Table table;
  private final CopyOptions options;
  private final CommandContext context;
  private final IgnoredColumns ignored;
  private final Set<String> foldersLeftOut = new LinkedHashSet<>();
  private final RowValidator rules;
  private final TableLoad load;
  private final @Nullable RejectTable rejects;

  private CopyCommand(
      Table table,
      CopyOptions options,
      TableLoad load,
      @Nullable RejectTable rejects,
      CommandContext context) {
    this.table = table;
    this.options = options;
    this.load = load;
    this.rejects = rejects;
    this.context = context;
    ignored = new IgnoredColumns(options.columns(CopyOption.IGNORE));
    rules =
        new RowValidator(
            table,
            text -> context.planner().checkOf(table, text, context.snapshot()),
            new ExpressionCompiler(context.bindings()));
  }

  public static long run(Statement.Copy copy, CommandContext context) {
    List<Path> files = context.fileAccess().resolveAll(copy.path());
    Table table = context.table(copy.table());
    List<Integer> listed = ColumnNames.positionsIn(table, copy.columns());
    CopyOptions options = CopyOptions.of(copy.options(), context.session().zone());
    try (RejectTable rejects = RejectTable.open(options, table.name(), context);
        TableLoad load = new TableLoad(table, null, context)) {
      CopyCommand command = new CopyCommand(table, options, load, rejects, context);
      long bytes = files.stream().mapToLong(file -> file.toFile().length()).sum();
      context.control().progress().expect(bytes);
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
    Map<Integer, HivePartitions.Folder> folders =
        foldersOf(file, new LoadTarget(table.name(), columns), !listed.isEmpty());
    LoadTarget target =
        new LoadTarget(
            table.name(),
            columns,
            new LoadTarget.Selection(!listed.isEmpty(), ignored, Set.copyOf(folders.keySet())));
    FileFormats format = FileFormats.ofExisting(file, options);
    FileFormat.Request request =
        new FileFormat.Request(file, options, target, null, context.control());
    try (RowReader reader = format.forReading(options, OWN_OPTIONS).open(request)) {
      List<Integer> given = new ArrayList<>(reader.givenColumns());
      given.forEach(folders::remove);
      given.addAll(folders.keySet());
      List<IntFunction<Vector>> constants =
          folders.entrySet().stream()
              .map(each -> each.getValue().columnOf(target, each.getKey(), file))
              .toList();
      UnaryOperator<Batch> defaults =
          completion(given.stream().map(positions::get).toList(), format);
      boolean isEmpty = true;
      for (FileBatch batch = reader.next(); batch != null; batch = reader.next()) {
        isEmpty &= batch.rows().size() == 0 && batch.unread().isEmpty();
        int size = batch.rows().size();
        Batch rows =
            defaults.apply(
                batch.rows().plus(constants.stream().map(each -> each.apply(size)).toList()));
        Map<Integer, FileBatch.Fault> faults = new HashMap<>(batch.faults());
        rules.addFaults(rows, faults);
        reject(batch.rejects(faults), file, format);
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

  /** Whole rows from text have been checked as they were converted, and need nothing more. */
  private UnaryOperator<Batch> completion(List<Integer> given, FileFormats format) {
    if (format != FileFormats.CSV
        || given.size() < table.columns().size()
        || table.columns().stream().anyMatch(column -> column.identity() != null)) {
      return ColumnDefaults.spreading(table, given, context);
    }
    int[] sources = IntStream.range(0, given.size()).map(given::indexOf).toArray();
    return rows -> rows.select(sources);
  }

  /** Those of a file's folders that give a column of the target, by its place. */
  private Map<Integer, HivePartitions.Folder> foldersOf(
      Path file, LoadTarget target, boolean isListed) {
    Map<Integer, HivePartitions.Folder> folders = new LinkedHashMap<>();
    for (HivePartitions.Folder folder : HivePartitions.of(file)) {
      int place = target.placeOf(folder.key());
      if (ignored.has(folder.key())) {
        continue;
      }
      if (place != LoadTarget.UNKNOWN) {
        folders.put(place, folder);
      } else if (!isListed) {
        foldersLeftOut.add(folder.key());
      }
    }
    return folders;
  }

  private void warnOfMissing(LoadTarget target, List<Integer> given, Path file) {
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

  private void reject(List<FileBatch.Reject> bad, Path file, FileFormats format) {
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
