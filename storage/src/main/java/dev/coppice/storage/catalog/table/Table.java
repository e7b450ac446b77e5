package dev.coppice.storage.catalog.table;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.partition.Partitioner;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table: its definition and its data. The copy methods keep all that they do not name.
 *
 * @param partitions the leaves, in order, with the subpartitions of one partition side by side; a
 *     plain table has one
 */
public record Table(TableDefinition definition, List<Partition> partitions) {
  /** Says of a plain table that its one leaf takes every row. */
  private static final Partitioning WHOLE = Partitioning.byRange(0);

  public Table {
    ProductLimit.PARTITIONS.check(partitions.size());
    partitions = PartitionList.of(partitions);
  }

  /** A table without partitions that holds these rows, for use outside the catalog. */
  public static Table plain(TableDefinition definition, List<Segment> rows) {
    return new Table(definition, List.of(Partition.whole(definition.name(), rows)));
  }

  public long id() {
    return definition.id();
  }

  public String name() {
    return definition.name();
  }

  public long definitionVersion() {
    return definition.version();
  }

  public List<Column> columns() {
    return definition.columns();
  }

  public @Nullable Partitioning partitioning() {
    return definition.partitioning();
  }

  public List<Index> indexes() {
    return definition.indexes();
  }

  public List<Constraint> constraints() {
    return definition.constraints();
  }

  public @Nullable String comment() {
    return definition.comment();
  }

  public Map<String, String> preferences() {
    return definition.preferences();
  }

  public Optional<Clustering> clustering() {
    return Optional.ofNullable(definition.clustering()).filter(each -> !each.groups().isEmpty());
  }

  /** Whether a merge may ever have changed the order of its rows. */
  public boolean wasEverClustered() {
    return definition.clustering() != null;
  }

  /** Whether its clustering has zone maps by which conditions on a column skip blocks. */
  public boolean hasZoneMapOn(int column) {
    Clustering clustering = definition.clustering();
    return clustering != null
        && clustering.zoneMaps()
        && clustering.columnsOf(name(), name()).contains(columns().get(column).name());
  }

  public boolean isPartitioned() {
    return partitioning() != null;
  }

  /** The rows that are not deleted. */
  public long rowCount() {
    return leaves().rowCount();
  }

  /** Changes with what is gathered of its leaves, and is 0 while nothing is. */
  public long gatheredStamp() {
    return leaves().gatheredStamp();
  }

  public List<Segment> segments() {
    return leaves().segments();
  }

  public List<Segment> segmentsOf(PositionRange leaves) {
    return segments().subList(firstSegmentOf(leaves.from()), firstSegmentOf(leaves.to()));
  }

  /** The place in {@link #segments} at which those of a leaf begin. */
  public int firstSegmentOf(int leaf) {
    return leaves().firstSegmentOf(leaf);
  }

  /** The leaf of the segment at a place in {@link #segments}. */
  public Partition holderOf(int place) {
    return partitions.get(leaves().holderOf(place));
  }

  private PartitionList leaves() {
    return (PartitionList) partitions;
  }

  public PartitionMap map() {
    return leaves().map(Objects.requireNonNullElse(partitioning(), WHOLE));
  }

  /** The columns that decide a row's leaf. */
  public List<Integer> partitionColumns() {
    return partitioning() == null ? List.of() : partitioning().columns();
  }

  public OptionalInt findColumn(String columnName) {
    return IntStream.range(0, columns().size())
        .filter(at -> columns().get(at).name().equals(columnName))
        .findFirst();
  }

