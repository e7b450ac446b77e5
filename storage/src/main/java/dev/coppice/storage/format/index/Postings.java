package dev.coppice.storage.format.index;

import dev.coppice.storage.core.set.BitRange;
import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.format.column.CodedColumn;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.StoredColumn;

/** What an index has for a set of keys: found, but not yet read. Valid while it is mapped. */
public final class Postings {
  /** What finding the list of a run of keys costs, cache misses aside. */
  private static final double RUN_COST = 6;

  /** What is added by a miss in the list starts and one in the lists. */
  private static final double MISS_COST = 20;

  /** Runs that lie closer together than this many slots share those misses. */
  private static final double SLOTS_APART = 128;

  /** What merging an entry of a list costs. */
  private static final double ENTRY_COST = 2.4;

  /** What a row that is found usually costs later: to list it, and test another column. */
  private static final double FURTHER_COST = 6;

  /** What merging a byte of a Roaring bitmap costs. */
  private static final double BYTE_COST = 0.6;

  /** Starting on a bitmap and its containers costs as much as this many of its bytes. */
  private static final int BITMAP_OVERHEAD = 3000;

  /** A set is given up on only if it would be too costly even with this many rows an entry. */
  private static final double HOPED_ROWS_PER_ENTRY = 4;

  /** Looking up this many keys costs little beside testing a segment's column. */
  private static final int FEW_KEYS = 1024;

  private static final int SAMPLED_RUNS = 32;

  private final SegmentIndex index;

  /** The first slot of each run of keys, and the one after its last. */
  private final int[] runs;

  private final int runCount;
  private final int slotCount;
  private final int[] frequentKeys;

  Postings(SegmentIndex index, int[] runs, int runCount, int slotCount) {
    this.slotCount = slotCount;
    this.index = index;
    this.runs = runs;
    this.runCount = runCount;
    this.frequentKeys = index.frequent().within(runs, runCount);
  }

  /**
   * Whether to look a set up at all. It is not worth it if the keys are so many that just finding
   * them is costly, and their rows very likely cost more than the budget.
   */
  public static boolean mayPay(StoredColumn column, ValueSet set, DataType type, double budget) {
    return !(column instanceof CodedColumn coded
        && coded.numbersOf(set, type) instanceof BitRange numbers
        && guessCost(coded, numbers, ENTRY_COST / HOPED_ROWS_PER_ENTRY) > budget
        && numbers.count(coded.extent().least(), coded.extent().greatest()) > FEW_KEYS);
  }

  /**
   * What finding a set's rows and going on with them would cost if all keys were equally rare, in
   * the unit of {@link RowFilter#cost}. It needs no index.
   */
  public static double guessCost(StoredColumn column, ValueSet set, DataType type) {
    return column instanceof CodedColumn coded
        ? guessCost(coded, coded.numbersOf(set, type), ENTRY_COST + FURTHER_COST)
        : 0;
  }

  private static double guessCost(CodedColumn column, LongSet numbers, double rowCost) {
    LongBounds extent = column.extent();
    if (extent.isEmpty()) {
      return 0;
    }
    double span = (double) extent.greatest() - (double) extent.least() + 1;
    double members = numbers.count(extent.least(), extent.greatest());
    double runs = numbers instanceof BitRange ? members * (1 - members / span) : 1;
    double rows = column.rowCount() * members / span;
    return costOfRuns(runs, span) + rowCost * rows;
  }

  private static double costOfRuns(double runs, double slots) {
    return RUN_COST * runs + MISS_COST * Math.min(runs, slots / SLOTS_APART);
  }

  /** Counts the rows without reading them. */
  public int rowCount() {
    int rows = index.lists().rowCount(runs, runCount);
    for (int key : frequentKeys) {
      rows += index.frequent().rowCount(key);
    }
    return rows;
  }

  /** What {@link #addTo} costs, in the unit of {@link RowFilter#cost}. */
  public double cost() {
    double cost = costOfRuns(runCount, index.nullSlot()) + ENTRY_COST * listedEntries();
    for (int key : frequentKeys) {
      cost += BYTE_COST * (index.frequent().bytes(key) + BITMAP_OVERHEAD);
    }
    return cost;
  }

  /** An estimate from a sample of the runs, which is sound as no key's list is very long. */
  private double listedEntries() {
    int sampled = Math.min(runCount, SAMPLED_RUNS);
    int[] sample = new int[2 * sampled];
    int sampledSlots = 0;
    for (int at = 0; at < sampled; at++) {
      System.arraycopy(runs, 2 * (at * runCount / sampled), sample, 2 * at, 2);
      sampledSlots += sample[2 * at + 1] - sample[2 * at];
    }
    return (double) index.lists().entryCount(sample, sampled)
        * slotCount
        / Math.max(1, sampledSlots);
  }

  /** Merges the bitmaps and row lists of all the keys, and returns how many rows they have. */
  public int addTo(RowBits target) {
    int rows = index.lists().addTo(target, runs, runCount);
    for (int key : frequentKeys) {
      target.addAll(index.frequent().bitmap(key));
      rows += index.frequent().rowCount(key);
    }
    return rows;
  }
}
