package dev.coppice.engine.file.csv.value;

import dev.coppice.engine.file.csv.read.ColumnFields;
import dev.coppice.engine.file.csv.read.FieldOffsets;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.core.vector.TextBuilder;
import dev.coppice.storage.core.vector.TextVector;
import org.jspecify.annotations.Nullable;

/**
 * Reads a column that has a few short values, such as a status, as codes. Everything after it then
 * handles each value once, and not each row.
 */
public final class ShortTextDictionary {
  private static final int MOST_VALUES = 64;
  private static final int SLOT_BITS = 8;
  private static final int LONGEST = 2 * Long.BYTES;

  private ShortTextDictionary() {}

  /** Null if the column is not like that. */
  public static @Nullable TextVector read(ColumnFields cells) {
    FieldOffsets fields = cells.fields();
    byte[] bytes = fields.bytes();
    // No text has a NUL, so its bytes and the zeros after them are its key.
    long[] keys = new long[2 << SLOT_BITS];
    int[] entryAfter = new int[1 << SLOT_BITS];
    TextBuilder entries = new TextBuilder(MOST_VALUES);
    int[] codes = new int[cells.size()];
    boolean[] nulls = null;
    for (int row = 0; row < codes.length; row++) {
      int field = cells.fieldOf(row);
      int from = fields.start(field);
      int length = fields.end(field) - from;
      if (length > LONGEST) {
        return null;
      } else if (cells.isNull(field)) {
        nulls = nulls == null ? new boolean[codes.length] : nulls;
        nulls[row] = true;
        continue;
      }

      long first = firstBytes(LittleEndian.get(bytes, from), length);
      long second = firstBytes(LittleEndian.get(bytes, from + Long.BYTES), length - Long.BYTES);
      int slot = (int) (((first + 31 * second) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
      while (entryAfter[slot] != 0 && (keys[2 * slot] != first || keys[2 * slot + 1] != second)) {
        slot = (slot + 1) % entryAfter.length;
      }
      if (entryAfter[slot] == 0) {
        // The same two quotes are one character in a quoted field, and two in another.
        if (entries.size() == MOST_VALUES || fields.hasQuote(field)) {
          return null;
        }
        fields.addTo(entries, field);
        keys[2 * slot] = first;
        keys[2 * slot + 1] = second;
        entryAfter[slot] = entries.size();
      }
      codes[row] = entryAfter[slot] - 1;
    }
    return entries.size() == 0
        ? null
        : new TextVector(DataType.TEXT, entries.build(), codes, codes.length, nulls);
  }

  /** The count may be below 0 or above 8. */
  private static long firstBytes(long word, int count) {
    int half = 4 * Math.max(0, Math.min(count, Long.BYTES));
    return word & ~(-1L << half << half);
  }
}
