package dev.coppice.storage.format.index;

/** The parts of an index file, in their order there. All numbers are little-endian. */
enum IndexSection {
  /**
   * A long for each slot but the last, which is NULL's: the column's stored number or, if it has
   * none, a row that holds the key. Empty if the slots are the consecutive numbers from the least.
   */
  KEYS,
  /** An int for each slot, and one more: how many rows the slots before it have. */
  RUNNING_COUNTS,
  /** The rows of the rare keys, as ints, slot after slot. */
  ROW_LISTS,
  /** Two ints for each frequent key: its slot, and where its bitmap ends. */
  FREQUENT_KEYS,
  /** The rows of the frequent keys, as Roaring bitmaps in the portable format. */
  BITMAPS;

  /** The footer has the offset, length and CRC32C of each section, and then the magic number. */
  static final int FOOTER_BYTES = 12 * 5 + 4;

  /** {@code CIX1} in ASCII. */
  static final int MAGIC = 0x31584943;
}
