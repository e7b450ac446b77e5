package dev.coppice.engine.command.partition;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.dml.ConstraintEnforcer;
import dev.coppice.engine.command.dml.TableLoad;
import dev.coppice.planner.statement.Alteration;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.planner.statement.Query;
import dev.coppice.storage.catalog.change.AddPartition;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.change.SetInterval;
import dev.coppice.storage.catalog.table.PartitionHeader;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionInterval;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import dev.coppice.storage.partition.Partitioner;
import dev.coppice.storage.write.SegmentRows;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The steps of ALTER TABLE that add, make and drop partitions, and SET INTERVAL. */
public final class PartitionCommands {
  private PartitionCommands() {}

  public static void add(Table table, Alteration.AddPartition step, CommandContext context) {
    PartitionName into = step.into();
    table.requirePartitioned(into != null, "none can be added; create the table with that clause");
    NewLeaves leaves = new NewLeaves(table, context);
    AddPartition change;
    if (into == null) {
      change = Change.addPartition(table.name(), leaves.ofPartitions(List.of(step.partition())));
    } else {
      PositionRange siblings = table.requireLeavesOf(context.planner().resolve(into, table));
      PartitionHeader parent = table.partitions().get(siblings.from()).header();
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

  public static void drop(Table table, PartitionName partition, CommandContext context) {
    PartitionRef ref = context.planner().resolve(partition, table);
    context.transaction().apply(new DropPartition(table.name(), table.nameOf(ref)));
    ConstraintEnforcer.afterMove(table, List.of(), table.segmentsOf(table.leavesOf(ref)), context);
  }

  public static void setInterval(Table table, @Nullable Query width, CommandContext context) {
    table.requirePartitioned(false, "it can have no interval");
    PartitionScheme scheme = table.map().partitioner().scheme();
    if (scheme.method() != PartitionMethod.RANGE) {
      throw new CoppiceException(
          ErrorCode.WRONG_METHOD,
          "table %s is partitioned by %s, but only a RANGE takes an interval"
              .formatted(table.name(), scheme.method()));
    }
    PartitionInterval interval =
        width == null ? null : context.planner().intervalOf(width, table.columns(), scheme);
    context.transaction().apply(new SetInterval(table.name(), interval));
  }

  /** The table once it has the partition, which is made if an insert of its key would make it. */
  static Table made(Table table, PartitionRef ref, CommandContext context) {
    if (table.leavesOf(ref).size() == 0) {
      Partitioner partitioner = table.map().partitioner();
      PartitionBound bound =
          partitioner
              .boundToMake(ref.key().subList(0, partitioner.scheme().columns().size()))
              .orElseThrow();
      context.transaction().apply(Change.makePartitions(table.name(), List.of(bound)));
    }
    return context.snapshot().table(table.name());
  }
}
