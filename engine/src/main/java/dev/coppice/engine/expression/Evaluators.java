package dev.coppice.engine.expression;

import dev.coppice.engine.function.ScalarOverload.Kernel;
import dev.coppice.engine.kernel.Comparisons;
import dev.coppice.engine.kernel.Conversion;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.kernel.text.PreparedTexts;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The evaluators that look at every row. */
final class Evaluators {
  private Evaluators() {}

  private record Stateless(DataType type, Function<Batch, Vector> body) implements Evaluator {
    @Override
    public Vector evaluate(Batch batch) {
      return body.apply(batch);
    }
  }

  static Evaluator of(DataType type, Function<Batch, Vector> body) {
    return new Stateless(type, body);
  }

  static Vector empty(DataType type) {
    return Vectors.of(type, List.of());
  }

  static Evaluator value(@Nullable Object value, DataType type) {
    return of(type, batch -> Vectors.repeat(type, value, batch.size()));
  }

  /** A step on each vector of the operand. A constant stays one. */
  static Evaluator mapped(Evaluator operand, DataType type, UnaryOperator<Vector> step) {
    Evaluator mapped = of(type, batch -> step.apply(operand.evaluate(batch)));
    return operand instanceof ConstantEvaluator ? new ConstantEvaluator(mapped) : mapped;
  }

  static Evaluator widened(Evaluator operand, DataType type) {
    return operand.type().equals(type)
        ? operand
        : mapped(operand, type, values -> Conversions.widen(values, type));
  }

  static Evaluator argument(Evaluator operand, DataType from, DataType type) {
    if (!type.isInteger() || from.isInteger()) {
      return converted(operand, from, type, null);
    }
    Conversion conversion = new Conversion(from, type, null);
    return mapped(operand, type, values -> conversion.applyToArgument(values, type));
  }

  static Evaluator converted(
      Evaluator operand, DataType from, DataType type, @Nullable String column) {
    if (from.equals(type)) {
      return operand;
    }
    Conversion conversion = new Conversion(from, type, column);
    DataType working = conversion.workingType(operand.type());
    return mapped(operand, working, values -> conversion.apply(values, working));
  }

  static Evaluator call(Kernel kernel, List<Evaluator> operands, DataType type, Bindings bindings) {
    PreparedTexts memory = new PreparedTexts();
    return of(
        type,
        batch ->
            batch.size() == 0
                ? empty(type)
                : kernel.apply(
                    bindings.argumentsOf(
                        TextBudget.evaluateAll(operands, batch), batch.size(), type, memory)));
  }

  static Evaluator comparison(Evaluator left, Operator operator, Evaluator right) {
    DataType common = commonType(left.type(), right.type());
    Evaluator first = comparable(left, common);
    Evaluator second = comparable(right, common);
    if (operator == Operator.NOT_DISTINCT) {
      return of(
          DataType.BOOLEAN,
          batch -> Comparisons.notDistinct(first.evaluate(batch), second.evaluate(batch)));
    }
    int accepted = outcomes(operator);
    return of(
        DataType.BOOLEAN,
        batch -> Comparisons.test(first.evaluate(batch), accepted, second.evaluate(batch)));
  }

  static DataType commonType(DataType left, DataType right) {
    return left.commonWith(right)
        .orElseThrow(
            () ->
                new CoppiceException(
                    ErrorCode.TYPE_MISMATCH,
                    "cannot compare " + left + " with " + right + "; cast one of them"));
  }

  /** Exact numbers keep their scales, since their common type may not hold every value. */
  static Evaluator comparable(Evaluator operand, DataType common) {
    boolean asItIs =
        operand.type().isText() || (operand.type().isExactNumber() && common.isExactNumber());
    return asItIs ? operand : widened(operand, common);
  }

  static int outcomes(Operator operator) {
    return switch (operator) {
      case EQUAL, NOT_DISTINCT -> Comparisons.EQUAL;
      case NOT_EQUAL -> Comparisons.LESS | Comparisons.GREATER;
      case LESS -> Comparisons.LESS;
      case LESS_OR_EQUAL -> Comparisons.LESS | Comparisons.EQUAL;
      case GREATER -> Comparisons.GREATER;
      case GREATER_OR_EQUAL -> Comparisons.GREATER | Comparisons.EQUAL;
    };
  }

  static Evaluator isNull(Evaluator operand) {
    return mapped(
        operand,
        DataType.BOOLEAN,
        values -> {
          long[] truths = new long[values.size()];
          boolean[] nulls = values.nulls();
          if (nulls != null) {
            for (int row = 0; row < truths.length; row++) {
              truths[row] = nulls[row] ? 1 : 0;
            }
          }
          return new LongVector(DataType.BOOLEAN, truths, truths.length, null);
        });
  }

  static Evaluator not(Evaluator operand) {
    return mapped(
        operand,
        DataType.BOOLEAN,
        values -> {
          long[] truths = ((LongVector) values).values();
          long[] opposites = new long[values.size()];
          for (int row = 0; row < opposites.length; row++) {
            opposites[row] = truths[row] ^ 1;
          }
          return new LongVector(DataType.BOOLEAN, opposites, opposites.length, values.nulls());
        });
  }
}
