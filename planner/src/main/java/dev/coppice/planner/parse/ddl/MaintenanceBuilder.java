package dev.coppice.planner.parse.ddl;

import dev.coppice.planner.parse.grammar.CoppiceBaseVisitor;
import dev.coppice.planner.parse.grammar.CoppiceParser.BoundedPartitionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangeValuesContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CoalescePartitionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExchangeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MergePartitionsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MoveKeyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MoveRowsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.PartitionChoiceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RenamePartitionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SplitInManyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SplitInTwoContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TruncatePartitionsContext;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.PartitionBoundDefinition;
import dev.coppice.planner.statement.PartitionMaintenance;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.storage.partition.PartitionMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a clause of partition maintenance into its record. */
final class MaintenanceBuilder extends CoppiceBaseVisitor<PartitionMaintenance> {
  private final PartitionBuilder partitions;

  MaintenanceBuilder(PartitionBuilder partitions) {
    this.partitions = partitions;
  }

  @Override
  public PartitionMaintenance visitExchange(ExchangeContext exchange) {
    return new PartitionMaintenance.Exchange(
        partitions.name(exchange.partitionRef()),
        partitions.text().keyOf(exchange.objectName()),
        exchange.including != null);
  }

  @Override
  public PartitionMaintenance visitSplitInTwo(SplitInTwoContext split) {
    List<@Nullable String> names = new ArrayList<>();
    for (int at = 0; at < 2; at++) {
      names.add(
          split.newPartition().isEmpty() ? null : Tokens.nameOrNull(split.newPartition(at).name()));
    }
    PartitionBoundDefinition cut =
        split.partitionBound() == null
            ? new PartitionBoundDefinition(
                PartitionMethod.RANGE,
                List.of(partitions.constants(split.expression())),
                split.expression().size())
            : partitions.bound(split.partitionBound());
    return new PartitionMaintenance.Split(
        partitions.name(split.partitionRef()), names, List.of(cut));
  }

  @Override
  public PartitionMaintenance visitSplitInMany(SplitInManyContext split) {
    List<@Nullable String> names = new ArrayList<>();
    List<PartitionBoundDefinition> cuts = new ArrayList<>();
    for (BoundedPartitionContext each : split.boundedPartition()) {
      names.add(Tokens.nameOrNull(each.name()));
      cuts.add(partitions.bound(each.partitionBound()));
    }
    names.add(Tokens.nameOrNull(split.newPartition().name()));
    return new PartitionMaintenance.Split(partitions.name(split.partitionRef()), names, cuts);
  }

  @Override
  public PartitionMaintenance visitMergePartitions(MergePartitionsContext merge) {
    return new PartitionMaintenance.Merge(
        namesOf(merge.partitionChoice(), merge.sub != null),
        merge.through != null,
        merge.newPartition() == null ? null : Tokens.nameOrNull(merge.newPartition().name()));
  }

  @Override
  public PartitionMaintenance visitCoalescePartition(CoalescePartitionContext coalesce) {
    return new PartitionMaintenance.Coalesce(
        coalesce.partitionChoice() == null ? null : nameOf(coalesce.partitionChoice(), false));
  }

  @Override
  public PartitionMaintenance visitChangeValues(ChangeValuesContext change) {
    return new PartitionMaintenance.ChangeValues(
        partitions.name(change.partitionRef()),
        change.adding != null,
        partitions.bound(change.partitionBound()));
  }

  @Override
  public PartitionMaintenance visitTruncatePartitions(TruncatePartitionsContext truncate) {
    return new PartitionMaintenance.Truncate(
        namesOf(truncate.partitionChoice(), truncate.sub != null));
  }

  @Override
  public PartitionMaintenance visitRenamePartition(RenamePartitionContext rename) {
    return new PartitionMaintenance.Rename(
        partitions.name(rename.partitionRef()), Tokens.name(rename.name()));
  }

  @Override
  public PartitionMaintenance visitMoveRows(MoveRowsContext move) {
    return new PartitionMaintenance.Move(
        move.partitionRef() == null ? null : partitions.name(move.partitionRef()),
        move.moveKey().stream().map(MaintenanceBuilder::sortKey).toList(),
        (move.allow == null && move.disallow == null) ? null : Boolean.valueOf(move.allow != null));
  }

  private static PartitionMaintenance.SortKey sortKey(MoveKeyContext key) {
    boolean descending = key.descending != null;
    return new PartitionMaintenance.SortKey(
        Tokens.name(key.name()), descending, key.first != null || (descending && key.last == null));
  }

  private List<PartitionName> namesOf(List<PartitionChoiceContext> choices, boolean subpartitions) {
    return choices.stream().map(each -> nameOf(each, subpartitions)).toList();
  }

  private PartitionName nameOf(PartitionChoiceContext choice, boolean subpartition) {
    return partitions.name(subpartition, choice.name(), choice.partitionFor());
  }
}
