package dev.coppice.engine.file.copy;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.file.CopyOptions;
import dev.coppice.engine.file.FileColumn;
import dev.coppice.engine.file.LoadTarget;
import dev.coppice.engine.kernel.ValueTest;
import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of the files that a name in FROM stands for. */
final class FileTable implements FileRows {
  private record Constant(int position, HivePartitions.@Nullable Folder folder) {}

  private final String name;
  private final List<MergedColumn> columns;
  private final List<SourceFile> sources;
  private final CopyOptions options;

  /** All that the name found, empty files too. */
  private final List<FileSchema> found;

  private final Set<Integer> partitionColumns = new TreeSet<>();
  private final List<Folder> partitions = new ArrayList<>();

  /** By source. */
  private final int[] partitionOf;

  private final Map<Constant, Optional<Vector>> constants = new ConcurrentHashMap<>();

  FileTable(
      String name,
      List<MergedColumn> columns,
      List<SourceFile> sources,
      CopyOptions options,
      List<FileSchema> found) {
    this.name = name;
    this.columns = columns;
    this.sources = sources;
    this.options = options;
    this.found = found;
    sources.forEach(source -> partitionColumns.addAll(source.folders().keySet()));
    partitionOf = new int[sources.size()];
    Map<String, Integer> byName = new HashMap<>();
    for (int at = 0; at < sources.size() && !partitionColumns.isEmpty(); at++) {
      String folder = sources.get(at).folderName();
      partitionOf[at] = byName.computeIfAbsent(folder, unused -> partitions.size());
      if (partitionOf[at] == partitions.size()) {
        partitions.add(new Folder(folder, 0));
      }
      partitions.set(
          partitionOf[at],
          new Folder(folder, partitions.get(partitionOf[at]).rows() + sources.get(at).rowCount()));
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Column> columns() {
    return columns.stream().map(MergedColumn::column).toList();
  }

  @Override
  public Map<Integer, Integer> writtenTexts() {
    return IntStream.range(0, columns.size())
        .filter(place -> columns.get(place).isGuessed())
        .boxed()
        .collect(Collectors.toMap(place -> place, place -> columns.size() + place));
  }

  /** The place of the column that a position stands for, or whose text it does. */
  int placeOf(int position) {
    return position % columns.size();
  }

  /** The column at a position, or its text. */
  Column columnAt(int position) {
    Column column = columns.get(placeOf(position)).column();
    return position < columns.size() ? column : column.withType(DataType.TEXT);
  }

  @Override
  public List<String> leftAsText() {
    return columns.stream()
        .filter(MergedColumn::isLeftAsText)
        .map(each -> each.column().name())
        .toList();
  }

  @Override
  public long estimatedCount() {
    return sources.stream().mapToLong(SourceFile::rowCount).sum();
  }

  @Override
  public ColumnStatistics statisticsOf(int position) {
    int place = placeOf(position);
    if (partitionColumns.contains(place)) {
      return new ColumnStatistics(
          0,
          (double) sources.stream().map(source -> source.folders().get(place)).distinct().count(),
          null);
    }
    DataType type = columnAt(position).type();
    long nulls = 0;
    double most = 0;
    double sum = 0;
    List<Range> ranges = new ArrayList<>();
    for (SourceFile source : sources) {
      FileColumn own = source.columnAt(place);
      nulls += own == null ? source.rowCount() : own.statistics().nulls();
      if (own != null) {
        Range range = own.statistics().range();
        most = Math.max(most, own.statistics().distinct());
        sum += own.statistics().distinct();
        ranges.add(range != null && own.type().equals(type) ? range : Range.ALL);
      }
    }
    if (ranges.isEmpty() || ranges.contains(Range.ALL)) {
      return new ColumnStatistics(nulls, most, null);
    }
    Object low =
        ranges.stream()
            .map(range -> requireNonNull(range.low()))
            .min(Values::compare)
            .orElseThrow();
    Object high =
        ranges.stream()
            .map(range -> requireNonNull(range.high()))
            .max(Values::compare)
            .orElseThrow();
    double span = (double) Values.toUnits(high, type) - (double) Values.toUnits(low, type) + 1;
    return new ColumnStatistics(nulls, Math.min(sum, span), Range.closed(low, high));
  }

  @Override
  public List<Folder> partitions() {
    return partitions;
  }

  @Override
  public Set<Integer> partitionColumns() {
    return partitionColumns;
  }

  @Override
  public BitSet admitting(int position, ValueSet values) {
    BitSet admitted = new BitSet();
    ValueTest test = new ValueTest(values);
    for (int at = 0; at < sources.size(); at++) {
      if (admits(sources.get(at), position, test)) {
        admitted.set(partitionOf[at]);
      }
    }
    return admitted;
  }

  /** False if a file's rows all have one value in a column, and that fails the test. */
  boolean admits(SourceFile source, int position, ValueTest test) {
    return constantOf(source, position).map(value -> test.passing(value).length > 0).orElse(true);
  }

  /** The value of a column that a file lacks, as one row. */
  Optional<Vector> constantOf(SourceFile source, int position) {
    int place = placeOf(position);
    return source.places().contains(place)
        ? Optional.empty()
        : constants.computeIfAbsent(
            new Constant(position, source.folders().get(place)),
            unused -> valueIn(source, position));
  }

  /** Empty if a folder's value does not fit its column, which is an error once the file is read. */
  private Optional<Vector> valueIn(SourceFile source, int position) {
    try {
      return Optional.of(constantIn(source, position).apply(1));
    } catch (CoppiceException leftToTheScan) {
      return Optional.empty();
    }
  }

  /** Makes so many rows of a column that a file lacks: its folder's value, or NULL. */
  IntFunction<Vector> constantIn(SourceFile source, int position) {
    Column column = columnAt(position);
    HivePartitions.Folder folder = source.folders().get(placeOf(position));
    Path file = source.schema().file();
    return folder == null
        ? count -> Vectors.repeat(column.type(), null, count)
        : folder.columnOf(new LoadTarget(file.getFileName().toString(), List.of(column)), 0, file);
  }

  List<FileSchema> found() {
    return found;
  }

  @Override
  public long size() {
    return (long) found.size() * columns.size();
  }

  List<SourceFile> sources() {
    return sources;
  }

  int partitionOf(int source) {
    return partitionOf[source];
  }

  CopyOptions options() {
    return options;
  }

  /** Throws if a column cannot be read, and warns of what a reader of it should know. */
  void announce(int position, Consumer<String> warnings) {
    MergedColumn column = columns.get(placeOf(position));
    if (column.refusal() != null) {
      throw new CoppiceException(
          column.refusal().code(), requireNonNull(column.refusal().getMessage()));
    } else if (position >= columns.size()) {
      return;
    } else if (column.warning() != null) {
      warnings.accept(name + ": " + column.warning());
    }
    List<SourceFile> lacking = sources.stream().filter(source -> !source.has(position)).toList();
    if (!lacking.isEmpty()) {
      warnings.accept(
          "column %s is NULL for %s%s, which lacks it"
              .formatted(
                  column.column().name(),
                  lacking.size() > 1 ? lacking.size() + " files such as " : "",
                  lacking.get(0).schema().file()));
    }
  }
}
