package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.kernel.number.Rounding;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Let;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A condition on pairs, whose parts that read the build side alone have been computed once for each
 * build row. In {@code price > 1.2 * average}, the product becomes a column; and it is rounded down
 * to the places of the price, so that what is left compares two longs.
 */
final class HoistedValues {
  /** No variable of a plan has a negative id. Those of computed keys and of a LET are far less. */
  private static final int FIRST_ID = Integer.MIN_VALUE / 4;

  private final BuildSide original;
  private final BatchLayout probe;
  private final List<Variable> columns = new ArrayList<>();
  private final List<Vector> values = new ArrayList<>();
  private final Expression condition;
  private final BuildSide build;

  private HoistedValues(Expression written, BatchLayout probe, BuildSide original) {
    this.original = original;
    this.probe = probe;
    condition = hoisted(written);
    build = original.plus(columns, values);
  }

  /** Nothing if there is no such part, or if one fails, as it may for a row that no pair has. */
  static Optional<HoistedValues> of(Expression condition, BatchLayout probe, BuildSide build) {
    try {
      return Optional.of(new HoistedValues(condition, probe, build))
          .filter(hoisted -> !hoisted.columns.isEmpty());
    } catch (CoppiceException failure) {
      if (!FailureAnalysis.isOfValue(failure)) {
        throw failure;
      }
      return Optional.empty();
    }
  }

  Expression condition() {
    return condition;
  }

  /** The build side, with the columns that the condition now reads. */
  BuildSide build() {
    return build;
  }

  private Expression hoisted(Expression node) {
    if (node instanceof Expression.Leaf || node instanceof Let || node instanceof Recheck) {
      return node;
    } else if (reads(node, original.layout()) && !node.type().isText()) {
      return column(node.type(), original.valuesOf(node));
    } else if (node instanceof Comparison written) {
      for (Comparison test : List.of(written, written.mirrored())) {
        Rounding rounding = roundingFor(test.operator());
        if (rounding != null
            && reads(test.left(), probe)
            && reads(test.right(), original.layout())) {
          DataType coarse = original.compiler().compile(test.left(), probe).type();
          DataType fine = original.compiler().compile(test.right(), original.layout()).type();
          if (coarse.isExactNumber()
              && fine.isExactNumber()
              && coarse.scale() < fine.scale()
              && !coarse.isFloating()) {
            return new Comparison(
                test.operator(), test.left(), rounded(test.right(), coarse.scale(), rounding));
          }
        }
      }
    }
    return node.mapOperands(this::hoisted);
  }

  private static boolean reads(Expression value, BatchLayout side) {
    return !value.isConstant() && value.variables().stream().allMatch(side::contains);
  }

  /** How the right operand can be rounded to the places of the left, with the same outcome. */
  private static @Nullable Rounding roundingFor(Comparison.Operator operator) {
    return switch (operator) {
      case GREATER, LESS_OR_EQUAL -> Rounding.FLOOR;
      case LESS, GREATER_OR_EQUAL -> Rounding.CEILING;
      case EQUAL, NOT_EQUAL, NOT_DISTINCT -> null;
    };
  }

  private Variable rounded(Expression value, int scale, Rounding rounding) {
    Vector numbers = original.valuesOf(value);
    DataType type = DataType.decimal(DataType.MAX_PRECISION, scale);
    long[] places = new long[numbers.size()];
    Arrays.fill(places, scale);
    YieldPoint.passBefore(places.length);
    return column(type, rounding.exact(numbers, places, numbers.nulls(), type));
  }

  private Variable column(DataType type, Vector computed) {
    Variable column = new Variable(FIRST_ID + columns.size(), "VALUE", type);
    columns.add(column);
    values.add(computed);
    return column;
  }
}
