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
  private static final int MOST_VALUES = Long.SIZE;
  private static final int SLOT_BITS = 8;
  private static final int LONGEST = 2 * Long.BYTES;

  private final ColumnFields cells;
  private final int[] codes;

  /**
   * A text's bytes and the zeros after them, as no text has a NUL. The odd slots are for quoted
   * fields, in which the same bytes can mean something else.
   */
  private final long[] keys = new long[4 << SLOT_BITS];

  private final int[] entryAfter = new int[2 << SLOT_BITS];

  /** Where the key of the last new value was put. */
  private int newSlot;

  private ShortTextDictionary(ColumnFields cells) {
    this.cells = cells;
    this.codes = new int[cells.size()];
  }

  /** Null if the column is not like that. */
  public static @Nullable TextVector read(ColumnFields cells) {
    return cells.size() == 0 ? null : new ShortTextDictionary(cells).read();
  }

  private @Nullable TextVector read() {
    FieldOffsets fields = cells.fields();
    TextBuilder entries = new TextBuilder(MOST_VALUES);
    long nullEntries = 0;
    for (int row = findKnown(0); row < codes.length; row = findKnown(row)) {
      int field = cells.fieldOf(row);
      if (entries.size() == MOST_VALUES || fields.end(field) - fields.start(field) > LONGEST) {
        return null;
      } else if (cells.isNull(field)) {
        nullEntries |= 1L << entries.size();
        entries.endEntry();
      } else {
        fields.addTo(entries, field);
      }
      entryAfter[newSlot] = entries.size();
    }
    boolean[] nulls = nullEntries == 0 ? null : new boolean[codes.length];
    for (int row = 0; nulls != null && row < nulls.length; row++) {
      nulls[row] = (nullEntries >>> codes[row] & 1) != 0;
    }
    return new TextVector(DataType.TEXT, entries.build(), codes, codes.length, nulls);
  }

  /** Gives rows their codes, and returns the first whose value is new or too long. */
  private int findKnown(int firstRow) {
    FieldOffsets fields = cells.fields();
    byte[] bytes = fields.bytes();
    for (int row = firstRow; row < codes.length; row++) {
      int field = cells.fieldOf(row);
      int from = fields.start(field);
      int length = fields.end(field) - from;
      if (length > LONGEST) {
        return row;
      }
      long first = firstBytes(LittleEndian.get(bytes, from), length);
      long second = firstBytes(LittleEndian.get(bytes, from + Long.BYTES), length - Long.BYTES);
      int hash = (int) (((first + 31 * second) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - SLOT_BITS));
      int slot = 2 * hash + (fields.isQuoted(field) ? 1 : 0);
      while (entryAfter[slot] != 0 && (keys[2 * slot] != first || keys[2 * slot + 1] != second)) {
        slot = (slot + 2) & (entryAfter.length - 1);
      }
      if (entryAfter[slot] == 0) {
        keys[2 * slot] = first;
        keys[2 * slot + 1] = second;
        newSlot = slot;
        return row;
      }
      codes[row] = entryAfter[slot] - 1;
    }
    return codes.length;
  }

  /** The count may be below 0 or above 8. */
  private static long firstBytes(long word, int count) {
    int half = 4 * Math.max(0, Math.min(count, Long.BYTES));
    return word & ~(-1L << half << half);
  }
}
