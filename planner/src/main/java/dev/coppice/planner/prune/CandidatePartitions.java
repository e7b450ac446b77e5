package dev.coppice.planner.prune;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.scan.ScanSource;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.ViewFreshness;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Partition;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * The leaf partitions that a scan may read, before its conditions prune them: all of the table's,
 * the ones that the query names, or its side of a {@link ViewSplit}. Estimates, EXPLAIN and
 * execution all ask here, so they agree.
 */
public record CandidatePartitions(ScanSource source, Table table, Snapshot snapshot) {
  public static CandidatePartitions of(Scan scan, Snapshot snapshot) {
    return new CandidatePartitions(scan.source(), scan.tableIn(snapshot), snapshot);
  }

  /** The leaves of the partition that the query names, or else all. */
  public PositionRange named() {
    return table.leavesOf(source.partition());
  }

  /**
   * The leaves as far as is known before the run: a partition filter with a bind is assumed to
   * hold.
   */
  public BitSet expected() {
    return select(ColumnConditions::literalValuesOf);
  }

  /** The same for a split that has no scan yet. */
  public static BitSet expected(ViewSplit split, Snapshot snapshot) {
    return sideOf(split, snapshot, ColumnConditions::literalValuesOf);
  }

  public long expectedRows() {
    return source.partition() == null && source.viewSplit() == null
        ? table.rowCount()
        : expected().stream().mapToLong(at -> table.partitions().get(at).rowCount()).sum();
  }

  /** The leaves in one run. */
  public BitSet actual(ColumnConditions.Constants constants) {
    return select(
        (partitionFilter, type) -> {
          try {
            return Optional.of(ColumnConditions.valuesOf(partitionFilter, type, constants));
          } catch (CoppiceException leftToTheTable) {
            // In :n <> 0 AND k > 10 / :n the guard is not part of the partition filter.
            return Optional.of(RangeSet.none(type));
          }
        });
  }

  /** Whether it selects only what another scan leaves over, which is often nothing. */
  public boolean isRemainder() {
    return source.viewSplit() != null && !source.readsView();
  }

  /**
   * Whether leaves are pruned by their zone maps. A view seldom stores the partition key, so those
   * stand in for bounds.
   */
  public boolean prunesByZoneMaps() {
    return source.readsView();
  }

  /** Whether a selected leaf counts as read, given which segments its conditions may match. */
  public boolean isWorthReading(Partition leaf, Predicate<Segment> mayMatch) {
    return prunesByZoneMaps() ? leaf.segments().stream().anyMatch(mayMatch) : leaf.rowCount() > 0;
  }

  private BitSet select(BiFunction<Expression, DataType, Optional<RangeSet>> valuesOf) {
    PositionRange named = named();
    BitSet leaves = new BitSet();
    leaves.set(named.from(), named.to());
    if (source.viewSplit() != null) {
      leaves.and(sideOf(source.viewSplit(), snapshot, valuesOf));
    }
    return leaves;
  }

  private static BitSet sideOf(
      ViewSplit split,
      Snapshot snapshot,
      BiFunction<Expression, DataType, Optional<RangeSet>> valuesOf) {
    ViewFreshness freshness = snapshot.viewFreshnessOf(split.view());
    BitSet served = freshness.current(split.needsLossless());
    List<Partition> leaves = freshness.leaves();
    for (Map.Entry<Integer, Expression> partitionFilter : split.partitionFilters().entrySet()) {
      DataType type =
          requireNonNull(freshness.fact()).columns().get(partitionFilter.getKey()).type();
      valuesOf
          .apply(partitionFilter.getValue(), type)
          .ifPresent(values -> keepWithin(values, partitionFilter.getKey(), leaves, served));
    }
    if (split.side() == ViewSplit.Side.VIEW_ALONE && !freshness.servesAll(split.needsLossless())) {
      throw new IllegalStateException("the plan was made for a fresh " + split.view());
    } else if (split.side() != ViewSplit.Side.FACT) {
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
