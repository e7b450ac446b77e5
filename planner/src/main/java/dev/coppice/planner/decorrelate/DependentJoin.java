package dev.coppice.planner.decorrelate;

import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.analysis.PlanTrait;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.PendingProjection;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.typing.BindContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins a plan with a subquery that may read its variables. The result is a plain join. */
public final class DependentJoin {
  /**
   * A subquery without the projections at its top, which can as well be computed after the join.
   *
   * @param values what those projections' columns are, over the plan
   */
  private record Unprojected(Plan plan, Map<Variable, Expression> values) {
    static Unprojected of(Plan node) {
      if (!(node instanceof Project project)) {
        return new Unprojected(node, Map.of());
      }
      Unprojected below = of(project.input());
      Map<Variable, Expression> values = new LinkedHashMap<>(below.values);
      for (int at = 0; at < project.outputs().size(); at++) {
        Expression value = project.expressions().get(at);
        if (!value.equals(project.outputs().get(at))) {
          values.put(project.outputs().get(at), below.inline(value));
        }
      }
      return new Unprojected(below.plan, values);
    }

    Expression inline(Expression expression) {
      return Expressions.substitute(expression, values);
    }
  }

  /** How each outer row meets the subquery's rows for its values. */
  private record Match(JoinKind kind, Expression condition, @Nullable Variable mark) {
    static final Match OPTIONAL = new Match(JoinKind.LEFT, Literal.TRUE, null);

    Plan join(Plan left, List<Variable> values, DomainDecorrelator.Rows right) {
      List<Expression> terms =
          Plans.concat(Expressions.same(values, right.keys()), List.of(condition));
      return Plans.join(kind, left, right.plan(), Logical.and(terms), mark);
    }
  }

  /** Larger outer rows are shared, or each subquery that follows another would double the plan. */
  private static final int MAX_COPIED_NODES = 48;

  private final Plan left;
  private final @Nullable Variable guard;
  private final BindContext context;
  private final Variables variables;
  private final Correlation outer;

  /**
   * The guard is a column that is true in the left rows that reach the subquery; null if all do.
   */
  public DependentJoin(Plan left, @Nullable Variable guard, BindContext context) {
    this.left = left;
    this.guard = guard;
    this.context = context;
    variables = context.variables();
    outer = new Correlation(left);
  }

  public boolean isCorrelated(Plan subquery) {
    return outer.isReadBy(subquery);
  }

  /** A join of any kind that does not pad the left side. */
  public Plan join(JoinKind kind, Plan subquery, Expression condition, @Nullable Variable mark) {
    if (!outer.isReadBy(subquery)) {
      return Plans.join(kind, left, subquery, guarded(condition, subquery), mark);
    }
    Plan unordered = new CorrelatedLimits(outer, context).asWindows(subquery);
    // After an outer join, a projection would also compute values for the rows with no match.
    Unprojected right =
        kind == JoinKind.LEFT ? new Unprojected(unordered, Map.of()) : Unprojected.of(unordered);
    Plan joined = joinUnprojected(kind, right.plan(), right.inline(condition), mark);
    return kind == JoinKind.INNER ? Plans.extend(joined, right.values()) : joined;
  }

  private Plan joinUnprojected(
      JoinKind kind, Plan right, Expression condition, @Nullable Variable mark) {
    Optional<PulledUpPredicates> lifted = PulledUpPredicates.of(right, outer, variables);
    if (lifted.isEmpty()) {
      return throughDomain(right, domain -> domain.rowsOf(right), new Match(kind, condition, mark));
    }
    List<Expression> terms = new ArrayList<>(lifted.get().conditions());
    if (kind == JoinKind.MARK_IN) {
      terms.replaceAll(DependentJoin::neverUnknown);
    }
    terms.add(condition);
    return Plans.join(kind, left, lifted.get().plan(), guarded(Logical.and(terms), right), mark);
  }

  /** With the guard first, an error in the build side is raised only for a row that passes it. */
  private Expression guarded(Expression condition, Plan right) {
    return guard != null && (FailureAnalysis.canFail(right) || FailureAnalysis.canFail(condition))
        ? Logical.and(guard, condition)
        : condition;
  }

  /** Whether a scalar subquery can fail below the projections at its top, or have a second row. */
  public static boolean canFailAsValue(Plan subquery) {
    Plan rows = Unprojected.of(subquery).plan();
    return !(rows instanceof Aggregate total && total.keys().isEmpty())
        || FailureAnalysis.canFail(rows);
  }

  /** A row for which the subquery's WHERE is unknown is not in it, and cannot make IN unknown. */
  private static Expression neverUnknown(Expression term) {
    return term instanceof Comparison equal && equal.operator() == Comparison.Operator.EQUAL
        ? Logical.and(Expressions.same(equal.left(), equal.right()), Not.isNull(equal.left()))
        : Expressions.same(term, Literal.TRUE);
  }

