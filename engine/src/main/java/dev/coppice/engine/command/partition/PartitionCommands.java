package dev.coppice.engine.command.partition;

import dev.coppice.engine.cluster.ClusterSort;
import dev.coppice.engine.command.CommandContext;
import dev.coppice.engine.command.dml.ConstraintEnforcer;
import dev.coppice.engine.command.dml.TableLoad;
import dev.coppice.planner.statement.PartitionBoundDefinition;
import dev.coppice.planner.statement.PartitionMaintenance;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.planner.statement.Query;
import dev.coppice.storage.catalog.change.AddPartition;
import dev.coppice.storage.catalog.change.Change;
import dev.coppice.storage.catalog.change.DropPartition;
import dev.coppice.storage.catalog.change.SegmentLayouts;
import dev.coppice.storage.catalog.change.SetInterval;
import dev.coppice.storage.catalog.segment.Segment;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/** The partition clauses of ALTER TABLE. The longer ones have their own classes. */
public record PartitionCommands(Table table, CommandContext context)
    implements PartitionMaintenance.Visitor {

  @Override
  public void visit(PartitionMaintenance.AddPartition step) {
    PartitionName into = step.into();
    table.requirePartitioned(into != null, "none can be added; create the table with that clause");
    NewLeaves leaves = new NewLeaves(table, context);
    AddPartition change;
    if (into == null) {
      change = Change.addPartition(table.name(), leaves.ofPartitions(List.of(step.partition())));
    } else {
      PositionRange siblings = table.requireLeavesOf(resolve(into));
      PartitionHeader parent = table.partitions().get(siblings.from()).header();
      change =
          Change.addSubpartition(
              table.name(), leaves.ofSubpartition(step.partition(), parent, siblings.size()));
    }
    context.apply(change);
    try (TableLoad load = TableLoad.moving(context.table(table.name()), context)) {
      SegmentRows.read(table, change.displacedIn(table), context.dataFiles(), load::add);
      load.append();
    }
  }

  @Override
  public void visit(PartitionMaintenance.DropPartition drop) {
    PartitionRef ref = resolve(drop.partition());
    context.apply(new DropPartition(table.name(), table.nameOf(ref)));
    new ConstraintEnforcer(context)
        .afterMove(table, List.of(), table.segmentsOf(table.leavesOf(ref)));
  }

  @Override
  public void visit(PartitionMaintenance.SetInterval set) {
    Query width = set.width();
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
    context.apply(new SetInterval(table.name(), interval));
  }

  @Override
  public void visit(PartitionMaintenance.Exchange exchange) {
    PartitionRef ref = resolve(exchange.partition());
    Table own = made(ref);
    Table other = context.table(exchange.otherTable());
    new ExchangeCommand(PartitionHandle.of(own, ref), own, other, context)
        .run(exchange.includingIndexes());
  }

  /** The table once it has the partition, which is made if an insert of its key would make it. */
  private Table made(PartitionRef ref) {
    if (table.leavesOf(ref).size() == 0) {
      Partitioner partitioner = table.map().partitioner();
      PartitionBound bound =
          partitioner
              .boundToMake(ref.key().subList(0, partitioner.scheme().columns().size()))
              .orElseThrow();
      context.apply(Change.makePartitions(table.name(), List.of(bound)));
    }
    return context.table(table.name());
  }

  @SuppressWarnings("NullAway") // It misses @Nullable on the type arguments of another module.
  @Override
  public void visit(PartitionMaintenance.Split split) {
    PartitionHandle old = find(split.partition());
    old.requireMethod("split", ErrorCode.WRONG_METHOD, PartitionMethod.RANGE, PartitionMethod.LIST);
    List<PartitionBound> cuts = split.cuts().stream().map(cut -> boundFor(old, cut)).toList();
    new SplitCommand(old, context).run(split.names(), cuts);
  }

  @Override
  public void visit(PartitionMaintenance.Merge merge) {
    List<PartitionHandle> sources =
        new ArrayList<>(merge.partitions().stream().map(this::find).toList());
    PartitionHandle first = sources.get(0);
    if (merge.through() && first.owner() == sources.get(1).owner()) {
      IntStream between = IntStream.range(first.position() + 1, sources.get(1).position());
      sources.addAll(1, between.mapToObj(first::sibling).toList());
    }
    new MergePartitionsCommand(context).merge(sources, merge.into());
  }

  @Override
  public void visit(PartitionMaintenance.Coalesce coalesce) {
    PartitionName within = coalesce.within();
    table.requirePartitioned(within != null, "there is nothing to coalesce");
    int owner = within == null ? Partitioner.NONE : find(within).position();
    new MergePartitionsCommand(context)
        .coalesce(new PartitionHandle(table, owner, 0).lastSibling());
  }

  @Override
  public void visit(PartitionMaintenance.ChangeValues change) {
    PartitionHandle list = find(change.partition());
    list.requireMethod("change the values of", ErrorCode.WRONG_METHOD, PartitionMethod.LIST);
    PartitionBound values = boundFor(list, change.values());
    if (change.adding()) {
      new ListValuesCommand(context).add(list, values);
    } else {
      new ListValuesCommand(context).drop(list, values);
    }
  }

  @Override
  public void visit(PartitionMaintenance.Truncate truncate) {
    List<PositionRange> spans =
        truncate.partitions().stream().map(name -> find(name).span()).distinct().toList();
    PartitionReplacement replacement = new PartitionReplacement(table);
    spans.forEach(
        span -> span.of(table.partitions()).forEach(leaf -> replacement.refill(leaf, List.of())));
    replacement.apply(context);
    List<Segment> left = spans.stream().flatMap(span -> table.segmentsOf(span).stream()).toList();
    new ConstraintEnforcer(context).afterMove(table, List.of(), left);
  }

  @Override
  public void visit(PartitionMaintenance.Rename rename) {
    PartitionHandle old = find(rename.partition());
    String name = rename.newName();
    if (table.map().has(name)) {
      throw old.refusal(
          name.equals(old.name()) ? ErrorCode.RENAME_TO_SAME : ErrorCode.RENAME_TO_TAKEN,
          "rename",
          "the table already has a %s; choose another name".formatted(name));
    }
    new PartitionReplacement(table).replace(old, old.leavesRenamed(name)).apply(context);
  }

  @Override
  public void visit(PartitionMaintenance.Move move) {
    PartitionName partition = move.partition();
    PositionRange span = partition == null ? table.leavesOf(null) : find(partition).span();
    Map<Long, List<Segment>> moved = new HashMap<>();
    span.of(table.partitions()).forEach(leaf -> moved.put(leaf.id(), leaf.segments()));
    Optional<ClusterSort> sort =
        context.clusterSort(
            table,
            own ->
                move.order().isEmpty()
                    && Objects.requireNonNullElse(move.allowsClustering(), own.onMovement()));
    if (sort.isPresent()) {
      moved.putAll(sort.get().sort(moved, /* renews= */ true));
    } else {
      moved.replaceAll(
          (leaf, segments) -> new SegmentRewriter(context).compact(table, segments, move.order()));
    }
    SegmentLayouts.rewriting(table, moved).forEach(context::apply);
  }

  private PartitionRef resolve(PartitionName name) {
    return context.planner().resolve(name, table);
  }

  private PartitionHandle find(PartitionName name) {
    return PartitionHandle.of(table, resolve(name));
  }

  private PartitionBound boundFor(PartitionHandle handle, PartitionBoundDefinition bound) {
    return context.planner().boundOf(handle.name(), bound, table.columns(), handle.scheme());
  }
}
