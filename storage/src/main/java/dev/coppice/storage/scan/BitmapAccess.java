package dev.coppice.storage.scan;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.index.RowBits;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one segment that its indexes give: the run-time half of star transformation.
 *
 * <p>The plan only offers indexes. An index tells what reading the rows of a set of keys would cost
 * without reading them, so each branch is used just where that beats testing its column.
 */
public final class BitmapAccess {
  /** What listing a row and testing it costs, cache misses aside; see {@link RowFilter#cost}. */
  private static final double LISTED_TEST = 4;

  private static final double MISS_COST = 10;

  /** Rows that lie closer together than this share their misses. */
  private static final double ROWS_APART = 64;

  /** What clearing, intersecting and counting the bits of a branch costs, for each row. */
  private static final double INTERSECTION_COST = 0.015;

  /** A test wins a close call, as it opens no more files and warms its column for the join. */
  private static final double SHARE_OF_TEST = 0.85;

  /** A predicate, and what testing a row against it costs. */
  record Branch(ScanPredicate predicate, double testCost) {}

  /** The bits that a thread uses for one segment after another. */
  static final class Scratch {
    private final RowBits rows = new RowBits(0);
    private final RowBits branch = new RowBits(0);
  }

  private final int segmentRows;
  private final Scratch scratch;

  /** How many rows each predicate that was looked up gave, by ordinal. */
  private final Map<Integer, Integer> given = new HashMap<>();

  private int rowCount;

  private BitmapAccess(Segment segment, Scratch scratch) {
    this.segmentRows = segment.rowCount();
    this.rowCount = segmentRows;
    this.scratch = scratch;
  }

  /**
   * Uses the branches that pay, the likely cheapest first; null if none does.
   *
   * @param rowsToTest how many rows this thread would otherwise look at
   */
  static @Nullable BitmapAccess choose(
      List<Branch> offered, Segment segment, OpenSegment open, int rowsToTest, Scratch scratch) {
    List<Branch> branches = new ArrayList<>(offered);
    branches.removeIf(branch -> !branch.predicate().hasIndexFiles(segment));
    branches.sort(Comparator.comparingDouble(branch -> branch.predicate().guessCost(open)));
    BitmapAccess access = new BitmapAccess(segment, scratch);
    for (Branch branch : branches) {
      double budget =
          Math.min(SHARE_OF_TEST * rowsToTest * branch.testCost(), access.costOfTestingRows());
      branch
          .predicate()
          .find(open, budget)
          .filter(found -> found.cost() <= budget)
          .ifPresent(found -> access.narrow(branch.predicate(), found));
    }
    return access.given.isEmpty() ? null : access;
  }

  /** Uses every branch, whatever it costs. */
  static BitmapAccess force(
      List<ScanPredicate> predicates, Segment segment, OpenSegment open, Scratch scratch) {
    BitmapAccess access = new BitmapAccess(segment, scratch);
    predicates.forEach(each -> access.narrow(each, findAll(each, open)));
    return access;
  }

  /** Counts the live rows that satisfy all the predicates; they cannot be read afterwards. */
  static BitmapAccess count(
      List<ScanPredicate> predicates, Segment segment, OpenSegment open, Scratch scratch) {
    if (predicates.size() == 1
        && predicates.get(0) instanceof ColumnPredicate only
        && segment.deleted().isEmpty()) {
      BitmapAccess access = new BitmapAccess(segment, scratch);
      access.rowCount = only.countRows(open);
      access.given.put(only.ordinal(), access.rowCount);
      return access;
    }
    BitmapAccess access = force(predicates, segment, open, scratch);
    scratch.rows.andNot(RowBits.of(segment.deleted(), segment.rowCount()));
    access.rowCount = scratch.rows.count();
    return access;
  }

  /**
   * The rows that satisfy the predicates that it answers, until the scratch bits are used again.
   */
  RowBits rows() {
    return scratch.rows;
  }

  public int rowCount() {
    return rowCount;
  }

  public Map<Integer, Integer> given() {
    return given;
  }

  boolean answers(ScanPredicate predicate) {
    return given.containsKey(predicate.ordinal());
  }

  private static ScanPredicate.Lookup findAll(ScanPredicate predicate, OpenSegment open) {
    return predicate.find(open, Double.POSITIVE_INFINITY).orElseThrow();
  }

  /** What a further branch saves by not testing the rows that are left. */
  private double costOfTestingRows() {
    return LISTED_TEST * rowCount
        + MISS_COST * Math.min(rowCount, segmentRows / ROWS_APART)
        - INTERSECTION_COST * segmentRows;
  }

  private void narrow(ScanPredicate predicate, ScanPredicate.Lookup found) {
    if (given.isEmpty()) {
      found.fill(scratch.rows.reset(segmentRows), segmentRows, given);
      rowCount = requireNonNull(given.get(predicate.ordinal()));
    } else {
      found.fill(scratch.branch.reset(segmentRows), segmentRows, given);
      scratch.rows.and(scratch.branch);
      rowCount = scratch.rows.count();
    }
  }
}
