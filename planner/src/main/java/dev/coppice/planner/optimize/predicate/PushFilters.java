package dev.coppice.planner.optimize.predicate;

import static dev.coppice.planner.list.ShortLists.anyMatch;
import static dev.coppice.planner.list.ShortLists.mapList;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.coppice.planner.expression.Comparison;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanVisitor;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.prune.ColumnConditions;
import dev.coppice.planner.prune.RuntimeFilterRoute;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Moves each conjunct as far down as it means the same. Conjuncts that end up together keep their
 * order, those from lower in the query first, so that one still guards the next.
 *
 * <p>One that can fail passes neither an earlier conjunct nor a step that drops rows. There it
 * stays as a {@link Recheck}, and a {@link Lenient} copy goes on.
 */
public record PushFilters(FoldConstants folder) {
  /** Nested subqueries could otherwise double a condition at each level. */
  private static final int LARGEST_INLINED = 64;

  public Plan apply(Plan root) {
    return push(root, List.of());
  }

  /** The plan's rows that satisfy all the conjuncts. */
  public Plan push(Plan plan, List<Expression> conjuncts) {
    return plan.accept(new Pushdown(conjuncts));
  }

  /** Takes some conjuncts into one node, or leaves them above it. */
  private final class Pushdown implements PlanVisitor.LeavesAlike<Plan> {
    private final List<Expression> conjuncts;

    Pushdown(List<Expression> conjuncts) {
      this.conjuncts = conjuncts;
    }

    @Override
    public Plan visitLeaf(Plan.Leaf leaf) {
      return Plans.filter(leaf, conjuncts);
    }

    @Override
    public Plan visitFilter(Filter filter) {
      return push(filter.input(), Plans.concat(Logical.conjuncts(filter.condition()), conjuncts));
    }

    @Override
    public Plan visitProject(Project project) {
      return through(
          project, each -> canRestate(each, project.assignments()), input -> project.assignments());
    }

    @Override
    public Plan visitJoin(Join join) {
      return intoJoin(join, conjuncts);
    }

    /** {@code SELECT COUNT(*) FROM t HAVING 1 = 0} has no row, but a count of no rows has one. */
    @Override
    public Plan visitAggregate(Aggregate aggregate) {
      List<Variable> keys = aggregate.keys();
      return through(aggregate, each -> !keys.isEmpty() && keys.containsAll(each.variables()));
    }

    @Override
    public Plan visitGroupingSets(GroupingSets grouping) {
      Map<Variable, Variable> keys = grouping.keysInEverySet();
      boolean hasTotal = grouping.sets().contains(List.of());
      return through(
          grouping,
          each -> !hasTotal && keys.keySet().containsAll(each.variables()),
          input -> keys);
    }

    /** Whole partitions may go, but a row's rank depends on the others in its own. */
    @Override
    public Plan visitWindow(Window window) {
      return through(window, each -> window.partitionBy().containsAll(each.variables()));
    }

    @Override
    public Plan visitSort(Sort sort) {
      return through(sort, each -> true);
    }

    /** A filter under a limit would let later rows in. */
    @Override
    public Plan visitLimit(Limit limit) {
      return through(limit, each -> false);
    }

    @Override
    public Plan visitGenerate(Generate generate) {
      boolean isRandom = generate.source() == Generate.Source.RANDOM;
      return through(generate, each -> isRandom && Plans.covers(generate.input(), each));
    }

    @Override
    public Plan visitUnion(Union whole) {
      List<Integer> kept =
          IntStream.range(0, whole.inputs().size())
              .filter(at -> !rulesOut(whole.assignmentsFrom(at), whole.inputs().get(at)))
              .boxed()
              .toList();
      Union union =
          kept.isEmpty()
              ? whole
              : new Union(
                  mapList(kept, whole.inputs()::get),
                  mapList(kept, whole.columns()::get),
                  whole.outputs());
      return through(
          union,
          each ->
              IntStream.range(0, union.inputs().size())
                  .allMatch(input -> canRestate(each, union.assignmentsFrom(input))),
          union::assignmentsFrom);
    }

