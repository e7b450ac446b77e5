package dev.coppice.storage.format.arrow;

/** The keys of the metadata that each Arrow field of a segment has. */
public final class FieldProperties {
  /** The SQL type that the column was written as. */
  public static final String TYPE = "coppice.type";

  /** A stored number {@code n} stands for {@code n / 10^scale}. */
  public static final String SCALE = "coppice.scale";

  /** What is added to each code. It is the least number. */
  public static final String BASE = "coppice.base";

  /** How many bits the greatest code has. */
  public static final String BITS = "coppice.bits";

  /** How many decimal places doubles in decimal form have. */
  public static final String PLACES = "coppice.places";

  /** The symbols of compressed text in hex, by code. */
  public static final String SYMBOLS = "coppice.symbols";

  /** The bytes of all rows of compressed text, once decoded. */
  public static final String TEXT_BYTES = "coppice.textBytes";

  /** The names of the column's encodings, the outermost first. */
  static final String ENCODING = "coppice.encoding";

  /** The CRC32C of each part, in hex. In the footer, that of all bytes before the first part. */
  static final String CHECKSUMS = "coppice.crc32c";

  private FieldProperties() {}
}
