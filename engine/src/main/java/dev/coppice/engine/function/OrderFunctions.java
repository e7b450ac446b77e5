package dev.coppice.engine.function;

import static dev.coppice.engine.function.ParameterType.ALIKE;
import static dev.coppice.engine.function.ParameterType.COUNT;
import static dev.coppice.engine.function.ParameterType.DOUBLE;
import static dev.coppice.engine.function.ParameterType.EXACT;
import static dev.coppice.engine.function.ParameterType.TIMESTAMP;
import static dev.coppice.planner.function.FunctionTrait.RETURNS_ARGUMENT;
import static java.util.Objects.requireNonNull;

import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.number.ExactArithmetic;
import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** GREATEST, LEAST and WIDTH_BUCKET. */
final class OrderFunctions extends Functions.Family {
  OrderFunctions() {
    defineExtreme("GREATEST", 1);
    defineExtreme("LEAST", -1);
    for (ParameterType value : List.of(EXACT, TIMESTAMP)) {
      define("WIDTH_BUCKET", value, value, value, COUNT)
          .returning(DataType.BIGINT)
          .fusedAs(OrderFunctions::fusedBuckets)
          .as(OrderFunctions::exactBuckets);
    }
    define("WIDTH_BUCKET", DOUBLE, DOUBLE, DOUBLE, COUNT)
        .returning(DataType.BIGINT)
        .as(in -> in.mapToLong(row -> approximateBucket(in, row)));
  }

  private void defineExtreme(String name, int sign) {
    define(name, ALIKE)
        .with(RETURNS_ARGUMENT)
        .repeatingLast()
        .risingWith(0)
        .risingWith(1)
        .atScale(ExactTypes::largestScale)
        .fusedAs(
            (in, type) ->
                type.isExactNumber()
                        || (type.isDiscrete()
                            && in.stream().allMatch(each -> each.type().equals(type)))
                    ? Formulas.atCommonScale(sign > 0 ? Register::greater : Register::lesser)
                        .apply(in, type)
                    : null)
        .as(in -> extreme(in, sign));
  }

  private static Vector extreme(KernelArguments in, int sign) {
    List<Vector> arguments =
        in.vectors().stream().map(each -> Conversions.widen(each, in.type())).toList();
    Vector all = Vectors.concat(in.type(), arguments);
    int[] winners = RowNumbers.range(0, in.size());
    for (int first = in.size(); first < all.size(); first += in.size()) {
      for (int row = 0; row < winners.length; row++) {
        if (sign * all.compare(first + row, all, winners[row]) > 0) {
          winners[row] = first + row;
        }
      }
    }
    return all.take(winners, winners.length).withNulls(in.nulls());
  }

  /** Multiplies before it divides, so that a value on a bucket's edge is never put beside it. */
  private static Vector exactBuckets(KernelArguments in) {
    DataType type =
        DataType.widestDecimal(
            ExactTypes.largestScale(List.of(in.get(0).type(), in.get(1).type(), in.get(2).type())));
    Vector offsets = ExactArithmetic.subtract(in.get(0).withNulls(in.nulls()), in.get(1), type);
    Vector spans = ExactArithmetic.subtract(in.get(2).withNulls(in.nulls()), in.get(1), type);
    long[] sides = ((LongVector) ExactArithmetic.sign(offsets)).values();
    long[] directions = ((LongVector) ExactArithmetic.sign(spans)).values();
    for (int row = 0; row < in.size(); row++) {
      if (directions[row] == 0 && !spans.isNull(row)) {
        throw noRange(in, row);
      }
    }
    Vector scaled = ExactArithmetic.multiply(offsets, in.get(3), type);
    Vector multiples =
        ExactArithmetic.subtract(scaled, ExactArithmetic.remainder(scaled, spans, type), type);
    WideVector passed =
        WideVector.of(
            ExactArithmetic.divide(multiples, spans, DataType.decimal(DataType.MAX_PRECISION, 0)));
    return in.mapToLong(
        row -> {
          long count = bucketCount(in, row);
          boolean beyond = Decimals.compare(passed.highs()[row], passed.lows()[row], 0, count) > 0;
          return sides[row] * directions[row] < 0 ? 0 : 1 + (beyond ? count : passed.lows()[row]);
        });
  }

  /** For constant, rising bounds. */
  private static @Nullable Register fusedBuckets(List<Term> in, DataType type) {
    int scale = ExactTypes.largestScale(in.stream().map(Term::type).toList());
    if (in.get(1).constant() == null
        || in.get(2).constant() == null
        || !(in.get(3).constant() instanceof Long count)
        || count < 1
        || count > Integer.MAX_VALUE) {
      return null;
    }
    BigDecimal span = numberOf(in.get(2)).subtract(numberOf(in.get(1))).movePointRight(scale);
    Register value = in.get(0).atScale(scale, Rounding.NEAREST);
    Register start = in.get(1).atScale(scale, Rounding.NEAREST);
    if (value == null
        || start == null
        || span.signum() <= 0
        || span.toBigInteger().bitLength() > 59) {
      return null;
    }
    Register passed =
        value.minus(start).times(count).dividedBy(span.longValueExact(), Rounding.FLOOR);
    return passed.clamped(-1, count).plus(value.program().literal(1));
  }

  private static BigDecimal numberOf(Term constant) {
    return Values.toNumber(requireNonNull(constant.constant()), constant.type());
  }

  private static long approximateBucket(KernelArguments in, int row) {
    long count = bucketCount(in, row);
    double start = in.doubles(1).values()[row];
    double span = in.doubles(2).values()[row] - start;
    if (span == 0 || !Double.isFinite(span)) {
      throw noRange(in, row);
    }
    double passed = (in.doubles(0).values()[row] - start) * (double) count / span;
    return passed < 0 ? 0 : 1 + (passed < (double) count ? (long) passed : count);
  }

  private static long bucketCount(KernelArguments in, int row) {
    long count = in.atLeast(1, "number of buckets", 3, row);
    if (count == Long.MAX_VALUE) {
      throw NumericRange.overflow(count + " + 1", DataType.BIGINT);
    }
    return count;
  }

  private static CoppiceException noRange(KernelArguments in, int row) {
    return new CoppiceException(
        ErrorCode.INVALID_ARGUMENT,
        in.sql("WIDTH_BUCKET", row) + " needs finite bounds that differ");
  }
}
