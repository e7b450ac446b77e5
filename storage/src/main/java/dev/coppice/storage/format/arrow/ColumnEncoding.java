package dev.coppice.storage.format.arrow;

/** How a column is stored. Files have these names in lower case, so they can never change. */
public enum ColumnEncoding {
  // Of the values.
  FRAME_OF_REFERENCE,
  DECIMAL128,
  FLOAT64,
  DECIMAL_DOUBLE,
  DICTIONARY,
  FSST,
  UTF8,

  // Of the codes or offsets that those leave.
  RUN_LENGTH,
  DELTA,
  BIT_PACKED
}
