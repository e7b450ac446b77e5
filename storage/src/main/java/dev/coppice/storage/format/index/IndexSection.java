package dev.coppice.storage.format.index;

/** The parts of an index file, in their order there. All numbers are little-endian. */
enum IndexSection {
  /**
   * A number for each slot but the last, which is NULL's: the column's stored number or, if it has
   * none, a row that holds the key. Empty if the slots are the consecutive numbers from the least.
   */
  KEYS,
  /** For each slot, and one more: how many entries the slots before it have in the row lists. */
  LIST_STARTS,
  /** The rows of the rare keys, slot after slot; see {@link RowLists}. */
  ROW_LISTS,
  /**
   * Three ints for each frequent key: its slot, where its bitmap ends, and how many rows it has.
   */
  FREQUENT_KEYS,
  /** The rows of the frequent keys, as Roaring bitmaps in the portable format. */
  BITMAPS,
  /** Like the list starts, but of the rows after the first of each entry. Empty if none has any. */
  EXTRA_ROWS;

  /** The offset, length and CRC32C of each section, the bits of a row number, and the magic. */
  static final int FOOTER_BYTES = 12 * 6 + 8;

  /** {@code CIX2} in ASCII. */
  static final int MAGIC = 0x32584943;

  /** Format 1 has the first five sections, and its numbers are plain ints and longs. */
  static final int FORMAT_1_FOOTER_BYTES = 12 * 5 + 4;

  static final int FORMAT_1_MAGIC = 0x31584943;
}
