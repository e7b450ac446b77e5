package dev.coppice.planner.plan.build;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.function.ResolvedFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds and rewrites plan nodes, for the binder and the optimizer. */
public final class Plans {
  private Plans() {}

  /** The same node over rewritten inputs. If none has changed, it is the very same object. */
  @SuppressWarnings("ReferenceEquality")
  public static Plan mapInputs(Plan plan, UnaryOperator<Plan> rewrite) {
    List<Plan> inputs = plan.inputs();
    Plan[] rewritten = null;
    for (int at = 0; at < inputs.size(); at++) {
      YieldPoint.pass();
      Plan input = rewrite.apply(inputs.get(at));
      if (input != inputs.get(at)) {
        rewritten = rewritten == null ? inputs.toArray(new Plan[0]) : rewritten;
        rewritten[at] = input;
      }
    }
    return rewritten == null ? plan : plan.withInputs(List.of(rewritten));
  }

  public static Plan replace(Plan plan, Plan old, Plan next) {
    return plan.equals(old) ? next : mapInputs(plan, input -> replace(input, old, next));
  }

  public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> then) {
    List<T> both = new ArrayList<>(first.size() + then.size());
    both.addAll(first);
    both.addAll(then);
    return Collections.unmodifiableList(both);
  }

  public static <T> List<T> distinct(Collection<T> items) {
    return List.copyOf(items.size() < 2 ? items : new LinkedHashSet<>(items));
  }

  public static Plan filter(Plan input, Collection<Expression> conjuncts) {
    Expression condition = Logical.and(distinct(conjuncts));
    return condition.equals(Literal.TRUE) ? input : new Filter(input, condition);
  }

  /** A join that has no keys yet, and gives every column that its kind can. */
  public static Join join(
      JoinKind kind, Plan left, Plan right, Expression condition, @Nullable Variable mark) {
    List<Variable> outputs =
        concat(
            kind.returnsLeft() ? left.outputs() : List.of(),
            kind.returnsRight() ? right.outputs() : mark == null ? List.of() : List.of(mark));
    return new Join(kind, left, right, List.of(), condition, mark, outputs, List.of());
  }

  /** A join's keys and residual as one condition again. */
  public static Expression conditionOf(Join join) {
    List<Expression> terms = new ArrayList<>();
    for (JoinKey key : join.keys()) {
      terms.add(FailureAnalysis.lenient(key.asComparison()));
    }
    terms.add(join.residual());
    return Logical.and(terms);
  }

  /** Whether the plan gives every column that the expression reads. */
  public static boolean covers(Plan plan, Expression expression) {
    return plan.outputs().containsAll(expression.variables());
  }

  /** The id of the rows that a node defines for its {@code SharedScan}s, if it defines any. */
  public static IntStream sharedIdOf(Plan node) {
    if (node instanceof With with) {
      return IntStream.of(with.id());
    }
    return node instanceof Recursion recursion ? IntStream.of(recursion.id()) : IntStream.empty();
  }

  /** Gives these columns: those with a value are computed, and the others come from the input. */
  public static Plan project(
      Plan input, List<Variable> outputs, Map<Variable, ? extends Expression> values) {
    return values.isEmpty()
        ? input
        : new Project(
            input, outputs, mapList(outputs, each -> Expressions.substitute(each, values)));
  }

  /** The input's columns, and these. */
  public static Plan extend(Plan input, List<Variable> columns, List<? extends Expression> values) {
    return columns.isEmpty()
        ? input
        : new Project(input, concat(input.outputs(), columns), concat(input.outputs(), values));
  }

  public static Plan extend(Plan input, Map<Variable, Expression> values) {
    return extend(input, List.copyOf(values.keySet()), List.copyOf(values.values()));
  }

  /** Adds ROW_NUMBER, RANK or COUNT(*). */
  public static Window number(
      Plan input,
      Variable output,
      ResolvedFunction function,
      List<Variable> partition,
      List<Sort.Key> order) {
    AggregateCall call = AggregateCall.of(output, function, List.of());
    return new Window(
        input, partition, order, List.of(new WindowCall(call, WindowFrame.DEFAULT, false)));
  }
}
