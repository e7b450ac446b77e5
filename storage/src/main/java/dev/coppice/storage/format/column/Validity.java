package dev.coppice.storage.format.column;

import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Arrow's bit for each row that has a value. With no bytes, every row has one. */
record Validity(ByteBuffer bits) {
  Validity {
    bits = bits.duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }

  boolean hasNulls() {
    return bits.limit() > 0;
  }

  /** May be asked only if there are NULLs. */
  boolean isNull(int row) {
    return ((bits.get(row >>> 3) >> (row & 7)) & 1) == 0;
  }

  void dropNulls(SelectionVector rows) {
    if (hasNulls() && rows.hasMask()) {
      bits.get(rows.runStart() / 8, rows.flags(), 0, rows.flagBytes());
      rows.keepFlagged();
    } else if (hasNulls()) {
      int[] listed = rows.listed();
      rows.keepPositions(at -> !isNull(listed[at]));
    }
  }

  /** Keeps just the NULLs, of which the column has some. */
  void keepNulls(SelectionVector rows) {
    if (rows.hasMask()) {
      byte[] flags = rows.flags();
      bits.get(rows.runStart() / 8, flags, 0, rows.flagBytes());
      for (int at = 0; at < rows.flagBytes(); at++) {
        flags[at] = (byte) ~flags[at];
      }
      rows.keepFlagged();
    } else {
      int[] listed = rows.listed();
      rows.keepPositions(at -> isNull(listed[at]));
    }
  }

  /** How many of the rows, which must be a run or have a mask, are not NULL. */
  int countValues(SelectionVector rows) {
    if (!hasNulls()) {
      return rows.size();
    }
    int count = 0;
    if (rows.isRun()) {
      int row = rows.runStart();
      int end = row + rows.size();
      for (; row % 8 == 0 && row + Long.SIZE <= end; row += Long.SIZE) {
        count += Long.bitCount(wordAt(row));
      }
      for (; row < end; row++) {
        count += isNull(row) ? 0 : 1;
      }
      return count;
    }
    byte[] flags = rows.maskAsFlags();
    for (int at = 0; at < rows.flagBytes(); at += Long.BYTES) {
      count += Long.bitCount(LittleEndian.get(flags, at) & wordAt(rows.runStart() + 8 * at));
    }
    return count;
  }

  boolean @Nullable [] nullsAt(SelectionVector rows) {
    if (!hasNulls()) {
      return null;
    }
    boolean[] nulls = new boolean[rows.size()];
    boolean any = false;
    int done = 0;
    if (rows.isRun()) {
      for (int first = rows.runStart();
          first + done + 72 <= 8 * bits.limit() && done + 64 <= nulls.length;
          done += 64) {
        long missing = ~wordAt(first + done);
        any |= missing != 0;
        mark(missing, nulls, done);
      }
    }
    int[] listed = done == nulls.length ? new int[0] : rows.rowNumbers();
    for (int position = done; position < nulls.length; position++) {
      nulls[position] = isNull(listed[position]);
      any |= nulls[position];
    }
    return any ? nulls : null;
  }

  /** The bits of 64 rows. */
  private long wordAt(int row) {
    long word = bits.getLong(row >>> 3);
    int shift = row & 7;
    return shift == 0 ? word : word >>> shift | (long) bits.get((row >>> 3) + 8) << -shift;
  }

  /** Visits only the rarer kind of row. */
  private static void mark(long missing, boolean[] nulls, int first) {
    boolean mostly = Long.bitCount(missing) > 32;
    if (mostly) {
      Arrays.fill(nulls, first, first + 64, true);
    }
    for (long rare = mostly ? ~missing : missing; rare != 0; rare &= rare - 1) {
      nulls[first + Long.numberOfTrailingZeros(rare)] = !mostly;
    }
  }
}
