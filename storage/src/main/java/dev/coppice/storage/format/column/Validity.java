package dev.coppice.storage.format.column;

import dev.coppice.storage.core.vector.Vector;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Arrow's bit for each row that has a value. With no bytes, every row has one. */
record Validity(ByteBuffer bits) {

  static ByteBuffer encode(Vector values, int nullCount) {
    byte[] bits = new byte[nullCount == 0 ? 0 : (values.size() + 7) / 8];
    for (int row = 0; nullCount > 0 && row < values.size(); row++) {
      if (!values.isNull(row)) {
        bits[row >>> 3] |= (byte) (1 << (row & 7));
      }
    }
    return ByteBuffer.wrap(bits);
  }

  boolean hasNulls() {
    return bits.limit() > 0;
  }

  /** May be asked only if there are NULLs. */
  boolean isNull(int row) {
    return ((bits.get(row >>> 3) >> (row & 7)) & 1) == 0;
  }

  void dropNulls(SelectionVector rows) {
    if (hasNulls() && rows.suitsMask(0)) {
      bits.get(rows.runStart() / 8, rows.flags(), 0, rows.flagBytes());
      rows.keepFlagged();
    } else if (hasNulls()) {
      int[] listed = rows.listed();
      rows.keepPositions(at -> !isNull(listed[at]));
    }
  }

  boolean @Nullable [] nullsAt(SelectionVector rows) {
    if (!hasNulls()) {
      return null;
    }
    boolean[] nulls = new boolean[rows.size()];
    int[] listed = rows.rowNumbers();
    boolean any = false;
    for (int position = 0; position < nulls.length; position++) {
      nulls[position] = isNull(listed[position]);
      any |= nulls[position];
    }
    return any ? nulls : null;
  }
}
