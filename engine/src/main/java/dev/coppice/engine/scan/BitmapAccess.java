package dev.coppice.engine.scan;

import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.index.Postings;
import dev.coppice.storage.index.RowBits;
import dev.coppice.storage.segment.OpenSegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one segment that its indexes give: the run-time half of star transformation.
 *
 * <p>The plan only offers indexes. An index counts the rows of a set of keys without reading them,
 * so each segment is read by bitmap just where that beats testing the column.
 */
final class BitmapAccess {
  /** Testing a column's codes is so quick that an index wins only below one row in this many. */
  private static final int BREAK_EVEN = 20;

  /**
   * Merging this many rows of a further branch costs about as much as testing one scattered row.
   */
  private static final int MERGES_PER_TEST = 2;

  /** A criterion that an index answers. */
  record Branch(Criterion criterion, Postings postings) {}

  private final int[] rows;
  private final List<Branch> branches;

  private BitmapAccess(int[] rows, List<Branch> branches) {
    this.rows = rows;
    this.branches = branches;
  }

  /**
   * Uses the branches that pay, or all of them if forced; null if none is used.
   *
   * @param rowsToTest how many rows the scan would otherwise look at
   */
  static @Nullable BitmapAccess choose(
      TableScan.Target target, OpenSegment open, int rowsToTest, boolean forced) {
    Segment segment = target.segment();
    int limit = forced ? segment.rowCount() : rowsToTest / BREAK_EVEN;
    List<Branch> offers = new ArrayList<>();
    for (Criterion criterion : target.criteria()) {
      int position = criterion.position();
      if (criterion.indexed() && (forced || segment.column(position).indexFile() != null)) {
        Optional<Postings> found =
            open.index(position)
                .find(open.column(position), criterion.values(), criterion.type(), limit);
        if (found.isPresent()) {
          offers.add(new Branch(criterion, found.get()));
          limit = forced ? limit : Math.min(limit, MERGES_PER_TEST * found.get().rowCount());
        }
      }
    }
    if (offers.isEmpty()) {
      return null;
    }
    offers.sort(Comparator.comparingInt(offer -> offer.postings().rowCount()));
    RowBits rows = offers.get(0).postings().merge(segment.rowCount());
    int used = 1;
    while (used < offers.size()
        && (forced || offers.get(used).postings().rowCount() <= MERGES_PER_TEST * rows.count())) {
      rows.and(offers.get(used++).postings().merge(segment.rowCount()));
    }
    return new BitmapAccess(rows.toRows(), offers.subList(0, used));
  }

  /** The rows that satisfy the criteria of all the branches, ascending. */
  int[] rows() {
    return rows;
  }

  List<Branch> branches() {
    return branches;
  }

  boolean answers(Criterion criterion) {
    return branches.stream()
        .anyMatch(branch -> branch.criterion().ordinal() == criterion.ordinal());
  }
}