  public Column columnNamed(String columnName) {
    return columns().get(findColumn(columnName).orElseThrow());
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
        .filter(
            key ->
                key.name().equals(QualifiedNames.nameOf(index.name())) && key.isOn(index.columns()))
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
    return constraints().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  public List<String> columnNames(List<Integer> positions) {
    return positions.stream().map(position -> columns().get(position).name()).toList();
  }

  /** The positions of the columns that some index has. */
  public Set<Integer> indexedColumns() {
    return indexes().stream()
        .flatMap(index -> index.columns().stream())
        .collect(Collectors.toSet());
  }

  /** At least the values, but for NULL, that some of its segments have in a column. */
  public RangeSet valuesOf(int column, List<Segment> rows) {
    return RangeSet.of(
        columns().get(column).type(),
        rows.stream()
            .flatMap(segment -> Stream.ofNullable(segment.column(column).statistics().range()))
            .toList());
  }

  /** A column's type with no more places than its values in some segments need. */
  public DataType workingType(int column, List<Segment> rows) {
    int scale =
        rows.stream().mapToInt(each -> each.column(column).statistics().scale()).max().orElse(0);
    return columns().get(column).type().narrowedToScale(scale);
  }

  public Optional<Index> indexOn(int column) {
    return indexes().stream().filter(index -> index.columns().contains(column)).findFirst();
  }

  /** Throws unless the table has partitions, or subpartitions. The message ends as given. */
  public void requirePartitioned(boolean composite, String consequence) {
    if (partitioning() == null) {
      throw new CoppiceException(
          ErrorCode.NOT_PARTITIONED,
          "table %s is not partitioned, so %s".formatted(name(), consequence));
    } else if (composite && partitioning().subscheme() == null) {
      throw new CoppiceException(
          ErrorCode.NOT_COMPOSITE,
          "table %s has no SUBPARTITION BY, so %s".formatted(name(), consequence));
    }
  }

  /** The leaves that a statement names: all for null, and none for a partition not yet made. */
  public PositionRange leavesOf(@Nullable PartitionRef ref) {
    return ref == null
        ? new PositionRange(0, partitions.size())
        : new PartitionLookup(this, ref).leaves();
  }

  /** The same, for a statement that needs the partition to exist. */
  public PositionRange requireLeavesOf(PartitionRef ref) {
    PositionRange leaves = leavesOf(ref);
    if (leaves.size() == 0) {
      throw new PartitionLookup(this, ref).missing();
    }
    return leaves;
  }

  public String nameOf(PartitionRef ref) {
    Partition first = partitions.get(requireLeavesOf(ref).from());
    return ref.subpartition() ? first.name() : first.header().name();
  }

  /** The position, from 0, of the leaf with this name. */
  public int positionOf(String leafName) {
    return leavesOf(new PartitionRef(map().isComposite(), leafName, List.of())).from();
  }

  /** The position of the leaf with this id, or {@link Partitioner#NONE}. */
  public int positionOfId(long leafId) {
    return map().findLeaf(leafId);
  }

  public Partition partitionWithId(long leafId) {
    return partitions.get(positionOfId(leafId));
  }

  public Partition partition(String partitionName) {
    return partitions.get(positionOf(partitionName));
  }

  /** A plain table with the same columns and indexes, and only these rows. It is in no catalog. */
  public Table holding(List<Segment> rows) {
    return plain(TableDefinition.of(0, name(), columns()).withIndexes(indexes()), rows);
  }

  public Table with(TableDefinition next) {
    return new Table(next, partitions);
  }

  public Table withColumns(List<Column> next) {
    return with(definition.withColumns(next));
  }

  public Table withConstraints(List<Constraint> next) {
    return with(definition.withConstraints(next));
  }

  public Table withComment(@Nullable String next) {
    return with(definition.withComment(next));
  }

  public Table withPartitions(List<Partition> next) {
    return new Table(definition, next);
  }

  /** The table with other leaves at some positions. It costs far less than a whole new list. */
  public Table replacing(Map<Integer, Partition> changed) {
    return withPartitions(leaves().replacing(changed));
  }

  public Table withEachGathered(Function<PartitionStatistics, @Nullable PartitionStatistics> edit) {
    return withPartitions(
        partitions.stream()
            .map(
                leaf ->
                    leaf.gathered() == null ? leaf : leaf.withGathered(edit.apply(leaf.gathered())))
            .toList());
  }

  public Table withEachSegment(UnaryOperator<Segment> edit) {
    return withPartitions(
        partitions.stream()
            .map(leaf -> leaf.withSegments(leaf.segments().stream().map(edit).toList()))
            .toList());
  }
}
