package dev.coppice.engine.scan;

import dev.coppice.storage.catalog.Segment;
import dev.coppice.storage.index.RowBits;
import dev.coppice.storage.segment.OpenSegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  /** How many rows each criterion that was looked up gave, by ordinal. */
  private final Map<Integer, Integer> given;

  private final int[] rows;
  private final int rowCount;

  private BitmapAccess(Map<Integer, Integer> given, int[] rows, int rowCount) {
    this.given = given;
    this.rows = rows;
    this.rowCount = rowCount;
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
    List<Criterion.Lookup> offers = new ArrayList<>();
    for (Criterion criterion : target.criteria()) {
      if (criterion.indexed() && (forced || criterion.hasIndexFiles(segment))) {
        Criterion.Lookup found = criterion.find(open, limit).orElse(null);
        if (found != null && (forced || found.cost() <= limit)) {
          offers.add(found);
          limit = forced ? limit : (int) Math.min(limit, MERGES_PER_TEST * found.cost());
        }
      }
    }
    if (offers.isEmpty()) {
      return null;
    }
    offers.sort(Comparator.comparingLong(Criterion.Lookup::cost));
    Map<Integer, Integer> given = new HashMap<>();
    RowBits rows = offers.get(0).merge(segment.rowCount(), given);
    for (Criterion.Lookup offer : offers.subList(1, offers.size())) {
      if (!forced && offer.cost() > (long) MERGES_PER_TEST * rows.count()) {
        break;
      }
      rows.and(offer.merge(segment.rowCount(), given));
    }
    int[] listed = rows.toRows();
    return new BitmapAccess(given, listed, listed.length);
  }

  /** Counts the live rows that satisfy all the criteria, and lists none; null if an index lacks. */
  static @Nullable BitmapAccess count(TableScan.Target target, OpenSegment open, boolean forced) {
    Segment segment = target.segment();
    List<Criterion> criteria = target.criteria();
    if (criteria.isEmpty()
        || !(forced || criteria.stream().allMatch(each -> each.hasIndexFiles(segment)))) {
      return null;
    }
    List<Criterion.Lookup> found =
        criteria.stream().map(each -> each.find(open, segment.rowCount()).orElseThrow()).toList();
    if (found.size() == 1
        && criteria.get(0) instanceof ColumnCriterion only
        && segment.deleted().isEmpty()) {
      int count = (int) found.get(0).cost();
      return new BitmapAccess(Map.of(only.ordinal(), count), new int[0], count);
    }
    Map<Integer, Integer> given = new HashMap<>();
    RowBits rows = found.get(0).merge(segment.rowCount(), given);
    found.stream().skip(1).forEach(each -> rows.and(each.merge(segment.rowCount(), given)));
    rows.andNot(RowBits.of(segment.deleted(), segment.rowCount()));
    return new BitmapAccess(given, new int[0], rows.count());
  }

  /** The rows that satisfy the criteria that it answers, ascending. */
  int[] rows() {
    return rows;
  }

  int rowCount() {
    return rowCount;
  }

  Map<Integer, Integer> given() {
    return given;
  }

  boolean answers(Criterion criterion) {
    return given.containsKey(criterion.ordinal());
  }
}
