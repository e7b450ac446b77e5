package dev.coppice.engine.expression;

import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.WideVector;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An expression without variables. It is evaluated once, and fails only when a row needs it: {@code
 * CASE WHEN n > 0 THEN 1 / 0 END} is fine while no n is positive. All batches share its arrays.
 */
final class ConstantEvaluator implements Evaluator {
  static final Batch ONE_ROW = new Batch(List.of(), 1);

  private final Evaluator source;

  /** The value in as many rows as the largest batch so far had. */
  private @Nullable Vector repeated;

  ConstantEvaluator(Evaluator source) {
    this.source = source;
  }

  /** A decimal is evaluated now, so that it runs with no more places than its value has. */
  static ConstantEvaluator of(Evaluator source) {
    if (source.type().scale() == 0) {
      return new ConstantEvaluator(source);
    }
    try {
      Object value = source.evaluate(ONE_ROW).get(0);
      int places =
          value instanceof BigDecimal decimal
              ? Math.max(0, decimal.stripTrailingZeros().scale())
              : 0;
      return new ConstantEvaluator(Evaluators.value(value, source.type().narrowedToScale(places)));
    } catch (CoppiceException raisedAgainIfNeeded) {
      return new ConstantEvaluator(source);
    }
  }

  /** An operand's working type and, if it is a constant that does not fail, its value. */
  static Argument asArgument(Evaluator operand) {
    try {
      return new Argument(
          operand.type(),
          operand instanceof ConstantEvaluator ? operand.evaluate(ONE_ROW).get(0) : null);
    } catch (CoppiceException raisedAgainIfNeeded) {
      return new Argument(operand.type(), null);
    }
  }

  @Override
  public DataType type() {
    return source.type();
  }

  @Override
  public Vector evaluate(Batch batch) {
    int size = batch.size();
    if (size == 0) {
      return Evaluators.empty(type());
    }
    if (repeated == null) {
      Vector value = source.evaluate(ONE_ROW);
      repeated = value instanceof LongVector longs ? longs.measured() : value;
    }
    if (repeated.size() < size) {
      repeated = repeated.take(new int[size], size);
    }
    return repeated.size() == size ? repeated : prefix(repeated, size);
  }

  private static Vector prefix(Vector vector, int size) {
    if (vector instanceof LongVector longs) {
      return new LongVector(longs.type(), longs.values(), size, longs.nulls(), longs.bounds());
    } else if (vector instanceof TextVector text) {
      return new TextVector(text.type(), text.entries(), text.codes(), size, text.nulls());
    } else if (vector instanceof WideVector wide) {
      return new WideVector(wide.type(), wide.highs(), wide.lows(), size, wide.nulls());
    }
    return new DoubleVector(((DoubleVector) vector).values(), size, vector.nulls());
  }
}
