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
import java.util.Arrays;
import java.util.function.IntFunction;

/** One search of an index: finds the runs of slots of a set's keys. */
final class KeyLookup {
  private final SegmentIndex index;

  /** The first slot of each run, and the one after its last. */
  private int[] runs = new int[0];

  private int runCount;
  private int slotCount;

  /** Where the search for the next key starts. */
  private int cursor;

  KeyLookup(SegmentIndex index) {
    this.index = index;
  }

  Postings find(StoredColumn column, ValueSet set, DataType type) {
    if (!(column instanceof CodedColumn coded)) {
      findValues(column, set, type);
    } else if (!coded.extent().isEmpty()) {
      findNumbers(coded.extent(), coded.numbersOf(set, type));
    }
    if (set.containsNull()) {
      add(index.nullSlot(), index.nullSlot() + 1);
    }
    return new Postings(index, runs, runCount, slotCount);
  }

  private void findNumbers(LongBounds extent, LongSet numbers) {
    long least = extent.least();
    long greatest = extent.greatest();
    PackedSection keys = index.keys();
    if (keys.size() == 0 && numbers instanceof BitRange bits) {
      runs = bits.edgesWithin(least, greatest);
      runCount = runs.length / 2;
      slotCount = (int) bits.count(least, greatest);
    } else if (keys.size() == 0) {
      numbers.forEachRun(
          least, greatest, (first, last) -> add((int) (first - least), (int) (last - least) + 1));
    } else if (numbers instanceof BitRange && numbers.count(least, greatest) > keys.size() / 16.0) {
      for (int slot = 0; slot < keys.size(); slot++) {
        if (numbers.contains(keys.get(slot))) {
          add(slot, slot + 1);
        }
      }
    } else {
      numbers.forEachRun(
          least,
          greatest,
          (first, last) -> add(seek(first), last == greatest ? keys.size() : seek(last + 1)));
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

  /** The first slot from the cursor on whose key is no less. */
  private int seek(long key) {
    PackedSection keys = index.keys();
    cursor = BinarySearch.gallop(cursor, keys.size(), slot -> keys.get(slot) >= key);
    return cursor;
  }

  /** Returns true, so that a visit of runs goes on. */
  private boolean add(int first, int end) {
    if (2 * runCount == runs.length) {
      runs = Arrays.copyOf(runs, Math.max(32, 2 * runs.length));
    }
    runs[2 * runCount] = first;
    runs[2 * runCount + 1] = end;
    runCount += first < end ? 1 : 0;
    slotCount += end - first;
    return true;
  }
}
