package dev.coppice.storage.core.type;

/** How a type's values are held. Vectors, hashing, sorting, spilling and storage need no more. */
public enum PhysicalType {
  /** A count of some unit, in 64 bits. */
  LONG,
  /** A count of the last decimal place, in 64 or 128 bits; but see {@link FloatingDecimal}. */
  DECIMAL,
  DOUBLE,
  /** Bytes of any length, ordered as unsigned. Text is UTF-8. */
  BYTES;

  /** Whether each value has a next one, so that a range of them can be counted. */
  public boolean isDiscrete() {
    return switch (this) {
      case LONG, DECIMAL -> true;
      case DOUBLE, BYTES -> false;
    };
  }
}
