package dev.coppice.engine.command.partition;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.dml.TableLoad;
import dev.coppice.engine.operator.Execution;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.QueryPlan;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.scan.ScanSource;
import dev.coppice.planner.statement.PartitionMaintenance;
import dev.coppice.planner.typing.ColumnNames;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.work.YieldPoint;
import dev.coppice.storage.file.DataFiles;
import dev.coppice.storage.partition.Partitioner;
import dev.coppice.storage.write.PartitionKeyCheck;
import dev.coppice.storage.write.SegmentRows;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the live rows of segments again, streaming, for a table that is not in the catalog. */
record SegmentRewriter(CommandContext context) {

  /**
   * Distributes segments among the leaves of a table. One whose rows all belong in one leaf goes
   * there as it is, unopened if its statistics prove that.
   *
   * @return the segments of each leaf, in the table's order
   */
  List<List<Segment>> distribute(List<Segment> segments, Table routing) {
    List<List<Segment>> distributed = new ArrayList<>();
    routing.partitions().forEach(leaf -> distributed.add(new ArrayList<>()));
    List<Segment> straddling = new ArrayList<>();
    for (Segment segment : segments) {
      YieldPoint.pass();
      OptionalInt leafOfAll = soleLeafOf(segment, routing, context.dataFiles());
      (leafOfAll.isPresent() ? distributed.get(leafOfAll.getAsInt()) : straddling).add(segment);
    }
    rewrite(straddling, routing)
        .forEach((id, written) -> distributed.get(routing.positionOfId(id)).addAll(written));
    return distributed;
  }

  /** Tries the leaves of its least and its greatest key; either may be that of a deleted row. */
  @SuppressWarnings("NullAway") // It misses @Nullable on the type arguments of another module.
  private static OptionalInt soleLeafOf(Segment segment, Table routing, DataFiles files) {
    return Stream.<Function<Range, @Nullable Object>>of(Range::low, Range::high)
        .mapToInt(end -> routing.map().partitioner().find(keyAt(end, segment, routing)))
        .filter(leaf -> leaf != Partitioner.NONE)
        .distinct()
        .filter(
            leaf ->
                PartitionKeyCheck.findStrayKey(List.of(segment), routing, leaf, files).isEmpty())
        .findFirst();
  }

  private static List<@Nullable Object> keyAt(
      Function<Range, @Nullable Object> end, Segment segment, Table routing) {
    List<@Nullable Object> key = new ArrayList<>();
    for (int column : routing.partitionColumns()) {
      Range range = segment.column(column).statistics().range();
      key.add(range == null ? null : end.apply(range));
    }
    return key;
  }

  /** The rows in as few segments as will hold them, sorted if there is an order. */
  List<Segment> compact(
      Table table, List<Segment> segments, List<PartitionMaintenance.SortKey> order) {
    Table plain = table.holding(segments);
    Map<Long, List<Segment>> written =
        order.isEmpty() ? rewrite(segments, plain) : sort(plain, order);
    return written.values().stream().flatMap(List::stream).toList();
  }

  private Map<Long, List<Segment>> rewrite(List<Segment> segments, Table target) {
    try (TableLoad load = TableLoad.moving(target, context)) {
      SegmentRows.read(target, segments, context.dataFiles(), load::add);
      return load.write();
    }
  }

  private Map<Long, List<Segment>> sort(Table plain, List<PartitionMaintenance.SortKey> order) {
    // A key that has trailing blanks must keep them, as they chose its partition.
    Table asStored =
        plain.withColumns(
            plain.columns().stream()
                .map(each -> each.type().isText() ? each.withType(DataType.TEXT) : each)
                .toList());
    Snapshot catalog = new Snapshot(0, Map.of(plain.name(), asStored));
    try (Execution rows =
            Execution.overTables(
                sorting(asStored, order), catalog, context.dataFiles(), context.control());
        TableLoad load = new TableLoad(plain, null, context)) {
      rows.forEach(load::add);
      return load.write();
    }
  }

  private static QueryPlan sorting(Table plain, List<PartitionMaintenance.SortKey> order) {
    Map<Variable, Integer> positions = new LinkedHashMap<>();
    for (Column column : plain.columns()) {
      positions.put(new Variable(positions.size(), column.name(), column.type()), positions.size());
    }
    List<Variable> columns = List.copyOf(positions.keySet());
    List<Sort.Key> keys = new ArrayList<>();
    for (PartitionMaintenance.SortKey key : order) {
      int position = ColumnNames.positionIn(plain.name(), plain.columns(), key.column());
      keys.add(new Sort.Key(columns.get(position), key.descending(), key.nullsFirst()));
    }
    Scan scan = Scan.full(ScanSource.ofTable(plain.name(), plain.name(), null), positions);
    return QueryPlan.of(new Sort(scan, keys), columns);
  }
}
