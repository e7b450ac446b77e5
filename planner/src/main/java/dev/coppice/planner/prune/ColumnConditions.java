package dev.coppice.planner.prune;

import static dev.coppice.planner.list.ShortLists.allMatch;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.InList;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Logical.Connective;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.TruthSets;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Conditions that say no more and no less than "this column's value is in that set". */
public final class ColumnConditions {
  /** Evaluates expressions that have no variables. */
  public interface Constants {
    @Nullable Object valueOf(Expression constant);
  }

  /** Two exact numbers that are longer can differ, and yet be equal as doubles. */
  private static final int DOUBLE_DIGITS = 15;

  private final DataType type;
  private final Constants constants;

  private ColumnConditions(DataType type, Constants constants) {
    this.type = type;
    this.constants = constants;
  }

  /** The column of a condition that {@link #valuesOf} takes; empty for any other condition. */
  public static Optional<Variable> columnOf(Expression condition) {
    Set<Variable> variables = condition.variables();
    return variables.size() == 1 && isValueSet(condition)
        ? Optional.of(variables.iterator().next())
        : Optional.empty();
  }

  /**
   * The values of its column for which a condition is true: exactly those, unless it comes from
   * {@link MonotonicFunctions#impliedOn} and has a function that may let others in.
   */
  public static RangeSet valuesOf(Expression condition, DataType columnType, Constants constants) {
    return new ColumnConditions(columnType, constants).valuesMaking(true, condition);
  }

  /** Whether a folded condition needs a value from the run, such as a bind or the clock. */
  public static boolean dependsOnRun(Expression condition) {
    return condition.contains(node -> !(node instanceof Literal) && node.isConstant());
  }

  /** The values of a folded condition, unless it depends on the run. */
  public static Optional<RangeSet> literalValuesOf(Expression condition, DataType columnType) {
    return dependsOnRun(condition)
        ? Optional.empty()
        : Optional.of(valuesOf(condition, columnType, literal -> ((Literal) literal).value()));
  }

  /** The expression that a term compares with constants, unless it is a bare column. */
  static Optional<Expression> functionTestedBy(Expression term) {
    return MonotonicFunctions.soleVaryingOperand(term)
        .filter(
            operand ->
                !(operand instanceof Variable || term instanceof Logical || term instanceof Not))
        .filter(function -> isValueSet(withColumnFor(function, term)));
  }

  private static Expression withColumnFor(Expression function, Expression term) {
    Variable result = new Variable(-1, "RESULT", function.type());
    return term.mapOperands(each -> each.isConstant() ? each : result);
  }

  private static boolean isValueSet(Expression condition) {
    if (condition instanceof Variable || condition.isConstant()) {
      return true;
    } else if (condition instanceof Logical || condition instanceof Not) {
      return allMatch(condition.operands(), ColumnConditions::isValueSet);
    } else if (condition instanceof IsNull test) {
      return test.operand() instanceof Variable;
    } else if (condition instanceof Comparison comparison) {
      return comparesExactly(comparison.left(), comparison.right())
          || comparesExactly(comparison.right(), comparison.left());
    } else if (condition instanceof InList list) {
      return allMatch(list.items(), item -> comparesExactly(list.value(), item));
    }
    return LikePrefix.of(condition).filter(LikePrefix::isExact).isPresent();
  }

  private static boolean comparesExactly(Expression column, Expression constant) {
    boolean rounded =
        constant.type().kind() == TypeKind.DOUBLE && column.type().precision() > DOUBLE_DIGITS;
    return column instanceof Variable && constant.isConstant() && !rounded;
  }

  private RangeSet valuesMaking(boolean truth, Expression condition) {
    if (condition instanceof Not not) {
      return valuesMaking(!truth, not.operand());
    } else if (condition instanceof Logical logical) {
      return ofLogical(truth, logical);
    } else if (condition.isConstant()) {
      return is(truth, condition) ? RangeSet.all(type) : RangeSet.none(type);
    } else if (condition instanceof Variable) {
      return RangeSet.of(type, Range.point(truth));
    }
    return functionTestedBy(condition)
        .map(function -> ofFunction(truth, function, condition))
        .orElseGet(() -> ofColumn(truth, condition));
  }

  private RangeSet ofFunction(boolean truth, Expression function, Expression term) {
    try {
      ColumnConditions ofResult = new ColumnConditions(function.type(), constants);
      return Preimage.of(
          function, ofResult.ofColumn(truth, withColumnFor(function, term)), constants);
    } catch (CoppiceException leftToTheFilter) {
      return RangeSet.all(type);
    }
  }

  private RangeSet ofColumn(boolean truth, Expression condition) {
    TruthSets sets = new TruthSets(type, truth);
    if (condition instanceof IsNull) {
      return sets.notDistinctFrom(null);
    } else if (condition instanceof Comparison comparison) {
      return ofComparison(
          sets, comparison.left() instanceof Variable ? comparison : comparison.mirrored());
    } else if (condition instanceof InList list) {
      List<Object> values =
          list.items().stream().flatMap(item -> Stream.ofNullable(valueOf(item))).toList();
      return sets.in(values, values.size() < list.items().size());
    }
    return sets.within(LikePrefix.of(condition).orElseThrow().range());
  }

  private RangeSet ofLogical(boolean truth, Logical logical) {
    boolean isOr = logical.connective() == Connective.OR;
    List<RangeSet> terms = new ArrayList<>();
    for (Expression term : logical.operands()) {
      terms.add(valuesMaking(truth, term));
      // :n = 0 OR k > 10 / :n must not divide by zero.
      if (term.isConstant() && is(isOr, term)) {
        break;
      }
    }
    TruthSets sets = new TruthSets(type, truth);
    return isOr ? sets.or(terms) : sets.and(terms);
  }

  private RangeSet ofComparison(TruthSets sets, Comparison comparison) {
    Object value = valueOf(comparison.right());
    if (value == null) {
      return comparison.operator() == Operator.NOT_DISTINCT
          ? sets.notDistinctFrom(null)
          : RangeSet.none(type);
    }
    return switch (comparison.operator()) {
      case EQUAL -> sets.within(Range.point(value));
      case NOT_EQUAL -> sets.negated().within(Range.point(value));
      case LESS -> sets.within(Range.lessThan(value));
      case LESS_OR_EQUAL -> sets.within(Range.atMost(value));
      case GREATER -> sets.within(Range.greaterThan(value));
      case GREATER_OR_EQUAL -> sets.within(Range.atLeast(value));
      case NOT_DISTINCT -> sets.notDistinctFrom(value);
    };
  }

  private boolean is(boolean truth, Expression constant) {
    return valueOf(constant) instanceof Boolean value && value == truth;
  }

  private @Nullable Object valueOf(Expression constant) {
    Object value =
        constant instanceof Literal literal ? literal.value() : constants.valueOf(constant);
    if (type.kind() == TypeKind.DOUBLE && value instanceof Number number) {
      return number.doubleValue();
    }
    return value;
  }
}
