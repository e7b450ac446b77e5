package dev.coppice.engine.operator.join.table;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongBounds;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.PackedLongs;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a dimension in the order of its keys, which are unique and lie close together. A
 * fact's key then leads straight to the codes of its attributes, with no row number in between, and
 * those are as narrow as they can be, to stay in the processor's cache.
 */
public final class PerfectHashTable {
  /** With a byte for each slot and column. Beyond that, whole rows miss the cache less often. */
  private static final int MOST_BYTES = 1 << 22;

  /** A key's slot is its distance from this. Slot 0 is for those that are out of range. */
  private final long belowLeast;

  private final int span;

  /** A power of two, so that masking an index spares the bounds check. */
  private final int length;

  private final List<Column> columns = new ArrayList<>();

  /** A table of rows with unique keys, unless they do not suit one or there is no room for it. */
  public static @Nullable PerfectHashTable of(Vector keys, Batch rows, MemoryAccount memory) {
    if (!(keys instanceof LongVector longs) || keys.hasNull() || rows.columns().isEmpty()) {
      return null;
    }
    LongBounds extent = LongBounds.of(longs, 0, keys.size());
    if (!extent.spansAtMost(MOST_BYTES / rows.columns().size())
        || extent.least() < Long.MIN_VALUE / 2
        || extent.greatest() > Long.MAX_VALUE / 2
        || !rows.columns().stream().allMatch(PerfectHashTable::hasCodes)) {
      return null;
    }
    long bytes =
        rows.bytes() + 2 * (extent.greatest() - extent.least()) * 5L * rows.columns().size();
    if (bytes > Math.max(1 << 12, memory.room())) {
      return null;
    }
    memory.reserveFor("the build side of a join").resizeAsFarAsFree(bytes);
    return new PerfectHashTable(longs, extent, rows);
  }

  private static boolean hasCodes(Vector column) {
    return column instanceof TextVector
        || (column instanceof LongVector longs
            && longs.measured().bounds().spansAtMost(Integer.MAX_VALUE));
  }

  private PerfectHashTable(LongVector keys, LongBounds extent, Batch rows) {
    belowLeast = extent.least() - 1;
    span = (int) (extent.greatest() - belowLeast);
    length = Integer.highestOneBit(2 * span + 1);
    int[] slots = slotsOf(keys);
    for (Vector column : rows.columns()) {
      YieldPoint.passBefore(slots.length);
      columns.add(new Column(column, slots));
    }
  }

  /** The columns for each of the keys, or null if it lacks any. */
  public @Nullable List<Vector> fetch(LongVector keys) {
    if (keys.hasNull()) {
      return null;
    }
    int[] slots = slotsOf(keys);
    List<Vector> fetched = new ArrayList<>(columns.size());
    for (Column column : columns) {
      int[] codes = column.codesAt(slots);
      if (fetched.isEmpty() && !RowNumbers.noneNegative(codes)) {
        return null;
      }
      fetched.add(column.vectorOf(codes, slots));
    }
    return fetched;
  }

  private int[] slotsOf(LongVector keys) {
    int[] slots = new int[keys.size()];
    PackedLongs packed = keys.packed();
    if (packed != null && packed.factor() == 1 && isNear(packed.base())) {
      toSlots(packed.codesAsInts(), (int) (packed.base() - belowLeast), span, slots);
    } else {
      toSlots(keys.values(), belowLeast, span, slots);
    }
    return slots;
  }

  private boolean isNear(long base) {
    return base > belowLeast - Integer.MAX_VALUE && base < belowLeast + Integer.MAX_VALUE;
  }

  private static void toSlots(int[] codes, int offset, int span, int[] slots) {
    for (int row = 0; row < slots.length; row++) {
      int slot = codes[row] + offset;
      slots[row] = slot & ~((slot | (span - slot)) >> 31);
    }
  }

  private static void toSlots(long[] keys, long belowLeast, long span, int[] slots) {
    for (int row = 0; row < slots.length; row++) {
      long slot = keys[row] - belowLeast;
      slots[row] = (int) (slot & ~((slot | (span - slot)) >> 63));
    }
  }

  /** One column's codes plus one, so that 0 marks an empty slot: bytes if they fit, else ints. */
  private final class Column {
    /** The rows, for the entries of text and the bounds of numbers. */
    private final Vector rows;

    private final byte @Nullable [] bytes;
    private final int @Nullable [] ints;
    private final boolean @Nullable [] nulls;

    Column(Vector given, int[] slots) {
      rows =
          given instanceof TextVector text
              ? text.withOwnEntries()
              : ((LongVector) given).measured();
      int[] codes;
      long count;
      if (rows instanceof LongVector longs) {
        long[] values = longs.values();
        long least = longs.bounds().least();
        codes = new int[slots.length];
        Arrays.setAll(codes, row -> (int) (values[row] - least));
        count = longs.bounds().greatest() - least + 1;
      } else {
        codes = ((TextVector) rows).codes();
        count = ((TextVector) rows).entryCount();
      }
      bytes = count < 1 << Byte.SIZE ? new byte[length] : null;
      ints = bytes == null ? new int[length] : null;
      nulls = rows.hasNull() ? new boolean[length] : null;
      for (int row = 0; row < slots.length; row++) {
        if (bytes != null) {
          bytes[slots[row]] = (byte) (codes[row] + 1);
        } else {
          requireNonNull(ints)[slots[row]] = codes[row] + 1;
        }
        if (nulls != null) {
          nulls[slots[row]] = rows.isNull(row);
        }
      }
    }

    int[] codesAt(int[] slots) {
      return bytes != null ? take(bytes, slots) : take(requireNonNull(ints), slots);
    }

    Vector vectorOf(int[] codes, int[] slots) {
      int count = slots.length;
      boolean[] taken = RowNumbers.takeNulls(nulls, slots, count);
      return rows instanceof LongVector longs
          ? new LongVector(
              rows.type(),
              new PackedLongs(codes, count, longs.bounds().least(), 1),
              count,
              taken,
              longs.bounds())
          : ((TextVector) rows).withCodes(codes, count, taken);
    }
  }

  private static int[] take(byte[] bytes, int[] slots) {
    int[] codes = new int[slots.length];
    for (int row = 0; row < codes.length; row++) {
      codes[row] = (bytes[slots[row] & (bytes.length - 1)] & 0xFF) - 1;
    }
    return codes;
  }

  private static int[] take(int[] ints, int[] slots) {
    int[] codes = new int[slots.length];
    for (int row = 0; row < codes.length; row++) {
      codes[row] = ints[slots[row] & (ints.length - 1)] - 1;
    }
    return codes;
  }
}
