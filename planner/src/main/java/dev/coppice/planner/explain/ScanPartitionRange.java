package dev.coppice.planner.explain;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.scan.ViewSplit;
import dev.coppice.planner.prune.CandidatePartitions;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.storage.catalog.Snapshot;
import dev.coppice.storage.catalog.table.PartitionMap;
import dev.coppice.storage.catalog.table.PartitionRef;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.partition.PartitionMethod;
import dev.coppice.storage.partition.PartitionScheme;
import dev.coppice.storage.partition.Partitioner;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The Pstart and Pstop of each row of a partitioned table's scan.
 *
 * @param levels the choice of partitions and, in a composite table, that of the subpartitions
 *     within each
 * @param leaves what the table and its indexes show: subpartitions are numbered across the table
 */
record ScanPartitionRange(List<PartitionStartStop> levels, PartitionStartStop leaves) {
  static ScanPartitionRange of(Scan scan, Table table, RuntimeFilterSources runtimeFilters) {
    Map<Integer, PartitionKeyTerms> terms = new HashMap<>();
    table
        .partitionColumns()
        .forEach(column -> terms.put(column, PartitionKeyTerms.of(scan, table, column)));
    return new Selector(table.map(), terms, runtimeFilters)
        .choose(scan.source().partition(), table.leavesOf(scan.source().partition()));
  }

  /** Says of each HASH key that the scan restricts, but to no avail, what it would take. */
  static List<String> hashNotes(Scan scan, Table table, RuntimeFilterSources runtimeFilters) {
    if (!table.isPartitioned() || scan.source().partition() != null) {
      return List.of();
    }
    List<String> notes = new ArrayList<>();
    List<PartitionScheme> schemes = table.map().partitioning().schemes();
    for (int at = 0; at < schemes.size(); at++) {
      PartitionScheme scheme = schemes.get(at);
      if (scheme.method() == PartitionMethod.HASH
          && scheme.columns().stream()
              .anyMatch(column -> !PartitionKeyTerms.of(scan, table, column).isEmpty())
          && of(scan, table, runtimeFilters).levels.get(at).option().equals("ALL")) {
        notes.add(
            "the HASH key (%s) cannot prune %s: each of its columns must be held to a few values, as by = or IN"
                .formatted(String.join(", ", table.columnNames(scheme.columns())), scan.table()));
      }
    }
    return notes;
  }

  /**
   * Narrows the choice for the two scans of a {@link ViewSplit}. Each reads only its own leaves,
   * and the view's are also chosen by the values that they hold, in whatever column.
   */
  ScanPartitionRange withinViewSplit(Scan scan, Snapshot snapshot) {
    ViewSplit viewSplit = scan.source().viewSplit();
    if (viewSplit == null) {
      return this;
    }
    CandidatePartitions selector = CandidatePartitions.of(scan, snapshot);
    Table table = selector.table();
    PartitionMap map = table.map();
    BitSet all = admitted(scan, selector);
    BitSet own = selector.expected();
    own.and(all);
    boolean isLate =
        viewSplit.partitionFilters().values().stream().anyMatch(ColumnConditions::dependsOnRun);
    boolean isJoined = false;
    for (int column :
        selector.prunesByZoneMaps() ? scan.positions().values() : List.<Integer>of()) {
      PartitionKeyTerms terms = PartitionKeyTerms.of(scan, table, column);
      terms.literal().forEach(values -> keepHolding(values, column, table, own));
      isJoined |= !terms.joins().isEmpty();
      isLate |= !terms.late().isEmpty();
    }
    if (isJoined || isLate) {
      PartitionStartStop choice =
          isJoined
              ? PartitionStartStop.SUBQUERY
              : PartitionStartStop.unnumbered("ITERATOR", PartitionStartStop.KEY);
      return leaves.start().startsWith(PartitionStartStop.KEY) ? this : both(choice, choice, map);
    }
    // Leaves without rows are nobody's, and make no gap.
    BitSet filled = new BitSet();
    all.stream().forEach(at -> filled.set(at, own.get(at) || isEmpty(viewSplit, at, snapshot)));
    if (filled.equals(all) && !own.isEmpty()) {
      return this;
    }
    BitSet run = new BitSet();
    if (!own.isEmpty()) {
      run.set(own.nextSetBit(0), own.length());
      run.and(filled);
    }
    BitSet parents = new BitSet();
    run.stream().forEach(at -> parents.set(map.parentOf(at)));
    return both(PartitionStartStop.among(parents), PartitionStartStop.among(run), map);
  }

