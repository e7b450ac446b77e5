package dev.coppice.planner.parse;

import dev.coppice.planner.parse.CoppiceParser.BoundedPieceContext;
import dev.coppice.planner.parse.CoppiceParser.ChangeValuesContext;
import dev.coppice.planner.parse.CoppiceParser.ChosenContext;
import dev.coppice.planner.parse.CoppiceParser.CoalescePartitionContext;
import dev.coppice.planner.parse.CoppiceParser.ExchangeContext;
import dev.coppice.planner.parse.CoppiceParser.MergePartitionsContext;
import dev.coppice.planner.parse.CoppiceParser.MoveKeyContext;
import dev.coppice.planner.parse.CoppiceParser.MoveRowsContext;
import dev.coppice.planner.parse.CoppiceParser.NameContext;
import dev.coppice.planner.parse.CoppiceParser.RenamePartitionContext;
import dev.coppice.planner.parse.CoppiceParser.SplitInManyContext;
import dev.coppice.planner.parse.CoppiceParser.SplitInTwoContext;
import dev.coppice.planner.parse.CoppiceParser.TruncatePartitionsContext;
import dev.coppice.planner.statement.BoundDefinition;
import dev.coppice.planner.statement.Maintenance;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.storage.partition.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a clause of partition maintenance into its record. */
final class MaintenanceBuilder extends CoppiceBaseVisitor<Maintenance> {
  private final StatementText text;
  private final PartitionBuilder partitions;

  MaintenanceBuilder(StatementText text) {
    this.text = text;
    partitions = new PartitionBuilder(text);
  }

  @Override
  public Maintenance visitExchange(ExchangeContext exchange) {
    return new Maintenance.Exchange(
        partitions.name(exchange.partitionRef()),
        text.keyOf(exchange.objectName()),
        exchange.including != null);
  }

  @Override
  public Maintenance visitSplitInTwo(SplitInTwoContext split) {
    List<@Nullable String> names = new ArrayList<>();
    for (int at = 0; at < 2; at++) {
      names.add(split.piece().isEmpty() ? null : nameOrNull(split.piece(at).name()));
    }
    BoundDefinition cut =
        split.partitionBound() == null
            ? new BoundDefinition(
                Method.RANGE,
                List.of(partitions.constants(split.expression())),
                split.expression().size())
            : partitions.bound(split.partitionBound());
    return new Maintenance.Split(partitions.name(split.partitionRef()), names, List.of(cut));
  }

  @Override
  public Maintenance visitSplitInMany(SplitInManyContext split) {
    List<@Nullable String> names = new ArrayList<>();
    List<BoundDefinition> cuts = new ArrayList<>();
    for (BoundedPieceContext piece : split.boundedPiece()) {
      names.add(nameOrNull(piece.name()));
      cuts.add(partitions.bound(piece.partitionBound()));
    }
    names.add(nameOrNull(split.piece().name()));
    return new Maintenance.Split(partitions.name(split.partitionRef()), names, cuts);
  }

  @Override
  public Maintenance visitMergePartitions(MergePartitionsContext merge) {
    return new Maintenance.Merge(
        namesOf(merge.chosen(), merge.sub != null),
        merge.through != null,
        merge.piece() == null ? null : nameOrNull(merge.piece().name()));
  }

  @Override
  public Maintenance visitCoalescePartition(CoalescePartitionContext coalesce) {
    return new Maintenance.Coalesce(
        coalesce.chosen() == null ? null : nameOf(coalesce.chosen(), false));
  }

  @Override
  public Maintenance visitChangeValues(ChangeValuesContext change) {
    return new Maintenance.ChangeValues(
        partitions.name(change.partitionRef()),
        change.adding != null,
        partitions.bound(change.partitionBound()));
  }

  @Override
  public Maintenance visitTruncatePartitions(TruncatePartitionsContext truncate) {
    return new Maintenance.Truncate(namesOf(truncate.chosen(), truncate.sub != null));
  }

  @Override
  public Maintenance visitRenamePartition(RenamePartitionContext rename) {
    return new Maintenance.Rename(
        partitions.name(rename.partitionRef()), Tokens.name(rename.name()));
  }

  @Override
  public Maintenance visitMoveRows(MoveRowsContext move) {
    return new Maintenance.Move(
        move.partitionRef() == null ? null : partitions.name(move.partitionRef()),
        move.moveKey().stream().map(MaintenanceBuilder::sortKey).toList());
  }

  private static Maintenance.SortKey sortKey(MoveKeyContext key) {
    boolean descending = key.descending != null;
    return new Maintenance.SortKey(
        Tokens.name(key.name()), descending, key.first != null || (descending && key.last == null));
  }

  private List<PartitionName> namesOf(List<ChosenContext> chosen, boolean subpartitions) {
    return chosen.stream().map(each -> nameOf(each, subpartitions)).toList();
  }

  private PartitionName nameOf(ChosenContext chosen, boolean subpartition) {
    return partitions.name(subpartition, chosen.name(), chosen.partitionFor());
  }

  private static @Nullable String nameOrNull(@Nullable NameContext name) {
    return name == null ? null : Tokens.name(name);
  }
}
