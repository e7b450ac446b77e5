package dev.coppice.planner.prune;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Works out which leaves each side of a {@link ViewSplit} reads. */
public final class ViewSplitPruner {
  private ViewSplitPruner() {}

  /** As far as is known before the run: a gate that needs a bind is taken to be open. */
  public static BitSet expected(ViewSplit viewSplit, Snapshot snapshot) {
    return of(viewSplit, snapshot, ColumnConditions::literalValuesOf);
  }

  /** Their positions in one run. */
  public static BitSet of(
      ViewSplit viewSplit, Snapshot snapshot, ColumnConditions.Constants constants) {
    return of(
        viewSplit,
        snapshot,
        (gate, type) -> {
          try {
            return Optional.of(ColumnConditions.valuesOf(gate, type, constants));
          } catch (CoppiceException leftToTheTable) {
            // In :n <> 0 AND k > 10 / :n the guard is not part of the gate.
            return Optional.of(RangeSet.none(type));
          }
        });
  }

  private static BitSet of(
      ViewSplit viewSplit,
      Snapshot snapshot,
      BiFunction<Expression, DataType, Optional<RangeSet>> valuesOf) {
    ViewFreshness viewFreshness = snapshot.viewFreshnessOf(viewSplit.view());
    BitSet served = viewFreshness.current(viewSplit.onlyLossless());
    List<Partition> leaves = viewFreshness.leaves();
    viewSplit
        .gates()
        .forEach(
            (position, gate) ->
                valuesOf
                    .apply(
                        gate, requireNonNull(viewFreshness.fact()).columns().get(position).type())
                    .ifPresent(values -> keepWithin(values, position, leaves, served)));
    if (viewSplit.side() == ViewSplit.Side.VIEW_ALONE
        && !viewFreshness.servesAll(viewSplit.onlyLossless())) {
      throw new IllegalStateException("the plan was made for a fresh " + viewSplit.view());
    } else if (viewSplit.side() != ViewSplit.Side.FACT) {
      return served;
    }
    BitSet rest = new BitSet();
    for (int at = 0; at < leaves.size(); at++) {
      rest.set(at, !served.get(at) && !leaves.get(at).segments().isEmpty());
    }
    return rest;
  }

  private static void keepWithin(
      ValueSet values, int position, List<Partition> leaves, BitSet served) {
    for (int at = served.nextSetBit(0); at >= 0; at = served.nextSetBit(at + 1)) {
      served.set(
          at,
          leaves.get(at).segments().stream()
              .allMatch(segment -> segment.overlap(position, values) == Overlap.ALL));
    }
  }
}
