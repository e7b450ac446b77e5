package dev.coppice.engine.view;

import dev.coppice.planner.view.ViewMaintenancePlans;
import dev.coppice.storage.catalog.MaterializedView;
import dev.coppice.storage.catalog.ViewLayout;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.Partitioning;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.catalog.table.TableDefinition;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.format.segment.SegmentWriter;
import dev.coppice.storage.partition.PartitionBound;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** Temporary tables for {@link ViewMaintenancePlans}, made of the files of the user's tables. */
final class ScratchTables {
  private static final Column POSITION = new Column("LEAF", DataType.INTEGER, false);

  private static final Column SIGN = new Column("SIGN", DataType.INTEGER, false);

  private ScratchTables() {}

  /** The fact table with the rows of some leaves, each of which has its position as a constant. */
  static Table leaves(Table fact, BitSet chosen) {
    List<Partition> leaves = new ArrayList<>();
    for (Partition leaf : fact.partitions()) {
      int position = leaves.size();
      leaves.add(
          leaf.standingFor(
              chosen.get(position) ? withConstant(leaf.segments(), position) : List.of()));
    }
    List<Column> columns = plus(fact.columns(), POSITION);
    return new Table(
        TableDefinition.of(0, ViewMaintenancePlans.LEAVES, columns)
            .withPartitioning(fact.partitioning())
            .withIndexes(fact.indexes()),
        leaves);
  }

  /**
   * The same rows in a table that has just those leaves, and so costs nothing for the others. Each
   * leaf's id is its position in the fact table.
   */
  static Table onlyLeaves(Table fact, BitSet chosen) {
    return byPosition(
        TableDefinition.of(0, ViewMaintenancePlans.LEAVES, plus(fact.columns(), POSITION))
            .withIndexes(fact.indexes()),
        chosen,
        at -> withConstant(fact.partitions().get(at).segments(), at));
  }

  private static Table byPosition(
      TableDefinition definition, BitSet positions, IntFunction<List<Segment>> rows) {
    return new Table(
        definition.withPartitioning(Partitioning.byRange(definition.columns().size() - 1)),
        positions.stream()
            .mapToObj(
                at -> new Partition(at, "P" + at, PartitionBound.below(at + 1L), 0, rows.apply(at)))
            .toList());
  }

  private static List<Segment> withConstant(List<Segment> segments, long value) {
    SegmentColumn.Constant constant = new SegmentColumn.Constant(DataType.INTEGER, value);
    SegmentColumn column =
        new SegmentColumn(SegmentWriter.encodeConstant(constant, 1).statistics(), constant);
    return segments.stream().map(each -> each.withColumns(plus(each.columns(), column))).toList();
  }

  private static <T> List<T> plus(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }

  /** A table that routes a view's rows by their last column, which is a leaf's position and id. */
  static Table viewPartitions(MaterializedView view, BitSet positions) {
    return byPosition(
        TableDefinition.of(0, view.name(), viewPartitionColumns(view.layout())),
        positions,
        at -> List.of());
  }

  static List<Column> viewPartitionColumns(ViewLayout layout) {
    return plus(layout.columns(), POSITION);
  }

  /**
   * The rows that only one of two states of a table has, which must have the same columns: with 1
   * if they have come, and -1 if they have gone.
   */
  static Table changes(Table before, Table after) {
    List<Segment> changed = new ArrayList<>(withConstant(onlyIn(after, before), 1));
    changed.addAll(withConstant(onlyIn(before, after), -1));
    List<Column> columns = plus(after.columns(), SIGN);
    return Table.plain(TableDefinition.of(0, ViewMaintenancePlans.CHANGED, columns), changed);
  }

  /** A row that was copied to another file counts as another, and cancels out later. */
  private static List<Segment> onlyIn(Table one, Table other) {
    Map<DataFile, Segment> byFile = new HashMap<>();
    other.segments().forEach(segment -> byFile.put(segment.file(), segment));
    List<Segment> rows = new ArrayList<>();
    for (Segment segment : one.segments()) {
      Segment same = byFile.get(segment.file());
      if (same == null) {
        rows.add(segment);
      } else if (!same.deleted().equals(segment.deleted())) {
        ImmutableRoaringBitmap own =
            ImmutableRoaringBitmap.andNot(same.deleted(), segment.deleted());
        if (!own.isEmpty()) {
          rows.add(segment.withDeleted(ImmutableRoaringBitmap.flip(own, 0L, segment.rowCount())));
        }
      }
    }
    return rows;
  }
}
