package dev.coppice.planner.parse.ddl;

import dev.coppice.planner.parse.grammar.CoppiceBaseVisitor;
import dev.coppice.planner.parse.grammar.CoppiceParser.BoundedPieceContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChangeValuesContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ChosenContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.CoalescePartitionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.ExchangeContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MergePartitionsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MoveKeyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.MoveRowsContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.NameContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.RenamePartitionContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SplitInManyContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.SplitInTwoContext;
import dev.coppice.planner.parse.grammar.CoppiceParser.TruncatePartitionsContext;
import dev.coppice.planner.parse.grammar.StatementText;
import dev.coppice.planner.parse.grammar.Tokens;
import dev.coppice.planner.statement.BoundDefinition;
import dev.coppice.planner.statement.PartitionMaintenance;
import dev.coppice.planner.statement.PartitionName;
import dev.coppice.storage.partition.PartitionMethod;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a clause of partition maintenance into its record. */
final class MaintenanceBuilder extends CoppiceBaseVisitor<PartitionMaintenance> {
  private final StatementText text;
  private final PartitionBuilder partitions;

  MaintenanceBuilder(StatementText text) {
    this.text = text;
    partitions = new PartitionBuilder(text);
  }

  @Override
  public PartitionMaintenance visitExchange(ExchangeContext exchange) {
    return new PartitionMaintenance.Exchange(
        partitions.name(exchange.partitionRef()),
        text.keyOf(exchange.objectName()),
        exchange.including != null);
  }

  @Override
  public PartitionMaintenance visitSplitInTwo(SplitInTwoContext split) {
    List<@Nullable String> names = new ArrayList<>();
    for (int at = 0; at < 2; at++) {
      names.add(split.piece().isEmpty() ? null : nameOrNull(split.piece(at).name()));
    }
    BoundDefinition cut =
        split.partitionBound() == null
            ? new BoundDefinition(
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
    List<BoundDefinition> cuts = new ArrayList<>();
    for (BoundedPieceContext piece : split.boundedPiece()) {
      names.add(nameOrNull(piece.name()));
      cuts.add(partitions.bound(piece.partitionBound()));
    }
    names.add(nameOrNull(split.piece().name()));
    return new PartitionMaintenance.Split(partitions.name(split.partitionRef()), names, cuts);
  }

  @Override
  public PartitionMaintenance visitMergePartitions(MergePartitionsContext merge) {
    return new PartitionMaintenance.Merge(
        namesOf(merge.chosen(), merge.sub != null),
        merge.through != null,
        merge.piece() == null ? null : nameOrNull(merge.piece().name()));
  }

  @Override
  public PartitionMaintenance visitCoalescePartition(CoalescePartitionContext coalesce) {
    return new PartitionMaintenance.Coalesce(
        coalesce.chosen() == null ? null : nameOf(coalesce.chosen(), false));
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
    return new PartitionMaintenance.Truncate(namesOf(truncate.chosen(), truncate.sub != null));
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
        move.moveKey().stream().map(MaintenanceBuilder::sortKey).toList());
  }

  private static PartitionMaintenance.SortKey sortKey(MoveKeyContext key) {
    boolean descending = key.descending != null;
    return new PartitionMaintenance.SortKey(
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
