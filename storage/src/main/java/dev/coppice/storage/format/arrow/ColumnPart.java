package dev.coppice.storage.format.arrow;

/** A buffer of a column. Files have these names in lower case, so they can never change. */
public enum ColumnPart {
  /** A bit for each row that has a value, if any is NULL. */
  VALIDITY,
  /** Each block's least and greatest number. */
  ZONE_MAP,
  RUN_STARTS,
  /** What the deltas of each group of codes are added to. */
  FRAMES,
  CODES,
  DICTIONARY_OFFSETS,
  /** Plain numbers, or the bytes of texts. */
  VALUES
}
