package dev.coppice.planner.plan.build;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.JoinKind;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes single steps. None drops a column that it can keep; the optimizer trims them. */
public final class Steps {
  private Steps() {}

  public static Plan filter(Plan input, List<Expression> terms) {
    Expression condition = Logical.and(terms);
    return condition.equals(Literal.TRUE) ? input : new Filter(input, condition);
  }

  /** The input's columns, and these. */
  public static Plan extend(Plan input, List<Variable> columns, List<? extends Expression> values) {
    return columns.isEmpty()
        ? input
        : new Project(input, concat(input.outputs(), columns), concat(input.outputs(), values));
  }

  public static Join join(
      JoinKind kind, Plan left, Plan right, Expression condition, @Nullable Variable mark) {
    List<Variable> added = keepsRight(kind) ? right.outputs() : Stream.ofNullable(mark).toList();
    return new Join(kind, left, right, List.of(), condition, mark, concat(left.outputs(), added));
  }

  public static boolean keepsRight(JoinKind kind) {
    return kind == JoinKind.INNER || kind.padsLeft() || kind.padsRight();
  }

  /** Adds ROW_NUMBER, RANK or COUNT(*). */
  public static Window number(
      Plan input,
      Variable output,
      ResolvedFunction function,
      List<Variable> partition,
      List<Sort.Key> order) {
    AggregateCall call = new AggregateCall(output, function, List.of(), false, null);
    return new Window(
        input, partition, order, List.of(new WindowCall(call, WindowFrame.DEFAULT, false)));
  }

  public static Expression same(Expression one, Expression other) {
    return new Comparison(Comparison.Operator.NOT_DISTINCT, one, other);
  }

  /** For each pair of columns, that they are equal or both NULL. */
  public static List<Expression> same(List<Variable> ones, List<Variable> others) {
    return IntStream.range(0, ones.size())
        .mapToObj(at -> same(ones.get(at), others.get(at)))
        .toList();
  }

  public static Expression isFirst(Variable number) {
    return new Comparison(Comparison.Operator.EQUAL, number, Literal.of(1L));
  }

  public static Expression substitute(
      Expression expression, Map<Variable, ? extends Expression> values) {
    return expression.rewrite(
        each -> values.containsKey(each) ? requireNonNull(values.get(each)) : each);
  }

  public static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    List<T> both = new ArrayList<>(first);
    both.addAll(second);
    return Collections.unmodifiableList(both);
  }
}
