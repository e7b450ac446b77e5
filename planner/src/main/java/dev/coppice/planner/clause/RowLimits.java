package dev.coppice.planner.clause;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.planner.typing.ScalarSyntax.SpecialForm;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Plans the clauses that keep only some rows: LIMIT and FETCH, DISTINCT ON, and conditions on
 * ROWNUM.
 */
public record RowLimits(BindContext context) {
  /**
   * The number in a LIMIT, a FETCH or an OFFSET.
   *
   * @param withTies whether the rows that tie with the last are kept too
   */
  public record RowCount(Expression value, boolean isPercent, boolean withTies) {}

  private static final Literal NO_OFFSET = Literal.bigint(0);

  public Plan firstOfEach(Plan input, List<Variable> group, List<Sort.Key> order) {
    Variable number = context.counter(AnalyticFunction.ROW_NUMBER.sqlName());
    return new Filter(
        Plans.number(input, number, AnalyticFunction.ROW_NUMBER, group, order),
        Expressions.isFirst(number));
  }

  public Plan sorted(
      Plan input, List<Sort.Key> order, @Nullable RowCount offset, @Nullable RowCount count) {
    Expression skipped = offset == null ? NO_OFFSET : offset.value();
    boolean ranks = count != null && (count.isPercent() || count.withTies());
    Plan rows = count != null && ranks ? leading(input, order, skipped, count) : input;
    Plan sorted = order.isEmpty() ? rows : new Sort(rows, order);
    Expression kept = count == null || ranks ? null : count.value();
    return offset == null && kept == null ? sorted : new Limit(sorted, skipped, kept);
  }

  /** The rows up to the last that is fetched. A percentage is of all rows, and is rounded up. */
  private Plan leading(Plan input, List<Sort.Key> order, Expression skipped, RowCount count) {
    ResolvedFunction function =
        count.withTies() ? AnalyticFunction.RANK : AnalyticFunction.ROW_NUMBER;
    Variable number = context.counter(function.sqlName());
    Plan plan = Plans.number(input, number, function, List.of(), order);
    if (!count.isPercent() && skipped.equals(NO_OFFSET) && count.value().type().isInteger()) {
      // In this form, the window can leave the later rows out.
      return new Filter(
          plan, new Comparison(Comparison.Operator.LESS_OR_EQUAL, number, count.value()));
    }
    Expression offset = SpecialForm.COALESCE.apply(context.typing(), List.of(skipped, NO_OFFSET));
    Expression place = context.call(StandardFunction.MINUS, number, offset);
    Expression ahead = context.call(StandardFunction.MINUS, place, Literal.of(1L));
    Expression wanted = count.value();
    if (count.isPercent()) {
      Variable total = context.counter("COUNT(*)");
      plan = Plans.number(plan, total, StandardFunction.COUNT, List.of(), List.of());
      ahead = context.call(StandardFunction.MULTIPLY, ahead, Literal.of(100L));
      wanted = context.call(StandardFunction.MULTIPLY, total, wanted);
    }
    return new Filter(plan, context.typing().compare(Comparison.Operator.LESS, ahead, wanted));
  }

  /**
   * The rows that pass a comparison of ROWNUM with a constant. A row that fails uses up no number,
   * so the first to fail is followed by no other: {@code ROWNUM > 1} keeps nothing.
   */
  Optional<Plan> whileTrue(Plan input, Expression term, Variable rownum) {
    if (!(term instanceof Comparison given)) {
      return Optional.empty();
    }
    Comparison test = given.left().equals(rownum) ? given : given.mirrored();
    Expression bound = test.right();
    if (!test.left().equals(rownum) || !bound.isConstant()) {
      return Optional.empty();
    }
    Expression one = Literal.of(1L);
    Expression passing =
        switch (test.operator()) {
          case LESS_OR_EQUAL -> rounded(StandardFunction.FLOOR, bound);
          case LESS ->
              context.call(StandardFunction.MINUS, rounded(StandardFunction.CEIL, bound), one);
          case EQUAL, NOT_DISTINCT -> one;
          case GREATER, GREATER_OR_EQUAL -> Literal.of(null);
          case NOT_EQUAL -> null;
        };
    if (passing == null) {
      return Optional.empty();
    }
    Expression firstPasses = new Comparison(test.operator(), one, bound);
    Expression count =
        Case.of(firstPasses, new Cast(passing, DataType.BIGINT, null), NO_OFFSET, DataType.BIGINT);
    if (bound instanceof Literal) {
      count = new Literal(context.typing().library().fold(count), DataType.BIGINT);
    }
    return Optional.of(new Limit(input, NO_OFFSET, count));
  }

  private Expression rounded(ResolvedFunction function, Expression number) {
    return number.type().isInteger() ? number : context.call(function, number);
  }
}
