package dev.coppice.engine.function;

import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.List;

/** The declared types of arithmetic on exact numbers. */
final class ExactTypes {
  /** For months and other amounts with a fraction. */
  static final DataType FRACTIONAL =
      new DataType(TypeKind.NUMBER, DataType.MAX_PRECISION, DataType.QUOTIENT_PLACES);

  private ExactTypes() {}

  static DataType common(DataType left, DataType right) {
    return left.commonWith(right).orElseThrow();
  }

  static DataType sum(DataType left, DataType right) {
    int wholeDigits = Math.max(NumericRange.wholeDigits(left), NumericRange.wholeDigits(right)) + 1;
    if (common(left, right).kind() == TypeKind.DAYS) {
      return DataType.DAYS;
    }
    return left.isInteger() && right.isInteger()
        ? DataType.BIGINT
        : decimal(left, right, wholeDigits, Math.max(left.scale(), right.scale()));
  }

  static DataType product(DataType left, DataType right) {
    int exactPlaces = left.scale() + right.scale();
    int places = Math.min(exactPlaces, mostPlaces(left, right));
    int carry = places < exactPlaces ? 1 : 0;
    int wholeDigits = NumericRange.wholeDigits(left) + NumericRange.wholeDigits(right) + carry;
    return left.isInteger() && right.isInteger()
        ? DataType.BIGINT
        : decimal(left, right, wholeDigits, places);
  }

  static DataType quotient(DataType left, DataType right) {
    return left.isFloating() || right.isFloating()
        ? DataType.NUMBER
        : new DataType(TypeKind.NUMBER, DataType.MAX_PRECISION, mostPlaces(left, right));
  }

  /** The type of SUM. */
  static DataType total(DataType operand) {
    return switch (operand.kind()) {
      case DECIMAL, NUMBER, DAYS ->
          operand.isFloating()
              ? operand
              : new DataType(operand.kind(), DataType.MAX_PRECISION, operand.scale());
      case BIGINT -> DataType.decimal(DataType.MAX_PRECISION, 0);
      default -> DataType.BIGINT;
    };
  }

  /** The type of AVG. */
  static DataType mean(DataType operand) {
    return operand.kind() == TypeKind.DAYS ? operand : quotient(operand, DataType.BIGINT);
  }

  /** Room for more places, up to as many as a product keeps. */
  static DataType withMorePlaces(DataType operand, int more) {
    int places = Math.min(operand.scale() + more, mostPlaces(operand, operand));
    return operand.kind() == TypeKind.DAYS
        ? operand
        : decimal(operand, operand, NumericRange.wholeDigits(operand), places);
  }

  /** Rounding may carry into one more digit. */
  static DataType rounded(DataType operand, int kept) {
    return operand.isInteger()
        ? DataType.BIGINT
        : decimal(operand, operand, NumericRange.wholeDigits(operand) + 1, kept);
  }

  static int largestScale(List<DataType> operands) {
    return operands.stream().mapToInt(DataType::scale).max().orElse(0);
  }

  private static int mostPlaces(DataType left, DataType right) {
    return Math.max(DataType.QUOTIENT_PLACES, Math.max(left.scale(), right.scale()));
  }

  private static DataType decimal(DataType left, DataType right, int wholeDigits, int places) {
    if (left.isFloating() || right.isFloating()) {
      return DataType.NUMBER;
    }
    return new DataType(
        left.dropsZeros() || right.dropsZeros() ? TypeKind.NUMBER : TypeKind.DECIMAL,
        Math.min(DataType.MAX_PRECISION, wholeDigits + places),
        places);
  }
}
