package dev.coppice.storage.format.index;

import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.file.CheckedBytes;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.StoredColumn;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Optional;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * The rows of one segment, by the value of one column.
 *
 * <p>Each key has a <em>slot</em>, in ascending order, with NULL last. Running counts tell how many
 * rows any run of slots has without touching the rows, so a scan knows what the index would save
 * before it commits to it. A frequent key's rows are a Roaring bitmap. A rare key's are a plain
 * list, as a bitmap for a row or two is twice the size and several times slower to read.
 */
public final class SegmentIndex {
  private static final int PLACES = 512;
  private static final int SHORT_LIST = 4;

  /** Starting on a bitmap and its containers costs as much as this many of its bytes. */
  private static final int BITMAP_OVERHEAD = 3000;

  private final LongBuffer keys;
  private final IntBuffer runningCounts;
  private final IntBuffer rowLists;
  private final ByteBuffer bitmaps;
  private final int[] bitmapOffsets;

  /** How many rows the frequent keys before each have, which the row lists leave out. */
  private final int[] rowsInBitmaps;

  /** The running count at each frequent key, and then one that no run reaches. */
  private final int[] frequentCounts;

  public SegmentIndex(String fileName, int footerChecksum, ByteBuffer bytes) {
    CheckedBytes file = new CheckedBytes(fileName, bytes);
    ByteBuffer footer =
        file.piece(
            (long) bytes.limit() - IndexSection.FOOTER_BYTES,
            IndexSection.FOOTER_BYTES,
            footerChecksum);
    // In the order of IndexSection.
    keys = nextSection(file, footer).asLongBuffer();
    runningCounts = nextSection(file, footer).asIntBuffer();
    rowLists = nextSection(file, footer).asIntBuffer();
    IntBuffer frequent = nextSection(file, footer).asIntBuffer();
    bitmaps = nextSection(file, footer);
    int frequentKeys = frequent.limit() / 2;
    frequentCounts = new int[frequentKeys + 1];
    bitmapOffsets = new int[frequentKeys + 1];
    rowsInBitmaps = new int[frequentKeys + 1];
    for (int at = 0; at < frequentKeys; at++) {
      int slot = frequent.get();
      frequentCounts[at] = runningCounts.get(slot);
      bitmapOffsets[at + 1] = frequent.get();
      rowsInBitmaps[at + 1] = rowsInBitmaps[at] + runningCounts.get(slot + 1) - frequentCounts[at];
    }
    frequentCounts[frequentKeys] = Integer.MAX_VALUE;
  }

  private static ByteBuffer nextSection(CheckedBytes file, ByteBuffer footer) {
    ByteBuffer section = file.piece(footer.getInt(), footer.getInt(), footer.getInt());
    return section.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  /**
   * The rows whose value is in the set. It gives up if the keys are so many that just looking them
   * up is costly, and their rows very likely cost more than the budget; see {@link RowFilter#cost}.
   *
   * @param column the column that this index was built from
   */
  public Optional<Postings> find(StoredColumn column, ValueSet set, DataType type, double budget) {
    return new KeyLookup(this).find(column, set, type, budget);
  }

  int nullSlot() {
    return runningCounts.limit() - 2;
  }

  LongBuffer keys() {
    return keys;
  }

  /**
   * Replaces each of some slots by how many rows the slots before it have. The loads do not depend
   * on one another, so the processor waits for many cache misses at once.
   */
  void toRunningCounts(int[] slots, int count) {
    for (int at = 0; at < count; at++) {
      slots[at] = runningCounts.get(slots[at]);
    }
  }

  /** What {@link #addRows} costs for the rows themselves. */
  double costOfRows(int[] runs, int runCount, int rowCount) {
    int listed = rowCount;
    long bytes = 0;
    int frequent = 0;
    for (int run = 0; run < runCount && frequent < frequentCounts.length - 1; run++) {
      while (frequentCounts[frequent] < runs[2 * run]) {
        frequent++;
      }
      for (; frequentCounts[frequent] < runs[2 * run + 1]; frequent++) {
        listed -= rowsInBitmaps[frequent + 1] - rowsInBitmaps[frequent];
        bytes += bitmapOffsets[frequent + 1] - bitmapOffsets[frequent] + BITMAP_OVERHEAD;
      }
    }
    return Postings.ROW_COST * listed + Postings.BYTE_COST * bytes;
  }

  /** Adds the rows of runs of slots, given as ascending pairs of running counts. */
  void addRows(int[] runs, int runCount, RowBits target) {
    int[] places = new int[2 * PLACES];
    int count = 0;
    int frequent = 0;
    for (int run = 0; run < runCount; run++) {
      while (frequentCounts[frequent] < runs[2 * run]) {
        frequent++;
      }
      int from = runs[2 * run] - rowsInBitmaps[frequent];
      for (; frequentCounts[frequent] < runs[2 * run + 1]; frequent++) {
        target.addAll(bitmap(frequent));
      }
      for (int to = runs[2 * run + 1] - rowsInBitmaps[frequent]; from < to; from += SHORT_LIST) {
        // Most keys have a row or two. Writing a fixed number of places spares a wrong guess.
        for (int step = 0; step < SHORT_LIST; step++) {
          places[count + step] = from + step;
        }
        count += Math.min(SHORT_LIST, to - from);
        if (count >= PLACES) {
          addListed(places, count, target);
          count = 0;
        }
      }
    }
    addListed(places, count, target);
  }

  private void addListed(int[] places, int count, RowBits target) {
    for (int at = 0; at < count; at++) {
      places[at] = rowLists.get(places[at]);
    }
    target.addAll(places, count);
  }

  /** The slot that lists each row, or -1 if none does. */
  int[] slotOfEachRow() {
    int[] slots = new int[runningCounts.get(nullSlot() + 1)];
    Arrays.fill(slots, -1);
    int frequent = 0;
    for (int slot = 0; slot <= nullSlot(); slot++) {
      int from = runningCounts.get(slot);
      int[] rows = new int[runningCounts.get(slot + 1) - from];
      if (rows.length > 0 && from == frequentCounts[frequent]) {
        rows = bitmap(frequent++).toArray();
      } else {
        rowLists.get(from - rowsInBitmaps[frequent], rows);
      }
      for (int row : rows) {
        if (row >= 0 && row < slots.length) {
          slots[row] = slot;
        }
      }
    }
    return slots;
  }

  private ImmutableRoaringBitmap bitmap(int frequent) {
    int offset = bitmapOffsets[frequent];
    return new ImmutableRoaringBitmap(bitmaps.slice(offset, bitmapOffsets[frequent + 1] - offset));
  }
}
