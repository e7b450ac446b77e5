package dev.coppice.storage.format.column;

/** The keys of the metadata that each Arrow field of a segment has. */
public final class FieldProperties {
  /** The SQL type that the column was written as. */
  public static final String TYPE = "coppice.type";

  /** A stored number {@code n} stands for {@code n / 10^scale}. */
  public static final String SCALE = "coppice.scale";

  /** What is added to each code. It is the least number. */
  public static final String BASE = "coppice.base";

  /** Each block's least and greatest number, as little-endian longs in Base64. */
  public static final String BLOCKS = "coppice.blocks";

  /** The symbols of compressed text in hex, by code. */
  public static final String SYMBOLS = "coppice.symbols";

  /** The bytes of all rows of compressed text, once decoded. */
  public static final String TEXT_BYTES = "coppice.textBytes";

  private FieldProperties() {}
}
