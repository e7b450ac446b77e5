package dev.coppice.engine.operator.join.table;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the slots of keys that are columns of codes, in the way that suits the build side's. */
final class SlotFinder {
  /** An array with an entry for so few numbers stays in the cache. */
  private static final long FEW_NUMBERS = 1 << 17;

  /** And so do the ranks of this many. */
  private static final long FEW_RANKS = 1 << 22;

  private static final long NUMBERS_PER_ROW = 3;
  private static final long RANKS_PER_ROW = 64;

  private final KeySlots slots;
  private final @Nullable PackedKeys packing;

  /** A column that ascends tells the rows apart, so it alone is searched; -1 if none does. */
  private final int lead;

  /** The build side's keys, if there are other columns to compare with the row that is found. */
  private final long @Nullable [][] compared;

  /** Null if each row's slot is its number. */
  private final int @Nullable [] slotOfRow;

  SlotFinder(long[][] keys, int rowCount, BuildResources resources) {
    lead =
        IntStream.range(0, keys.length)
            .filter(column -> ascends(keys[column], rowCount))
            .findFirst()
            .orElse(-1);
    compared = lead >= 0 && keys.length > 1 ? keys : null;
    packing =
        lead >= 0 || keys.length == 1
            ? null
            : PackedKeys.of(
                    Stream.of(keys).map(codes -> extentOf(codes, rowCount, resources)).toList())
                .orElse(null);
    resources.reserve((packing == null ? 4L : 12L) * rowCount);
    long[][] searched = searched(keys, rowCount, resources);
    boolean ascends = lead >= 0 || (searched.length == 1 && ascends(searched[0], rowCount));
    KeySlots dense = searched.length == 1 ? dense(searched[0], rowCount, ascends, resources) : null;
    if (dense != null && ascends && dense.count() == rowCount) {
      slots = dense;
      slotOfRow = null;
      return;
    }
    int[] found = new int[rowCount];
    slots = dense == null ? new HashedSlots(searched, found, resources) : dense;
    if (dense != null) {
      resources.inRanges(rowCount, (from, to) -> dense.find(searched, from, to, found));
    }
    slotOfRow = dense == null && ascends(found) ? null : found;
  }

  private @Nullable KeySlots dense(
      long[] codes, int rowCount, boolean ascends, BuildResources resources) {
    if (rowCount == 0) {
      return new OffsetSlots(0, 0);
    }
    LongBounds extent =
        ascends
            ? new LongBounds(codes[0], codes[rowCount - 1])
            : extentOf(codes, rowCount, resources);
    // The ranks of keys that ascend are their rows, and save the array that leads to those.
    long few = compared == null ? Math.min(FEW_NUMBERS, resources.memory().room() / 4) : 0;
    long offsets = Math.max(few, ascends ? rowCount : NUMBERS_PER_ROW * rowCount);
    if (extent.spansAtMost(Math.min(1 << 30, offsets))) {
      return new OffsetSlots(extent.least(), (int) (extent.greatest() - extent.least()) + 1);
    }
    long ranks =
        Math.max(Math.min(FEW_RANKS, 4 * resources.memory().room()), RANKS_PER_ROW * rowCount);
    return extent.spansAtMost(Math.min(1L << 32, ranks))
        ? new RankSlots(codes, rowCount, extent, resources)
        : null;
  }

  private long[][] searched(long[][] keys, int count, @Nullable BuildResources resources) {
    PackedKeys digits = packing;
    if (digits == null) {
      return lead < 0 ? keys : new long[][] {keys[lead]};
    }
    long[] packed = new long[count];
    if (resources == null) {
      digits.pack(keys, 0, count, packed);
    } else {
      resources.inRanges(count, (from, to) -> digits.pack(keys, from, to, packed));
    }
    return new long[][] {packed};
  }

  int slotCount() {
    return slots.count();
  }

  /** The slot of each build row; null if that is its number, so that the keys are unique. */
  int @Nullable [] slotOfRow() {
    return slotOfRow;
  }

  /** The slots of some keys. One that the build side lacks gets -1, or a slot without rows. */
  int[] find(long[][] keys, int count) {
    int[] found = new int[count];
    slots.find(searched(keys, count, null), 0, count, found);
    for (int column = 0; compared != null && slots.count() > 0 && column < keys.length; column++) {
      if (column != lead) {
        confirm(keys[column], compared[column], found);
      }
    }
    return found;
  }

  private static void confirm(long[] codes, long[] stored, int[] rows) {
    for (int at = 0; at < rows.length; at++) {
      long difference = codes[at] ^ stored[rows[at] & ~(rows[at] >> 31)];
      rows[at] |= (int) ((difference | -difference) >> 63);
    }
  }

  private static boolean ascends(long[] codes, int count) {
    YieldPoint.passBefore(count);
    int row = 1;
    while (row < count && codes[row - 1] < codes[row]) {
      row++;
    }
    return row >= count;
  }

  private static boolean ascends(int[] slots) {
    int row = 0;
    while (row < slots.length && slots[row] == row) {
      row++;
    }
    return row == slots.length;
  }

  private static LongBounds extentOf(long[] codes, int count, BuildResources resources) {
    AtomicReference<LongBounds> all = new AtomicReference<>(LongBounds.EMPTY);
    resources.inRanges(
        count,
        (from, to) ->
            all.accumulateAndGet(LongBounds.of(codes, null, from, to), LongBounds::union));
    return requireNonNull(all.get());
  }
}
