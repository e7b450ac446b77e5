package dev.coppice.engine.command.partition;

import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.dml.ConstraintEnforcer;
import dev.coppice.planner.statement.BoundDefinition;
import dev.coppice.planner.statement.PartitionMaintenance;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.storage.catalog.change.SegmentLayouts;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.partition.PartitionBound;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the partitions and bounds that a maintenance statement names, and carries it out. */
public final class MaintenanceCommands {
  private final Table table;
  private final CommandContext context;

  private MaintenanceCommands(Table table, CommandContext context) {
    this.table = table;
    this.context = context;
  }

  public static void run(Table table, PartitionMaintenance step, CommandContext context) {
    MaintenanceCommands commands = new MaintenanceCommands(table, context);
    if (step instanceof PartitionMaintenance.Exchange exchange) {
      PartitionRef ref = commands.resolve(exchange.partition());
      ExchangeCommand.run(
          PartitionHandle.of(PartitionCommands.made(table, ref, context), ref), exchange, context);
    } else if (step instanceof PartitionMaintenance.Split split) {
      commands.split(split);
    } else if (step instanceof PartitionMaintenance.Merge merge) {
      commands.merge(merge);
    } else if (step instanceof PartitionMaintenance.Coalesce coalesce) {
      commands.coalesce(coalesce.within());
    } else if (step instanceof PartitionMaintenance.ChangeValues change) {
      commands.changeValues(change);
    } else if (step instanceof PartitionMaintenance.Truncate truncate) {
      commands.truncate(truncate.partitions());
    } else if (step instanceof PartitionMaintenance.Rename rename) {
      commands.rename(commands.find(rename.partition()), rename.newName());
    } else {
      commands.move((PartitionMaintenance.Move) step);
    }
  }

  @SuppressWarnings("NullAway") // It misses @Nullable on the type arguments of another module.
  private void split(PartitionMaintenance.Split split) {
    PartitionHandle old = find(split.partition());
    old.requireMethod("split", ErrorCode.WRONG_METHOD, PartitionMethod.RANGE, PartitionMethod.LIST);
    SplitCommand.run(
        old, split.names(), split.cuts().stream().map(cut -> boundFor(old, cut)).toList(), context);
  }

  private void merge(PartitionMaintenance.Merge merge) {
    List<PartitionHandle> sources =
        new ArrayList<>(merge.partitions().stream().map(this::find).toList());
    PartitionHandle first = sources.get(0);
    if (merge.through() && first.owner() == sources.get(1).owner()) {
      sources.addAll(
          1,
          IntStream.range(first.position() + 1, sources.get(1).position())
              .mapToObj(first::sibling)
              .toList());
    }
    MergePartitionsCommand.merge(sources, merge.into(), context);
  }

  private void coalesce(@Nullable PartitionName within) {
    table.requirePartitioned(within != null, "there is nothing to coalesce");
    int owner = within == null ? Partitioner.NONE : find(within).position();
    MergePartitionsCommand.coalesce(new PartitionHandle(table, owner, 0).lastSibling(), context);
  }

  private void changeValues(PartitionMaintenance.ChangeValues change) {
    PartitionHandle list = find(change.partition());
    list.requireMethod("change the values of", ErrorCode.WRONG_METHOD, PartitionMethod.LIST);
    PartitionBound values = boundFor(list, change.values());
    if (change.adding()) {
      ListValuesCommand.add(list, values, context);
    } else {
      ListValuesCommand.drop(list, values, context);
    }
  }

  private void truncate(List<PartitionName> partitions) {
    List<PositionRange> spans =
        partitions.stream().map(name -> find(name).span()).distinct().toList();
    PartitionReplacement reshaping = new PartitionReplacement(table);
    spans.forEach(
        span -> span.of(table.partitions()).forEach(leaf -> reshaping.refill(leaf, List.of())));
    reshaping.apply(context);
    List<Segment> left = spans.stream().flatMap(span -> table.segmentsOf(span).stream()).toList();
    ConstraintEnforcer.afterMove(table, List.of(), left, context);
  }

  private void rename(PartitionHandle old, String name) {
    if (table.map().has(name)) {
      throw old.refusal(
          name.equals(old.name()) ? ErrorCode.RENAME_TO_SAME : ErrorCode.RENAME_TO_TAKEN,
          "rename",
          "the table already has a %s; choose another name".formatted(name));
    }
    new PartitionReplacement(table).replace(old, old.leavesRenamed(name)).apply(context);
  }

  private void move(PartitionMaintenance.Move move) {
    PartitionName partition = move.partition();
    PositionRange span = partition == null ? table.leavesOf(null) : find(partition).span();
    Map<Long, List<Segment>> moved = new HashMap<>();
    for (Partition leaf : span.of(table.partitions())) {
      moved.put(leaf.id(), SegmentRewriter.compact(table, leaf.segments(), move.order(), context));
    }
    SegmentLayouts.rewriting(table, moved).forEach(context.transaction()::apply);
  }

  private PartitionRef resolve(PartitionName name) {
    return context.planner().resolve(name, table);
  }

  private PartitionHandle find(PartitionName name) {
    return PartitionHandle.of(table, resolve(name));
  }

  private PartitionBound boundFor(PartitionHandle handle, BoundDefinition bound) {
    return context.planner().boundOf(handle.name(), bound, table.columns(), handle.scheme());
  }
}
