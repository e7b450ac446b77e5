package dev.coppice.engine.command;

import dev.coppice.planner.statement.BoundDefinition;
import dev.coppice.planner.statement.Maintenance;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.storage.catalog.Layouts;
import dev.coppice.storage.catalog.Partition;
import dev.coppice.storage.catalog.PartitionRef;
import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.catalog.Span;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.partition.Bound;
import dev.coppice.storage.partition.Level;
import dev.coppice.storage.partition.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the partitions and bounds that a maintenance statement names, and carries it out. */
final class MaintenanceCommands {
  private final Table table;
  private final Context context;

  private MaintenanceCommands(Table table, Context context) {
    this.table = table;
    this.context = context;
  }

  static void run(Table table, Maintenance step, Context context) {
    MaintenanceCommands commands = new MaintenanceCommands(table, context);
    if (step instanceof Maintenance.Exchange exchange) {
      PartitionRef ref = commands.resolve(exchange.partition());
      ExchangeCommand.run(
          Division.of(PartitionCommands.made(table, ref, context), ref), exchange, context);
    } else if (step instanceof Maintenance.Split split) {
      commands.split(split);
    } else if (step instanceof Maintenance.Merge merge) {
      commands.merge(merge);
    } else if (step instanceof Maintenance.Coalesce coalesce) {
      commands.coalesce(coalesce.within());
    } else if (step instanceof Maintenance.ChangeValues change) {
      commands.changeValues(change);
    } else if (step instanceof Maintenance.Truncate truncate) {
      commands.truncate(truncate.partitions());
    } else if (step instanceof Maintenance.Rename rename) {
      commands.rename(commands.find(rename.partition()), rename.newName());
    } else {
      commands.move((Maintenance.Move) step);
    }
  }

  @SuppressWarnings("NullAway") // It misses @Nullable on the type arguments of another module.
  private void split(Maintenance.Split split) {
    Division old = find(split.partition());
    old.requireMethod("split", ErrorCode.WRONG_METHOD, Method.RANGE, Method.LIST);
    SplitCommand.run(
        old, split.names(), split.cuts().stream().map(cut -> boundFor(old, cut)).toList(), context);
  }

  private void merge(Maintenance.Merge merge) {
    List<Division> sources = new ArrayList<>(merge.partitions().stream().map(this::find).toList());
    Division first = sources.get(0);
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
    int owner = within == null ? Level.NONE : find(within).position();
    MergePartitionsCommand.coalesce(new Division(table, owner, 0).lastSibling(), context);
  }

  private void changeValues(Maintenance.ChangeValues change) {
    Division list = find(change.partition());
    list.requireMethod("change the values of", ErrorCode.WRONG_METHOD, Method.LIST);
    Bound values = boundFor(list, change.values());
    if (change.adding()) {
      ListedValues.add(list, values, context);
    } else {
      ListedValues.drop(list, values, context);
    }
  }

  private void truncate(List<PartitionName> partitions) {
    List<Span> spans = partitions.stream().map(name -> find(name).span()).distinct().toList();
    Reshaping reshaping = new Reshaping(table);
    spans.forEach(
        span -> span.of(table.partitions()).forEach(leaf -> reshaping.refill(leaf, List.of())));
    reshaping.apply(context);
    List<Segment> left = spans.stream().flatMap(span -> table.segmentsOf(span).stream()).toList();
    Integrity.afterMove(table, List.of(), left, context);
  }

  private void rename(Division old, String name) {
    if (table.map().has(name)) {
      throw old.refusal(
          name.equals(old.name()) ? ErrorCode.RENAME_TO_SAME : ErrorCode.RENAME_TO_TAKEN,
          "rename",
          "the table already has a %s; choose another name".formatted(name));
    }
    new Reshaping(table).replace(old, old.leavesRenamed(name)).apply(context);
  }

  private void move(Maintenance.Move move) {
    PartitionName partition = move.partition();
    Span span = partition == null ? table.leavesOf(null) : find(partition).span();
    Map<Long, List<Segment>> moved = new HashMap<>();
    for (Partition leaf : span.of(table.partitions())) {
      moved.put(leaf.id(), Rewriter.compact(table, leaf.segments(), move.order(), context));
    }
    Layouts.rewriting(table, moved).forEach(context.transaction()::apply);
  }

  private PartitionRef resolve(PartitionName name) {
    return context.planner().resolve(name, table);
  }

  private Division find(PartitionName name) {
    return Division.of(table, resolve(name));
  }

  private Bound boundFor(Division division, BoundDefinition bound) {
    return context.planner().boundOf(division.name(), bound, table.columns(), division.scheme());
  }
}
