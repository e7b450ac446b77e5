package dev.coppice.planner.explain;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.catalog.PartitionMap;
import dev.coppice.storage.catalog.PartitionRef;
import dev.coppice.storage.catalog.Span;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.partition.Level;
import dev.coppice.storage.partition.Method;
import dev.coppice.storage.partition.Scheme;
import dev.coppice.storage.set.ValueSet;
import java.util.ArrayList;
import java.util.BitSet;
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
record ScanChoice(List<PartitionChoice> levels, PartitionChoice leaves) {
  static ScanChoice of(Scan scan, Table table, Feeds feeds) {
    Map<Integer, KeyTerms> terms = new HashMap<>();
    table.partitionColumns().forEach(column -> terms.put(column, KeyTerms.of(scan, table, column)));
    return new Chooser(table.map(), terms, feeds)
        .choose(scan.partition(), table.leavesOf(scan.partition()));
  }

  /** Says of each HASH key that the scan restricts, but to no avail, what it would take. */
  static List<String> hashNotes(Scan scan, Table table, Feeds feeds) {
    if (!table.isPartitioned() || scan.partition() != null) {
      return List.of();
    }
    List<String> notes = new ArrayList<>();
    List<Scheme> schemes = table.map().partitioning().schemes();
    for (int at = 0; at < schemes.size(); at++) {
      Scheme scheme = schemes.get(at);
      if (scheme.method() == Method.HASH
          && scheme.columns().stream()
              .anyMatch(column -> !KeyTerms.of(scan, table, column).isEmpty())
          && of(scan, table, feeds).levels.get(at).option().equals("ALL")) {
        notes.add(
            "the HASH key (%s) cannot prune %s: each of its columns must be held to a few values, as by = or IN"
                .formatted(String.join(", ", table.columnNames(scheme.columns())), scan.table()));
      }
    }
    return notes;
  }

  private record Chooser(PartitionMap map, Map<Integer, KeyTerms> terms, Feeds feeds) {
    ScanChoice choose(@Nullable PartitionRef named, Span span) {
      BitSet partitions = PartitionMap.admitting(map.level(), this::literalsOn);
      PartitionChoice outer = choiceIn(map.level());
      if (named != null) {
        int position = map.parentOf(span.from());
        boolean admitted = span.size() > 0 && partitions.get(position);
        partitions.clear();
        partitions.set(position, admitted);
        outer = admitted ? PartitionChoice.single(position) : PartitionChoice.EMPTY;
      }
      if (!map.isComposite()) {
        return new ScanChoice(List.of(outer), outer);
      }
      BitSet leaves = map.admitting(this::literalsOn, span);
      if (leaves.isEmpty()) {
        return new ScanChoice(List.of(outer, PartitionChoice.EMPTY), PartitionChoice.EMPTY);
      }
      PartitionChoice inner =
          named != null && named.subpartition()
              ? PartitionChoice.single(span.from() - map.leavesOf(map.parentOf(span.from())).from())
              : partitions.stream()
                  .mapToObj(map::sublevel)
                  .distinct()
                  .map(this::choiceIn)
                  .reduce(PartitionChoice.EMPTY, PartitionChoice::or);
      PartitionChoice run = PartitionChoice.run(inner.option(), leaves);
      boolean hasGaps = PartitionChoice.hasGaps(leaves);
      return new ScanChoice(
          List.of(outer, inner),
          new PartitionChoice(
              run.option(),
              across(outer.start(), inner.start(), hasGaps ? PartitionChoice.KEY : run.start()),
              across(outer.stop(), inner.stop(), hasGaps ? PartitionChoice.KEY : run.stop())));
    }

    /** An end that either level leaves to the run is not known across the table either. */
    private static String across(String outer, String inner, String known) {
      return Stream.of(outer, inner)
          .filter(end -> end.startsWith(PartitionChoice.KEY))
          .findFirst()
          .orElse(known);
    }

    private PartitionChoice choiceIn(Level level) {
      List<KeyTerms> key = level.scheme().columns().stream().map(this::termsOn).toList();
      return PartitionChoice.of(level, key, PartitionMap.admitting(level, this::literalsOn), feeds);
    }

    private KeyTerms termsOn(int column) {
      return requireNonNull(terms.get(column));
    }

    private List<ValueSet> literalsOn(int column) {
      return termsOn(column).literal();
    }
  }
}