    /** Whether a conjunct is false of a constant by which a branch of a union marks its rows. */
    private boolean rulesOut(Map<Variable, Expression> columns, Plan branch) {
      return branch instanceof Project project
          && anyMatch(
              conjuncts,
              each ->
                  canRestate(each, columns)
                      && isFalse(Expressions.substitute(each, columns), project));
    }

    private boolean isFalse(Expression conjunct, Project project) {
      Map<Variable, Expression> columns = project.assignments();
      return canRestate(conjunct, columns)
          && restated(List.of(conjunct), columns).contains(Literal.FALSE);
    }

    @Override
    public Plan visitWith(With with) {
      return with.withInputs(List.of(apply(with.definition()), push(with.body(), conjuncts)));
    }

    /** A filter in a recursion would end it early. */
    @Override
    public Plan visitRecursion(Recursion recursion) {
      return through(recursion, each -> false);
    }

    private Plan through(Plan node, Predicate<Expression> passes) {
      return through(node, passes, input -> Map.of());
    }

    /** {@code sources}: what the outputs that the node names anew are, in terms of each input. */
    private Plan through(
        Plan node,
        Predicate<Expression> passes,
        IntFunction<Map<Variable, ? extends Expression>> sources) {
      List<Expression> below = new ArrayList<>();
      List<Expression> above = new ArrayList<>();
      for (Expression conjunct : conjuncts) {
        if (passes.test(conjunct)) {
          below.addAll(lowered(conjunct, above, /* keepsEveryRow= */ true));
        } else {
          above.add(conjunct);
        }
      }
      List<Plan> inputs = new ArrayList<>();
      for (Plan input : node.inputs()) {
        inputs.add(
            push(input, below.isEmpty() ? below : restated(below, sources.apply(inputs.size()))));
      }
      return Plans.filter(node.withInputs(inputs), above);
    }
  }

  /**
   * What goes below a step for a conjunct that may pass it.
   *
   * @param staying the earlier conjuncts that stay above, to which it adds what must
   */
  private static List<Expression> lowered(
      Expression conjunct, List<Expression> staying, boolean keepsEveryRow) {
    if ((keepsEveryRow && staying.isEmpty()) || !FailureAnalysis.canFail(conjunct)) {
      return List.of(conjunct);
    }
    staying.add(Recheck.of(conjunct));
    return conjunct instanceof Recheck ? List.of() : List.of(new Lenient(conjunct));
  }

