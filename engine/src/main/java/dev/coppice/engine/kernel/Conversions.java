package dev.coppice.engine.kernel;

import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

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

  /** The same for each column of a batch. */
  public static Batch widen(Batch rows, List<DataType> types) {
    List<Vector> columns = new ArrayList<>(types.size());
    types.forEach(type -> columns.add(widen(rows.column(columns.size()), type)));
    return new Batch(columns, rows.size());
  }

  /** The values as a column stores them, in exactly its type. Errors name the column. */
  public static Vector assign(Vector values, DataType type, String column) {
    return new Conversion(values.type(), type, column).apply(values, type);
  }

  /** Numbers without their fractions, as counts and positions take them. */
  public static Vector truncate(Vector numbers) {
    if (numbers instanceof DoubleVector doubles) {
      double[] wholes = new double[numbers.size()];
      Arrays.setAll(wholes, row -> Rounding.TOWARDS_ZERO.approximate(doubles.values()[row], 0));
      return new DoubleVector(wholes, wholes.length, numbers.nulls());
    }
    return numbers.type().scale() == 0
        ? numbers
        : Rounding.TOWARDS_ZERO.exact(
            numbers, new long[numbers.size()], numbers.nulls(), DataType.widestDecimal(0));
  }

  /** Exact numbers as text, with only the places that they need. */
  public static Vector withoutTrailingZeros(Vector numbers) {
    return TextFormatting.format(numbers, DataType.NUMBER);
  }
}
