package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.PositionRange;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/**
 * How a scan may use its predicates.
 *
 * @param prunes whether they may skip partitions, segments and blocks
 * @param forcesBitmaps whether those that are indexed must use their index, whatever it costs
 * @param countsByIndex whether it gives no column, and all of them are indexed
 * @param textColumns the positions of the texts that it reads
 */
public record ScanOptions(
    boolean prunes, boolean forcesBitmaps, boolean countsByIndex, List<Integer> textColumns) {
  /** The positions of those among some leaves whose bounds the predicates do not rule out. */
  public BitSet leavesOf(Table table, PositionRange among, List<ScanPredicate> predicates) {
    List<ScanPredicate> pruning = prunes && table.isPartitioned() ? predicates : List.of();
    BitSet leaves = table.map().admitting(position -> setsOf(position, pruning), among);
    for (ScanPredicate predicate : pruning) {
      if (predicate instanceof ColumnPredicate key
          && key.type().kind() == TypeKind.CHAR
          && table.partitionColumns().contains(key.position())) {
        // 'a ' may lie in another partition than 'a', so only zone maps can rule a segment out.
        for (int leaf = among.from(); leaf < among.to(); leaf++) {
          if (table.partitions().get(leaf).segments().stream()
              .anyMatch(each -> key.mayBePaddedIn(each) && openIn(each, pruning).isPresent())) {
            leaves.set(leaf);
          }
        }
      }
    }
    return leaves;
  }

  private static List<ValueSet> setsOf(int position, List<ScanPredicate> predicates) {
    List<ValueSet> sets = new ArrayList<>();
    for (ScanPredicate predicate : predicates) {
      if (predicate instanceof ColumnPredicate on && on.position() == position) {
        sets.add(on.values());
      }
    }
    return sets;
  }

  /**
   * The predicates that the segment's statistics leave open; empty if they rule the segment out.
   */
  public Optional<List<ScanPredicate>> openIn(Segment segment, List<ScanPredicate> predicates) {
    List<ScanPredicate> open = new ArrayList<>();
    for (ScanPredicate predicate : predicates) {
      Overlap overlap = prunes ? predicate.overlap(segment) : Overlap.SOME;
      if (overlap == Overlap.NONE) {
        return Optional.empty();
      }
      if (overlap == Overlap.SOME || (forcesBitmaps && predicate.indexed())) {
        open.add(predicate);
      }
    }
    return Optional.of(open);
  }
}
