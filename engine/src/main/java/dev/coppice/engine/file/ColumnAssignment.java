package dev.coppice.engine.file;

import dev.coppice.engine.kernel.Conversions;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.math.BigDecimal;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Converts a file's values to their columns' types, and finds those that cannot be. */
public final class ColumnAssignment {
  private ColumnAssignment() {}

  /**
   * The values as a column of the target stores them.
   *
   * @param faults takes the rows whose values do not fit, unless it has them. These become NULL.
   */
  public static Vector of(
      Vector values, LoadTarget target, int place, Map<Integer, FileBatch.Fault> faults) {
    if (values.type().equals(target.typeOf(place))) {
      return values;
    }
    try {
      return assign(values, target, place);
    } catch (CoppiceException someRow) {
      // Kernels work on whole columns, and do not say which row failed.
      boolean[] nulls = new boolean[values.size()];
      for (int row = 0; row < nulls.length; row++) {
        YieldPoint.passAt(row);
        try {
          nulls[row] = assign(values.take(new int[] {row}, 1), target, place).isNull(0);
        } catch (CoppiceException e) {
          nulls[row] = true;
          faults.putIfAbsent(row, new FileBatch.Fault(target.columns().get(place).name(), e));
        }
      }
      return assign(values.withNulls(nulls), target, place);
    }
  }

  private static Vector assign(Vector values, LoadTarget target, int place) {
    DataType type = target.typeOf(place);
    Vector assigned = Conversions.assign(values, type, target.fullNameOf(place));
    if (isWhole(type)) {
      requireWhole(values, type, target.fullNameOf(place));
    }
    return Conversions.widen(assigned, type);
  }

  /** Whether it is a type of whole numbers. */
  public static boolean isWhole(DataType type) {
    return type.isInteger() || (type.kind() == TypeKind.DECIMAL && type.scale() == 0);
  }

  /** A fraction suggests a wrong column or a misread separator, so it is not rounded. */
  private static void requireWhole(Vector values, DataType type, String column) {
    IntPredicate hasFraction = fractionsIn(values);
    for (int row = 0; hasFraction != null && row < values.size(); row++) {
      if (!values.isNull(row) && hasFraction.test(row)) {
        throw new CoppiceException(
            ErrorCode.INVALID_NUMBER,
            "column %s: %s is not a whole number, as %s needs; use a type with decimal places"
                .formatted(column, Values.toSql(values.get(row)), type));
      }
    }
  }

  /** Null if there can be none. The values have passed a cast to a number. */
  private static @Nullable IntPredicate fractionsIn(Vector values) {
    int scale = values.type().scale();
    if (values instanceof TextVector text) {
      return row -> hasFraction(text.entries(), text.codes()[row]);
    } else if (values instanceof DoubleVector doubles) {
      return row -> doubles.values()[row] != Math.rint(doubles.values()[row]);
    } else if (!values.type().isDecimal() || scale == 0) {
      return null;
    } else if (values instanceof LongVector units && scale <= Decimals.LONG_DIGITS) {
      return row -> units.values()[row] % Decimals.powerOfTen(scale) != 0;
    }
    return row -> values.get(row) instanceof BigDecimal number && hasFraction(number);
  }

  private static boolean hasFraction(TextArray texts, int entry) {
    for (int at = texts.start(entry); at < texts.end(entry); at++) {
      if (texts.bytes()[at] == '.' || texts.bytes()[at] > '9') {
        try {
          return hasFraction(new BigDecimal(texts.string(entry).strip()));
        } catch (NumberFormatException exponentOutOfRange) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean hasFraction(BigDecimal number) {
    return number.stripTrailingZeros().scale() > 0;
  }
}
