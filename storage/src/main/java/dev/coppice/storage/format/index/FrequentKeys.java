package dev.coppice.storage.format.index;

import dev.coppice.storage.core.set.BinarySearch;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** The keys of an index whose rows are Roaring bitmaps, numbered in the order of their slots. */
final class FrequentKeys {
  private final ByteBuffer bitmaps;
  private final int[] slots;
  private final int[] offsets;
  private final int[] rowsBefore;

  /**
   * Reads the table of the keys.
   *
   * @param runningCounts of the rows by slot, in format 1, whose table has no counts
   */
  FrequentKeys(IntBuffer table, ByteBuffer bitmaps, @Nullable PackedSection runningCounts) {
    this.bitmaps = bitmaps;
    slots = new int[table.limit() / (runningCounts == null ? 3 : 2)];
    offsets = new int[slots.length + 1];
    rowsBefore = new int[slots.length + 1];
    for (int key = 0; key < slots.length; key++) {
      slots[key] = table.get();
      offsets[key + 1] = table.get();
      long rows =
          runningCounts == null
              ? table.get()
              : runningCounts.get(slots[key] + 1) - runningCounts.get(slots[key]);
      rowsBefore[key + 1] = rowsBefore[key] + (int) rows;
    }
  }

  /** The keys in some ascending runs of slots, each given by its first slot and its end. */
  int[] within(int[] runs, int runCount) {
    int[] found = new int[slots.length];
    int count = 0;
    int run = 0;
    for (int key = 0; key < slots.length && run < runCount; key++) {
      int slot = slots[key];
      if (runs[2 * run + 1] <= slot) {
        run = BinarySearch.first(runCount, at -> runs[2 * at + 1] > slot);
      }
      if (run < runCount && runs[2 * run] <= slot) {
        found[count++] = key;
      }
    }
    return Arrays.copyOf(found, count);
  }

  /** The key at a slot, or a negative number. */
  int keyAt(int slot) {
    return Arrays.binarySearch(slots, slot);
  }

  /** Takes from a count for each of some ascending slots the rows of the keys before that slot. */
  void subtractRowsBefore(int[] ascending, int from, int count, int[] counts) {
    int key = BinarySearch.first(slots.length, at -> slots[at] >= ascending[from]);
    for (int at = 0; at < count && slots.length > 0; at++) {
      while (key < slots.length && slots[key] < ascending[from + at]) {
        key++;
      }
      counts[at] -= rowsBefore[key];
    }
  }

  int rowCount(int key) {
    return rowsBefore[key + 1] - rowsBefore[key];
  }

  int bytes(int key) {
    return offsets[key + 1] - offsets[key];
  }

  ImmutableRoaringBitmap bitmap(int key) {
    return new ImmutableRoaringBitmap(bitmaps.slice(offsets[key], bytes(key)));
  }
}
