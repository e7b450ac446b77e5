package dev.coppice.engine.expression;

import dev.coppice.storage.core.set.LongSet;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextInterner;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** IN with a list of constants, which become a set when the first row arrives. */
final class InListEvaluator implements Evaluator {
  private final Evaluator operand;
  private final List<Evaluator> items;

  /** Gives 1 for each row whose value is listed, and 0 for the others. */
  private @Nullable Function<Vector, long[]> lookUp;

  private boolean listsNull;

  InListEvaluator(Evaluator operand, List<Evaluator> items) {
    DataType common =
        items.stream().map(Evaluator::type).reduce(operand.type(), Evaluators::commonType);
    this.operand = Evaluators.comparable(operand, common);
    this.items = items.stream().map(item -> Evaluators.comparable(item, common)).toList();
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Vector evaluate(Batch batch) {
    if (batch.size() == 0) {
      return Evaluators.empty(type());
    }
    if (lookUp == null) {
      lookUp = buildSet();
    }
    Vector values = operand.evaluate(batch);
    long[] truths = lookUp.apply(values);
    boolean[] nulls = values.nulls();
    if (listsNull) {
      nulls = new boolean[truths.length];
      for (int row = 0; row < truths.length; row++) {
        nulls[row] = truths[row] == 0 || values.isNull(row);
      }
    }
    return new LongVector(type(), truths, truths.length, nulls);
  }

  private Function<Vector, long[]> buildSet() {
    List<Object> listed = new ArrayList<>();
    for (Evaluator item : items) {
      Object value = item.evaluate(ConstantEvaluator.ONE_ROW).get(0);
      if (value == null) {
        listsNull = true;
      } else {
        listed.add(value);
      }
    }
    DataType type = operand.type();
    if (type.isText()) {
      return textSet(listed);
    }
    if (type.kind() == TypeKind.DOUBLE) {
      LongSet set = LongSet.of(bitsOf(Vectors.of(type, listed)), listed.size());
      return values -> members(set, bitsOf(values), values.size());
    }
    if (type.isFloating()) {
      RangeSet set = RangeSet.of(type, listed.stream().map(Range::point).toList());
      return values -> {
        long[] truths = new long[values.size()];
        Arrays.setAll(truths, row -> set.contains(values, row) ? 1 : 0);
        return truths;
      };
    }
    return discreteSet(listed, type);
  }

  private static Function<Vector, long[]> textSet(List<Object> listed) {
    TextInterner interner = new TextInterner();
    new TextInterner.Translator(interner).intern((TextVector) Vectors.of(DataType.TEXT, listed));
    TextInterner.Translator finder = new TextInterner.Translator(interner);
    return values -> {
      int[] ids = finder.find((TextVector) values);
      long[] truths = new long[ids.length];
      for (int row = 0; row < truths.length; row++) {
        truths[row] = ids[row] == TextInterner.ABSENT ? 0 : 1;
      }
      return truths;
    };
  }

  private static Function<Vector, long[]> discreteSet(List<Object> listed, DataType type) {
    Set<BigInteger> units =
        listed.stream()
            .map(value -> Values.toNumber(value, type).movePointRight(type.scale()))
            .filter(count -> count.stripTrailingZeros().scale() <= 0)
            .map(BigDecimal::toBigInteger)
            .collect(Collectors.toSet());
    long[] small =
        units.stream()
            .filter(count -> count.bitLength() < Long.SIZE)
            .mapToLong(BigInteger::longValue)
            .toArray();
    LongSet set = LongSet.of(small, small.length);
    long[] lows = units.stream().mapToLong(BigInteger::longValue).distinct().toArray();
    LongSet listedLows = LongSet.of(lows, lows.length);
    return values -> {
      if (!(values instanceof WideVector wide)) {
        return members(set, ((LongVector) values).values(), values.size());
      }
      long[] truths = members(listedLows, wide.lows(), wide.size());
      for (int row = 0; row < truths.length; row++) {
        if (truths[row] == 1) {
          long low = wide.lows()[row];
          boolean found =
              Decimals.fitsLong(wide.highs()[row], low)
                  ? set.contains(low)
                  : units.contains(wide.unscaled(row));
          truths[row] = found ? 1 : 0;
        }
      }
      return truths;
    };
  }

  private static long[] members(LongSet set, long[] values, int size) {
    long[] truths = new long[size];
    for (int row = 0; row < size; row++) {
      truths[row] = set.contains(values[row]) ? 1 : 0;
    }
    return truths;
  }

  /** Equal doubles get equal bits: both zeros, and every NaN. */
  private static long[] bitsOf(Vector doubles) {
    double[] values = ((DoubleVector) doubles).values();
    long[] bits = new long[doubles.size()];
    Arrays.setAll(bits, row -> Double.doubleToLongBits(values[row] + 0.0));
    return bits;
  }
}