  /** Where bounds rule out no partition, the zone maps of a clustering may. */
  ScanPartitionRange withZoneMaps(Scan scan, Table table) {
    PartitionStartStop choice = PartitionStartStop.ZONE_MAP;
    return scan.usesZoneMap(table)
            && levels.stream().allMatch(level -> level.option().equals("ALL"))
        ? new ScanPartitionRange(Collections.nCopies(levels.size(), choice), choice)
        : this;
  }

  /** The leaves that a scan's literals and the partition that it names leave to be divided. */
  static BitSet admitted(Scan scan, CandidatePartitions selector) {
    Table table = selector.table();
    return table
        .map()
        .admitting(column -> PartitionKeyTerms.of(scan, table, column).literal(), selector.named());
  }

  private static boolean isEmpty(ViewSplit viewSplit, int leaf, Snapshot snapshot) {
    return snapshot.viewFreshnessOf(viewSplit.view()).leaves().get(leaf).segments().isEmpty();
  }

  private static void keepHolding(ValueSet values, int column, Table table, BitSet leaves) {
    for (int at : leaves.stream().toArray()) {
      leaves.set(
          at,
          table.partitions().get(at).segments().stream()
              .anyMatch(segment -> segment.overlap(column, values) != Overlap.NONE));
    }
  }

  private static ScanPartitionRange both(
      PartitionStartStop parents, PartitionStartStop leaves, PartitionMap map) {
    PartitionStartStop inner =
        PartitionStartStop.unnumbered(leaves.option(), PartitionStartStop.KEY);
    return new ScanPartitionRange(
        map.isComposite()
            ? List.of(parents, leaves.equals(PartitionStartStop.EMPTY) ? leaves : inner)
            : List.of(parents),
        leaves);
  }

  private record Selector(
      PartitionMap map,
      Map<Integer, PartitionKeyTerms> terms,
      RuntimeFilterSources runtimeFilters) {
    ScanPartitionRange choose(@Nullable PartitionRef named, PositionRange span) {
      BitSet partitions = PartitionMap.admitting(map.partitioner(), this::literalsOn);
      PartitionStartStop outer = choiceIn(map.partitioner());
      if (named != null) {
        int position = map.parentOf(span.from());
        boolean admitted = span.size() > 0 && partitions.get(position);
        partitions.clear();
        partitions.set(position, admitted);
        outer = admitted ? PartitionStartStop.single(position) : PartitionStartStop.EMPTY;
      }
      if (!map.isComposite()) {
        return new ScanPartitionRange(List.of(outer), outer);
      }
      BitSet leaves = map.admitting(this::literalsOn, span);
      if (leaves.isEmpty()) {
        return new ScanPartitionRange(
            List.of(outer, PartitionStartStop.EMPTY), PartitionStartStop.EMPTY);
      }
      PartitionStartStop inner =
          named != null && named.subpartition()
              ? PartitionStartStop.single(
                  span.from() - map.leavesOf(map.parentOf(span.from())).from())
              : partitions.stream()
                  .mapToObj(map::subpartitioner)
                  .distinct()
                  .map(this::choiceIn)
                  .reduce(PartitionStartStop.EMPTY, PartitionStartStop::or);
      PartitionStartStop run = PartitionStartStop.run(inner.option(), leaves);
      boolean hasGaps = PartitionStartStop.hasGaps(leaves);
      return new ScanPartitionRange(
          List.of(outer, inner),
          new PartitionStartStop(
              run.option(),
              across(outer.start(), inner.start(), hasGaps ? PartitionStartStop.KEY : run.start()),
              across(outer.stop(), inner.stop(), hasGaps ? PartitionStartStop.KEY : run.stop())));
    }

    /** An end that either level leaves to the run is not known across the table either. */
    private static String across(String outer, String inner, String known) {
      return Stream.of(outer, inner)
          .filter(end -> end.startsWith(PartitionStartStop.KEY))
          .findFirst()
          .orElse(known);
    }

    private PartitionStartStop choiceIn(Partitioner partitioner) {
      List<PartitionKeyTerms> key =
          partitioner.scheme().columns().stream().map(this::termsOn).toList();
      return PartitionStartStop.of(
          partitioner, key, PartitionMap.admitting(partitioner, this::literalsOn), runtimeFilters);
    }

    private PartitionKeyTerms termsOn(int column) {
      return requireNonNull(terms.get(column));
    }

    private List<ValueSet> literalsOn(int column) {
      return termsOn(column).literal();
    }
  }
}