  private static boolean canRestate(Expression conjunct, Map<Variable, Expression> sources) {
    // A comparison is blind to an exact widening, but CAST(n AS TEXT) and n * n are not.
    boolean onlyCompares = ColumnConditions.columnOf(Lenient.conditionOf(conjunct)).isPresent();
    for (Variable column : conjunct.variables()) {
      Expression source = requireNonNull(sources.get(column));
      boolean same =
          source.type().equals(column.type())
              || (onlyCompares && RuntimeFilterRoute.comparesExactly(source.type(), column.type()));
      if (!same || (!(source instanceof Variable) && isLarge(conjunct, source))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isLarge(Expression conjunct, Expression source) {
    return !source.isConstant()
        && conjunct.flatten().filter(Variable.class::isInstance).count() * source.flatten().count()
            > LARGEST_INLINED;
  }

  private List<Expression> restated(
      List<Expression> conjuncts, Map<Variable, ? extends Expression> sources) {
    return Logical.conjuncts(folder.fold(Expressions.substitute(Logical.and(conjuncts), sources)));
  }

  private Plan intoJoin(Join join, List<Expression> conjuncts) {
    Optional<Plan> decided =
        withMarkDecided(join, conjuncts).or(() -> withoutMatches(join, conjuncts));
    if (decided.isPresent()) {
      return push(decided.get(), conjuncts);
    }
    JoinKind kind = join.kind();
    boolean inner = kind == JoinKind.INNER;
    List<Expression> matching = Logical.conjuncts(join.residual());
    Sides sides = new Sides(join, new ArrayList<>(), new ArrayList<>());
    // f LEFT JOIN d ON f.v > 0 still returns the rows of f where v is 0.
    List<Expression> residual =
        sides.take(
            inner ? Plans.concat(matching, conjuncts) : matching,
            kind.discardsUnmatchedLeft(),
            kind.discardsUnmatchedRight(),
            /* keepsEveryRow= */ false);
    // f LEFT JOIN d ... WHERE d.tag IS NULL must see the NULLs that the join adds.

    List<Expression> above =
        sides.take(
            inner ? List.of() : conjuncts,
            kind.returnsLeft() && !kind.padsLeft(),
            !kind.returnsLeft() || kind == JoinKind.RIGHT,
            /* keepsEveryRow= */ kind == JoinKind.LEFT
                || kind == JoinKind.RIGHT
                || join.mark() != null);
    Plan pushed =
        Plans.join(
            kind,
            push(join.left(), sides.left),
            push(join.right(), sides.right),
            Logical.and(Plans.distinct(new RevealJoinKeys(join, folder).apply(residual))),
            join.mark());
    return Plans.filter(pushed, above);
  }

  /** A mark join whose mark must be true is a semi join, which can prune. */
  private static Optional<Plan> withMarkDecided(Join join, List<Expression> conjuncts) {
    Variable mark = join.mark();
    if (mark == null) {
      return Optional.empty();
    }
    boolean matches = conjuncts.contains(mark);
    // NOT IN is no anti join: one NULL in the subquery makes every miss unknown.
    if (!matches && !(join.kind() == JoinKind.MARK_EXISTS && conjuncts.contains(new Not(mark)))) {
      return Optional.empty();
    }
    JoinKind kind = matches ? JoinKind.LEFT_SEMI : JoinKind.LEFT_ANTI;
    Expression condition =
        Logical.and(
            Logical.conjuncts(join.residual()).stream().map(PushFilters::withoutIsTrue).toList());
    Plan decided = Plans.join(kind, join.left(), join.right(), condition, null);
    return Optional.of(Plans.project(decided, join.outputs(), Map.of(mark, Literal.of(matches))));
  }

  /** {@code f LEFT JOIN d ON f.k = d.k WHERE d.k IS NULL} is an anti join, which makes no pairs. */
  private static Optional<Plan> withoutMatches(Join join, List<Expression> conjuncts) {
    if (join.kind() != JoinKind.LEFT) {
      return Optional.empty();
    }
    List<Variable> padded = join.right().outputs();
    if (SimplifyOuterJoins.requiredBy(join.residual()).stream()
        .noneMatch(column -> padded.contains(column) && conjuncts.contains(new IsNull(column)))) {
      return Optional.empty();
    }
    Plan unmatched =
        Plans.join(JoinKind.LEFT_ANTI, join.left(), join.right(), join.residual(), null);
    Map<Variable, Literal> nulls = Maps.toMap(padded, column -> new Literal(null, column.type()));
    return Optional.of(Plans.project(unmatched, join.outputs(), nulls));
  }

  /** Where unknown is as good as false, IS TRUE would only hide a term from the other passes. */
  private static Expression withoutIsTrue(Expression term) {
    return term instanceof Comparison test
            && test.operator() == Comparison.Operator.NOT_DISTINCT
            && test.right().equals(Literal.TRUE)
        ? test.left()
        : term;
  }

  /** The conjuncts that are bound for each input of a join. */
  private record Sides(Join join, List<Expression> left, List<Expression> right) {
    /** Gives each conjunct to the open sides that have its columns, and returns the rest. */
    List<Expression> take(
        List<Expression> conjuncts,
        boolean leftIsOpen,
        boolean rightIsOpen,
        boolean keepsEveryRow) {
      List<Expression> rest = new ArrayList<>();
      for (Expression conjunct : conjuncts) {
        boolean toLeft = leftIsOpen && Plans.covers(join.left(), conjunct);
        boolean toRight = rightIsOpen && Plans.covers(join.right(), conjunct);
        if (!toLeft && !toRight) {
          rest.add(conjunct);
          continue;
        }
        List<Expression> below = lowered(conjunct, rest, keepsEveryRow);
        left.addAll(toLeft ? below : List.of());
        right.addAll(toRight ? below : List.of());
      }
      return rest;
    }
  }
}
