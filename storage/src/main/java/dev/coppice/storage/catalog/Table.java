package dev.coppice.storage.catalog;

import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.set.Overlap;
import dev.coppice.storage.set.Range;
import dev.coppice.storage.set.ValueSet;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table: its definition and its data.
 *
 * @param definitionVersion changes with the columns, indexes and constraints, and with the foreign
 *     keys that refer to it, but not with rows or partitions
 * @param partitionKey the position of the range key, if the table is partitioned
 * @param partitions in ascending order of bound; an unpartitioned table has one, with no bound
 */
public record Table(
    long id,
    String name,
    long definitionVersion,
    List<Column> columns,
    OptionalInt partitionKey,
    List<Partition> partitions,
    List<Index> indexes,
    List<Constraint> constraints,
    @Nullable String comment) {
  /** A table with no constraints and no comment. */
  public Table(
      long id,
      String name,
      long definitionVersion,
      List<Column> columns,
      OptionalInt partitionKey,
      List<Partition> partitions,
      List<Index> indexes) {
    this(id, name, definitionVersion, columns, partitionKey, partitions, indexes, List.of(), null);
  }

  public boolean isPartitioned() {
    return partitionKey.isPresent();
  }

  /** The rows that are not deleted. */
  public long rowCount() {
    return partitions.stream().mapToLong(Partition::rowCount).sum();
  }

  public List<Segment> segments() {
    return partitions.stream().flatMap(partition -> partition.segments().stream()).toList();
  }

  public OptionalInt findColumn(String columnName) {
    return IntStream.range(0, columns.size())
        .filter(at -> columns.get(at).name().equals(columnName))
        .findFirst();
  }

  /** The primary key and the unique ones, enforced or not. */
  public List<Constraint.Key> keys() {
    return constraintsOf(Constraint.Key.class);
  }

  public List<Constraint.Check> checks() {
    return constraintsOf(Constraint.Check.class);
  }

  public List<Constraint.ForeignKey> foreignKeys() {
    return constraintsOf(Constraint.ForeignKey.class);
  }

  /** The key that makes an index unique: the one with its name and its columns. */
  public Optional<Constraint.Key> keyOf(Index index) {
    return keys().stream()
        .filter(key -> key.name().equals(Names.nameOf(index.name())) && key.isOn(index.columns()))
        .findFirst();
  }

  public boolean isUnique(Index index) {
    return keyOf(index).filter(Constraint::enforced).isPresent();
  }

  /** The key that a foreign key refers to in this table. An enforced one needs an enforced key. */
  public Optional<Constraint.Key> keyFor(Constraint.ForeignKey reference) {
    return keys().stream()
        .filter(
            key -> key.isOn(reference.parentColumns()) && (key.enforced() || !reference.enforced()))
        .findFirst();
  }

  private <C extends Constraint> List<C> constraintsOf(Class<C> kind) {
    return constraints.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  public List<String> columnNames(List<Integer> positions) {
    return positions.stream().map(position -> columns.get(position).name()).toList();
  }

  public Optional<Index> indexOn(int column) {
    return indexes.stream().filter(index -> index.columns().contains(column)).findFirst();
  }

  /** The position, from 0, of a partition that a statement names. */
  public int positionOf(String partitionName) {
    if (!isPartitioned()) {
      throw new CoppiceException(
          ErrorCode.NOT_PARTITIONED,
          "table %s is not partitioned, so it has no partition %s".formatted(name, partitionName));
    }
    return IntStream.range(0, partitions.size())
        .filter(at -> partitions.get(at).name().equals(partitionName))
        .findFirst()
        .orElseThrow(
            () ->
                new CoppiceException(
                    ErrorCode.NO_SUCH_PARTITION,
                    "table %s has no partition %s; USER_TAB_PARTITIONS lists those it has"
                        .formatted(name, partitionName)));
  }

  /** The keys of a partition, NULL aside: from the bound before it, up to its own. */
  public Range keysOf(int position) {
    Object low = position == 0 ? null : partitions.get(position - 1).bound();
    return new Range(low, low != null, partitions.get(position).bound(), false);
  }

  /** The positions of the partitions whose bounds admit any of these keys. Opens no file. */
  public BitSet partitionsAdmitting(ValueSet keys) {
    BitSet admitting = new BitSet();
    collectAdmitting(keys, 0, partitions.size() - 1, admitting);
    return admitting;
  }

  /** Halves the run of partitions, so that one key costs the logarithm of their number. */
  private void collectAdmitting(ValueSet keys, int first, int last, BitSet admitting) {
    Range lowest = keysOf(first);
    Object bound = partitions.get(last).bound();
    Overlap overlap =
        keys.overlap(new Range(lowest.low(), lowest.includesLow(), bound, false), bound == null);
    if (overlap == Overlap.SOME && first < last) {
      int middle = (first + last) >>> 1;
      collectAdmitting(keys, first, middle, admitting);
      collectAdmitting(keys, middle + 1, last, admitting);
    } else if (overlap != Overlap.NONE) {
      admitting.set(first, last + 1);
    }
  }

  Partition partition(String partitionName) {
    return partitions.get(positionOf(partitionName));
  }

  public Table withPartitions(List<Partition> next) {
    return new Table(
        id,
        name,
        definitionVersion,
        columns,
        partitionKey,
        List.copyOf(next),
        indexes,
        constraints,
        comment);
  }

  Table withIndexes(List<Index> next, long nextDefinitionVersion) {
    return new Table(
        id,
        name,
        nextDefinitionVersion,
        columns,
        partitionKey,
        partitions,
        next,
        constraints,
        comment);
  }

  public Table withColumns(List<Column> next) {
    return new Table(
        id,
        name,
        definitionVersion,
        List.copyOf(next),
        partitionKey,
        partitions,
        indexes,
        constraints,
        comment);
  }

  public Table withConstraints(List<Constraint> next) {
    return new Table(
        id,
        name,
        definitionVersion,
        columns,
        partitionKey,
        partitions,
        indexes,
        List.copyOf(next),
        comment);
  }

  public Table withComment(@Nullable String next) {
    return new Table(
        id, name, definitionVersion, columns, partitionKey, partitions, indexes, constraints, next);
  }

  Table atDefinition(long version) {
    return withIndexes(indexes, version);
  }

  void requireDistinctNames() {
    requireDistinct(columns.stream().map(Column::name), "column", ErrorCode.DUPLICATE_COLUMN);
    requireDistinct(constraints.stream().map(Constraint::name), "constraint", ErrorCode.NAME_TAKEN);
    requireDistinct(
        partitions.stream().map(Partition::name), "partition", ErrorCode.DUPLICATE_PARTITION);
  }

  private void requireDistinct(Stream<String> names, String kind, ErrorCode code) {
    Set<String> taken = new HashSet<>();
    for (String each : names.toList()) {
      if (!taken.add(each)) {
        throw new CoppiceException(
            code, "table %s names %s %s twice; rename one of them".formatted(name, kind, each));
      }
    }
  }

  Table withEachSegment(UnaryOperator<Segment> edit) {
    return withPartitions(
        partitions.stream().map(partition -> partition.withEachSegment(edit)).toList());
  }
}
