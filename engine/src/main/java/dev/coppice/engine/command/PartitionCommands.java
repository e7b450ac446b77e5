package dev.coppice.engine.command;

import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.planner.statement.Query;
import dev.coppice.storage.catalog.AddPartition;
import dev.coppice.storage.catalog.Change;
import dev.coppice.storage.catalog.Heading;
import dev.coppice.storage.catalog.PartitionRef;
import dev.coppice.storage.catalog.SetInterval;
import dev.coppice.storage.catalog.Span;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.partition.Bound;
import dev.coppice.storage.partition.Interval;
import dev.coppice.storage.partition.Level;
import dev.coppice.storage.partition.Method;
import dev.coppice.storage.partition.Scheme;
import dev.coppice.storage.table.SegmentRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of ALTER TABLE that add, make and drop partitions, and SET INTERVAL. */
final class PartitionCommands {
  private PartitionCommands() {}

  static void add(Table table, Alteration.AddPartition step, Context context) {
    PartitionName into = step.into();
    table.requirePartitioned(into != null, "none can be added; create the table with that clause");
    NewLeaves leaves = new NewLeaves(table, context);
    AddPartition change;
    if (into == null) {
      change = Change.addPartition(table.name(), leaves.ofPartitions(List.of(step.partition())));
    } else {
      Span siblings = table.requireLeavesOf(context.planner().resolve(into, table));
      Heading parent = table.partitions().get(siblings.from()).heading();
      change =
          Change.addSubpartition(
              table.name(), leaves.ofSubpartition(step.partition(), parent, siblings.size()));
    }
    context.transaction().apply(change);
    try (TableLoad load = new TableLoad(context.snapshot().table(table.name()), null, context)) {
      SegmentRows.read(table, change.displacedIn(table), context.transaction().files(), load::add);
      load.append();
    }
  }

  static void drop(Table table, PartitionName partition, Context context) {
    PartitionRef ref = context.planner().resolve(partition, table);
    context.transaction().apply(Change.dropPartition(table.name(), table.nameOf(ref)));
    Integrity.afterMove(table, List.of(), table.segmentsOf(table.leavesOf(ref)), context);
  }

  static void setInterval(Table table, @Nullable Query width, Context context) {
    table.requirePartitioned(false, "it can have no interval");
    Scheme scheme = table.map().level().scheme();
    if (scheme.method() != Method.RANGE) {
      throw new CoppiceException(
          ErrorCode.WRONG_METHOD,
          "table %s is partitioned by %s, but only a RANGE takes an interval"
              .formatted(table.name(), scheme.method()));
    }
    Interval interval =
        width == null ? null : context.planner().intervalOf(width, table.columns(), scheme);
    context.transaction().apply(new SetInterval(table.name(), interval));
  }

  /** The table once it has the partition, which is made if an insert of its key would make it. */
  static Table made(Table table, PartitionRef ref, Context context) {
    if (table.leavesOf(ref).size() == 0) {
      Level level = table.map().level();
      Bound bound =
          level.boundToMake(ref.key().subList(0, level.scheme().columns().size())).orElseThrow();
      context.transaction().apply(Change.makePartitions(table.name(), List.of(bound)));
    }
    return context.snapshot().table(table.name());
  }
}
