package dev.coppice.storage.index;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.column.CodedColumn;
import dev.coppice.storage.column.RowList;
import dev.coppice.storage.column.StoredColumn;
import dev.coppice.storage.set.BitRange;
import dev.coppice.storage.set.LongSet;
import dev.coppice.storage.set.Search;
import dev.coppice.storage.set.ValueSet;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Vector;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;

/** One search of an index: collects the slots of a set's keys, until their rows are too many. */
final class KeyLookup {
  /** Looking up this many keys costs little beside testing a segment's column. */
  private static final int FEW_KEYS = 1024;

  private static final int UNCOUNTED_RUNS = 128;

  private final SegmentIndex index;
  private final int limit;
  private int[] runs = new int[32];
  private int runCount;
  private int counted;
  private int rowCount;

  /** Where the search for the next key starts. */
  private int cursor;

  KeyLookup(SegmentIndex index, int limit) {
    this.index = index;
    this.limit = limit;
  }

  Optional<Postings> find(StoredColumn column, ValueSet set, DataType type) {
    if (!(column instanceof CodedColumn coded)) {
      findValues(column, set, type);
    } else if (!coded.extent().isEmpty() && !findNumbers(coded, coded.numbersOf(set, type))) {
      return Optional.empty();
    }
    if (set.containsNull()) {
      add(index.nullSlot(), index.nullSlot() + 1);
    }
    count();
    return rowCount > limit
        ? Optional.empty()
        : Optional.of(new Postings(index, runs, runCount, rowCount));
  }

  /** Returns false if the search is not worth starting. */
  private boolean findNumbers(CodedColumn column, LongSet numbers) {
    long least = column.extent().least();
    long greatest = column.extent().greatest();
    double members = numbers.count(least, greatest);
    LongBuffer keys = index.keys();
    boolean scattered =
        numbers instanceof BitRange && Math.min(members, index.nullSlot()) > FEW_KEYS;
    if (scattered
        && members / ((double) greatest - (double) least + 1) * column.rowCount() > 1.25 * limit) {
      return false;
    }
    if (keys.limit() == 0) {
      numbers.forEachRun(
          least, greatest, (first, last) -> add((int) (first - least), (int) (last - least) + 1));
    } else if (numbers instanceof BitRange && members > keys.limit()) {
      for (int slot = 0; slot < keys.limit() && rowCount <= limit; slot++) {
        if (numbers.contains(keys.get(slot))) {
          add(slot, slot + 1);
        }
      }
    } else {
      numbers.forEachRun(
          least,
          greatest,
          (first, last) -> add(seek(key -> key >= first), seek(key -> key > last)));
    }
    return true;
  }

  private void findValues(StoredColumn column, ValueSet set, DataType type) {
    RowList one = new RowList(1);
    IntFunction<Vector> keyOf =
        slot -> {
          one.setRun((int) index.keys().get(slot), 1);
          return column.read(one, type);
        };
    set.forEachRunIn(
        index.nullSlot(),
        slot -> requireNonNull(keyOf.apply(slot).get(0)),
        slot -> set.contains(keyOf.apply(slot), 0),
        (first, last) -> add((int) first, (int) last + 1));
  }

  /** The first slot from the cursor on whose key passes. Gallops, as the next key is often near. */
  private int seek(LongPredicate passes) {
    LongBuffer keys = index.keys();
    int step = 1;
    while (cursor + step <= keys.limit() && !passes.test(keys.get(cursor + step - 1))) {
      cursor += step;
      step *= 2;
    }
    int from = cursor;
    cursor +=
        Search.first(
            Math.min(step - 1, keys.limit() - from), at -> passes.test(keys.get(from + at)));
    return cursor;
  }

  /** Returns whether the rows that have been counted are still within the limit. */
  private boolean add(int first, int end) {
    if (2 * runCount == runs.length) {
      runs = Arrays.copyOf(runs, 2 * runs.length);
    }
    runs[2 * runCount] = first;
    runs[2 * runCount + 1] = end;
    if (++runCount - counted == UNCOUNTED_RUNS) {
      count();
    }
    return rowCount <= limit;
  }

  /** Turns the newest runs from slots into running counts, and drops those without rows. */
  private void count() {
    index.toRunningCounts(runs, 2 * counted, 2 * runCount);
    for (int run = counted; run < runCount; run++) {
      int rows = runs[2 * run + 1] - runs[2 * run];
      runs[2 * counted] = runs[2 * run];
      runs[2 * counted + 1] = runs[2 * run + 1];
      counted += -rows >>> 31;
      rowCount += rows;
    }
    runCount = counted;
  }
}
