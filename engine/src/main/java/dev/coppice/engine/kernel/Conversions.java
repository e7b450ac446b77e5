package dev.coppice.engine.kernel;

import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Vector;

/** The conversions that operators and commands apply to whole vectors. */
public final class Conversions {
  private Conversions() {}

  /**
   * The same values in a working type that holds them all: a larger scale, DOUBLE, TIMESTAMP for
   * DATE, longer text, or anything for the type of NULL. Past 38 digits a number overflows.
   */
  public static Vector widen(Vector values, DataType type) {
    return new Conversion(values.type(), type, null).apply(values, type);
  }

  /** The values as a column stores them, in exactly its type. Errors name the column. */
  public static Vector assign(Vector values, DataType type, String column) {
    return new Conversion(values.type(), type, column).apply(values, type);
  }
}
