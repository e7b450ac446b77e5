package dev.coppice.storage.format.index;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.set.BitRange;
import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.column.CodedColumn;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.column.StoredColumn;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongPredicate;

/** One search of an index: finds the runs of slots of a set's keys, and counts their rows. */
final class KeyLookup {
  /** Looking up this many keys costs little beside testing a segment's column. */
  private static final int FEW_KEYS = 1024;

  private final SegmentIndex index;

  /** The first slot of each run, and the one after its last. */
  private int[] runs = new int[0];

  private int runCount;

  /** Where the search for the next key starts. */
  private int cursor;

  KeyLookup(SegmentIndex index) {
    this.index = index;
  }

  Optional<Postings> find(StoredColumn column, ValueSet set, DataType type, double budget) {
    if (!(column instanceof CodedColumn coded)) {
      findValues(column, set, type);
    } else if (!coded.extent().isEmpty()) {
      LongBounds extent = coded.extent();
      LongSet numbers = coded.numbersOf(set, type);
      double members = numbers.count(extent.least(), extent.greatest());
      if (Math.min(members, index.nullSlot()) > FEW_KEYS
          && numbers instanceof BitRange
          && Postings.guessCost(coded, numbers) > budget) {
        return Optional.empty();
      }
      findNumbers(extent, numbers, members);
    }
    if (set.containsNull()) {
      add(index.nullSlot(), index.nullSlot() + 1);
    }
    return Optional.of(count());
  }

  private void findNumbers(LongBounds extent, LongSet numbers, double members) {
    long least = extent.least();
    long greatest = extent.greatest();
    LongBuffer keys = index.keys();
    if (keys.limit() == 0 && numbers instanceof BitRange bits) {
      runs = bits.edgesWithin(least, greatest);
      runCount = runs.length / 2;
    } else if (keys.limit() == 0) {
      numbers.forEachRun(
          least, greatest, (first, last) -> add((int) (first - least), (int) (last - least) + 1));
    } else if (numbers instanceof BitRange && members > keys.limit() / 16.0) {
      for (int slot = 0; slot < keys.limit(); slot++) {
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
  }

  private void findValues(StoredColumn column, ValueSet set, DataType type) {
    SelectionVector one = new SelectionVector(1);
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
        BinarySearch.first(
            Math.min(step - 1, keys.limit() - from), at -> passes.test(keys.get(from + at)));
    return cursor;
  }

  /** Returns true, so that a visit of runs goes on. */
  private boolean add(int first, int end) {
    if (2 * runCount == runs.length) {
      runs = Arrays.copyOf(runs, Math.max(32, 2 * runs.length));
    }
    runs[2 * runCount] = first;
    runs[2 * runCount++ + 1] = end;
    return true;
  }

  /** Turns the runs from slots into running counts, and drops those without rows. */
  private Postings count() {
    int[] ends = runs;
    index.toRunningCounts(ends, 2 * runCount);
    int kept = 0;
    int rowCount = 0;
    for (int run = 0; run < runCount; run++) {
      int first = ends[2 * run];
      int end = ends[2 * run + 1];
      ends[2 * kept] = first;
      ends[2 * kept + 1] = end;
      kept += (first - end) >>> 31;
      rowCount += end - first;
    }
    return new Postings(index, ends, kept, rowCount);
  }
}