  /** The left rows, each with the values of a subquery's only row, or NULLs if it has none. */
  public PendingProjection onlyRow(BoundRelation subquery) {
    Plan unordered = new CorrelatedLimits(outer, context).asWindows(subquery.plan());
    Unprojected right = Unprojected.of(unordered);
    List<Expression> values = subquery.fields().stream().map(right::inline).toList();
    if (right.plan() instanceof ValueRows one
        && one.rows().size() == 1
        && values.stream()
            .allMatch(value -> Collections.disjoint(one.outputs(), value.variables()))) {
      return new PendingProjection(left, values);
    } else if (right.plan() instanceof Aggregate total && total.keys().isEmpty()) {
      return ofTotal(total, values);
    } else if (outer.isReadBy(unordered) && isFirstRow(right.plan())) {

      return new PendingProjection(
          guard != null && FailureAnalysis.canFail(unordered)
              ? throughDomain(unordered, domain -> domain.rowsOf(unordered), Match.OPTIONAL)
              : join(JoinKind.LEFT, unordered, Literal.TRUE, null),
          List.copyOf(subquery.fields()));
    }
    List<AggregateCall> calls = new ArrayList<>();
    for (Variable column : subquery.fields()) {
      Variable output = variables.copyOf(column);
      calls.add(AggregateCall.of(output, StandardFunction.SINGLE_VALUE, List.of(column)));
    }
    return ofTotal(
        Aggregate.of(unordered, List.of(), calls),
        calls.stream().<Expression>map(AggregateCall::output).toList());
  }

  /** Whether these are the rows that a LIMIT 1 has left. */
  private static boolean isFirstRow(Plan node) {
    return node instanceof Filter filter
        && filter.input() instanceof Window window
        && window.partitionBy().isEmpty()
        && window.calls().get(0).call().function() == AnalyticFunction.ROW_NUMBER
        && filter.condition().equals(Expressions.isFirst(window.calls().get(0).call().output()));
  }

  private PendingProjection ofTotal(Aggregate total, List<Expression> values) {
    if (!outer.isReadBy(total)) {
      return new PendingProjection(
          Plans.join(JoinKind.INNER, left, total, Literal.TRUE, null), values);
    }
    // A second row or an overflow is an error only for a value that some outer row asks about.
    boolean mayFail =
        (FailureAnalysis.failsByItself(total)
                && FailureAnalysis.failsByItself(variables.spelledOut(total)))
            || (guard != null && FailureAnalysis.canFail(total));
    PulledUpPredicates groups =
        PulledUpPredicates.of(total.input(), outer, variables)
            .filter(rows -> !mayFail)
            .flatMap(rows -> rows.groupedBy(total, outer, variables))
            .orElse(null);
    Plan joined =
        groups == null
            ? throughDomain(total, domain -> domain.groupsOf(total), Match.OPTIONAL)
            : Plans.join(
                JoinKind.LEFT, left, groups.plan(), Logical.and(groups.conditions()), null);
    Map<Variable, Expression> results = new HashMap<>();
    total.calls().forEach(call -> results.put(call.output(), DomainDecorrelator.orOfNoRows(call)));
    return new PendingProjection(
        joined, values.stream().map(value -> Expressions.substitute(value, results)).toList());
  }

  private Plan throughDomain(
      Plan subquery, Function<DomainDecorrelator, DomainDecorrelator.Rows> rowsOf, Match match) {
    List<Variable> used = outer.usedIn(subquery);
    Expression reaches = guardValue();
    Plan source = sourceOf(left, Plans.concat(used, List.copyOf(reaches.variables())));
    if (canBeCopied(source)) {
      return match.join(left, used, rowsOf.apply(domainOf(source, reaches, used)));
    }
    SharedRows shared = SharedRows.of(left, variables);
    Plan reader = shared.reader();
    return shared.around(match.join(reader, used, rowsOf.apply(domainOf(reader, reaches, used))));
  }

  /** Whether a second reader of these rows may compute them again. If not, they are shared. */
  public static boolean canBeCopied(Plan rows) {
    return rows.flatten().count() <= MAX_COPIED_NODES
        && rows.flatten().allMatch(DependentJoin::isRepeatable);
  }

  private DomainDecorrelator domainOf(Plan rows, Expression reaches, List<Variable> used) {
    return new DomainDecorrelator(
        new BoundRelation(Plans.filter(rows, List.of(reaches)), used), outer, variables);
  }

  /** Unlike the guard's column, what computes it can often be had below the earlier subqueries. */
  private Expression guardValue() {
    if (guard == null) {
      return Literal.TRUE;
    }
    return left instanceof Project project
        ? project.expressions().get(project.outputs().indexOf(guard))
        : guard;
  }

  /** The lowest node that has the same values in these columns, leaving out earlier subqueries. */
  private static Plan sourceOf(Plan node, List<Variable> columns) {
    return PlanTrait.KEEPS_EVERY_ROW.holdsFor(node)
            && node.inputs().get(0).outputs().containsAll(columns)
        ? sourceOf(node.inputs().get(0), columns)
        : node;
  }

  /** Whether a node gives the very same rows each time that it runs. */
  static boolean isRepeatable(Plan node) {
    List<AggregateCall> calls = node instanceof Plan.Grouping group ? group.calls() : List.of();
    // A sum of doubles depends on the order of its rows, and so do ANY_VALUE and LISTAGG.
    return !PlanTrait.NONDETERMINISTIC.holdsFor(node)
        && calls.stream()
            .allMatch(
                call ->
                    call.function().is(FunctionTrait.IGNORES_ORDER)
                        || (call.function().is(FunctionTrait.ADDITIVE)
                            && call.output().type().isExactNumber()));
  }
}
