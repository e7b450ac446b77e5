package dev.coppice.storage.format.column;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Arrow's bit for each row that has a value. With no bytes, every row has one. */
record Validity(ByteBuffer bits) {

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
