package dev.coppice.planner.prune;

import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Comparison.Operator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what functions that keep or reverse the order of a column say about the column itself. */
public record MonotonicFunctions(FunctionLibrary functions) {

  /**
   * The column of an expression that is one, or that is a function which {@link Preimage} takes.
   */
  public Optional<Variable> columnOf(Expression value) {
    return trimmedColumnOf(value).or(() -> orderedColumnOf(value));
  }

  /** The v of {@code RTRIM(v)}, which is how a VARCHAR is compared with a CHAR. */
  static Optional<Variable> trimmedColumnOf(Expression value) {
    return value instanceof Call call
            && call.function() == StandardFunction.RTRIM
            && call.operands().size() == 1
            && call.operands().get(0) instanceof Variable column
            && column.type().isText()
        ? Optional.of(column)
        : Optional.empty();
  }

  private Optional<Variable> orderedColumnOf(Expression value) {
    if (value instanceof Variable column) {
      return Optional.of(column);
    }
    return soleVaryingOperand(value)
        .filter(
            operand ->
                functions.monotonicity(value, value.operands().indexOf(operand))
                    != FunctionLibrary.Monotonicity.NEITHER)
        .flatMap(this::orderedColumnOf)
        .filter(
            column ->
                column.type().isExactNumber()
                    || column.type().isDatetime()
                    || (column.type().isText() && isPrefix(value)));
  }

  /**
   * A weaker condition on one column that {@link ColumnConditions#valuesOf} takes, or TRUE if the
   * condition has no such function of it. {@code k + 5 < 8} implies {@code k <= 2}; a term with a
   * bind stays as it is, to be solved when the plan runs.
   */
  public Expression impliedOn(Variable column, Expression condition) {
    return condition.flatten().anyMatch(term -> testsFunctionOf(column, term))
        ? weakened(column, condition)
        : Literal.TRUE;
  }

  private Expression weakened(Variable column, Expression term) {
    if (term instanceof Logical logical) {
      List<Expression> terms =
          logical.operands().stream().map(each -> weakened(column, each)).toList();
      if (logical.connective() == Logical.Connective.AND) {
        return Logical.and(terms);
      }
      return terms.contains(Literal.TRUE) ? Literal.TRUE : Logical.or(terms);
    } else if (term.isConstant() || ColumnConditions.columnOf(term).equals(Optional.of(column))) {
      return term;
    } else if (!testsFunctionOf(column, term instanceof Not not ? not.operand() : term)) {
      return Literal.TRUE;
    }
    return ColumnConditions.dependsOnRun(term)
        ? term
        : conditionFor(column, ColumnConditions.valuesOf(term, column.type(), functions::fold));
  }

  private boolean testsFunctionOf(Variable column, Expression term) {
    return ColumnConditions.functionTestedBy(term)
        .flatMap(this::columnOf)
        .equals(Optional.of(column));
  }

  static Optional<Expression> soleVaryingOperand(Expression node) {
    List<Expression> varying = node.operands().stream().filter(each -> !each.isConstant()).toList();
    return varying.size() == 1 ? Optional.of(varying.get(0)) : Optional.empty();
  }

  private static boolean isPrefix(Expression value) {
    return value instanceof Call call
        ? call.function().is(FunctionTrait.RETURNS_SUBSTRING)
        : value.type().isText();
  }

  private static Expression conditionFor(Variable column, RangeSet values) {
    if (values.complement().isEmpty()) {
      return Literal.TRUE;
    }
    List<Expression> alternatives = new ArrayList<>();
    values.rangesIn(column.type()).forEach(range -> alternatives.add(within(column, range)));
    if (values.containsNull()) {
      alternatives.add(new IsNull(column));
    }
    return alternatives.contains(Literal.TRUE) ? Literal.TRUE : Logical.or(alternatives);
  }

  private static Expression within(Variable column, Range range) {
    if (range.isPoint()) {
      return compare(column, Operator.EQUAL, range.low());
    }
    Operator above = range.includesLow() ? Operator.GREATER_OR_EQUAL : Operator.GREATER;
    Operator below = range.includesHigh() ? Operator.LESS_OR_EQUAL : Operator.LESS;
    return Logical.and(compare(column, above, range.low()), compare(column, below, range.high()));
  }

  private static Expression compare(Variable column, Operator operator, @Nullable Object end) {
    if (end == null) {
      return Literal.TRUE;
    }
    DataType type = column.type();
    return new Comparison(
        operator, column, type.isText() ? Literal.of(end) : new Literal(end, type));
  }
}
