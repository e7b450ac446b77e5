package dev.coppice.planner.optimize.join;

import static dev.coppice.planner.list.ShortLists.allMatch;

import dev.coppice.planner.estimate.Estimate;
import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.estimate.Selectivity;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Lenient;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Not;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.aggregate.PushPartialAggregates;
import dev.coppice.planner.optimize.predicate.ExtractJoinKeys;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.analysis.JoinLookup;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Orders each region of inner joins, chooses the build side of every other join, and gives them all
 * their keys.
 */
public final class ReorderJoins {
  /** A left join comes before the inner joins only if they multiply its rows by so much. */
  private static final double FAN_OUT = 2;

  private final Estimator estimator;
  private final ProbeSidePreference.Rules preferences;
  private final ReduceBuildSides reducer;
  private final PushPartialAggregates early;

  public ReorderJoins(
      Snapshot snapshot, PlanOptions options, FunctionLibrary functions, Variables variables) {
    this.estimator = new Estimator(snapshot);
    this.preferences = new ProbeSidePreference.Rules(snapshot, options, estimator, functions);
    this.reducer = new ReduceBuildSides(snapshot, estimator);
    this.early =
        new PushPartialAggregates(
            options.earlyAggregation(), estimator, variables, functions, this::withBuildSideChosen);
  }

  public Plan apply(Plan plan) {
    if (plan instanceof With with) {
      Plan definition = apply(with.definition());
      estimator.noteShared(with, definition);
      return with.withInputs(List.of(definition, apply(with.body())));
    }
    if (isRegion(plan)) {
      return new Region(plan).ordered();
    }
    if (!(plan instanceof Join join)) {
      Plan ordered = Plans.mapInputs(plan, this::apply);
      return ordered instanceof Plan.Grouping grouping ? early.apply(grouping) : ordered;
    }
    return withBuildSideChosen(
        Plans.join(
            join.kind(), apply(join.left()), apply(join.right()), join.residual(), join.mark()));
  }

  private static boolean isRegion(Plan plan) {
    if (plan instanceof Filter filter) {
      return Logical.conjuncts(filter.condition()).stream().allMatch(Recheck.class::isInstance)
          && isRegion(filter.input());
    }
    return plan instanceof Join join && (join.kind() == JoinKind.INNER || isMovableFilter(join));
  }

  /** A semi join whose condition can fail stays behind the joins that guard it. */
  private static boolean isMovableFilter(Join join) {
    return join.kind() == JoinKind.LEFT_SEMI
        && (!FailureAnalysis.canFail(join.residual()) || failingOperandOf(join).isPresent());
  }

  /** The x of {@code x IN (subquery)}, if it alone can fail. It can be rechecked with no join. */
  private static Optional<Expression> failingOperandOf(Join semi) {
    return ExtractJoinKeys.keyOf(semi.residual(), semi.left(), semi.right())
        .filter(key -> FailureAnalysis.canFail(semi.residual()) && !key.nullsMatch())
        .filter(key -> !FailureAnalysis.canFail(key.right()))
        .map(JoinKey::left);
  }

  private Join withBuildSideChosen(Join written) {
    Join join = ExtractJoinKeys.apply(written);
    Optional<JoinKind> mirrored = join.kind().mirrored();
    if (mirrored.isEmpty()) {
      return new DeduplicateMarkInputs(estimator).apply(join);
    } else if (linksOf(join).isEmpty() && !hasLookup(join)) {
      return join;
    }
    Join swapped =
        ExtractJoinKeys.apply(
            Plans.join(
                mirrored.get(),
                /* left= */ join.right(),
                /* right= */ join.left(),
                written.residual(),
                null));
    int byPreference = preferenceOfLeft(join).compareTo(preferenceOfLeft(swapped));
    return byPreference > 0 || (byPreference == 0 && cost(join) <= cost(swapped)) ? join : swapped;
  }

  private static boolean hasLookup(Join join) {
    return JoinLookup.alternatives(join).stream()
        .anyMatch(lookup -> !lookup.keys().isEmpty() || !lookup.bounds().isEmpty());
  }

  /** What can carry the build side's values to a scan. */
  private static List<JoinKey> linksOf(Join join) {
    return join.keys().isEmpty()
        ? ExtractJoinKeys.inequalitiesOf(join).stream().map(Inequality::asKey).toList()
        : join.keys();
  }

  private ProbeSidePreference preferenceOfLeft(Join join) {
    return join.kind().discardsUnmatchedLeft()
        ? preferences.of(linksOf(join), join.left(), join.right(), actsAsDimension(join))
        : ProbeSidePreference.NONE;
  }

  /** {@code a IN (...) AND b IN (...)} is a star too, though no join graph shows it. */
  private boolean actsAsDimension(Join join) {
    return join.kind() == JoinKind.LEFT_SEMI && estimator.isFiltered(join.right());
  }

  private double cost(Join join) {
    Estimate left = estimator.of(join.left());
    Estimate right = estimator.of(join.right());
    double matches = left.rows() * right.rows() * Selectivity.ofKeys(join.keys(), left, right);
    JoinSide built =
        join.kind().discardsUnmatchedRight()
            ? JoinSide.of(join.right(), estimator)
            : new JoinSide(right.rows(), 0);
    return JoinSide.of(join.left(), estimator).costOfProbing(built, matches);
  }

  /**
   * Inner joins, which may run in any order; the semi joins among them, which only filter; and the
   * left joins whose columns none of those read. What can fail is lenient there, and is rechecked
   * after them all.
   */
  private final class Region {
    private final List<Plan> relations = new ArrayList<>();
    private final List<Expression> conjuncts = new ArrayList<>();
    private final List<Join> semiJoins = new ArrayList<>();

    private final List<Join> outerJoins = new ArrayList<>();
    private final List<Expression> rechecks = new ArrayList<>();

    /** The columns that the inner and semi joins read. */
    private final Set<Variable> joinedOn = new HashSet<>();

    Region(Plan top) {
      collect(top);
    }

    private void collect(Plan plan) {
      if (plan instanceof Join join && join.kind() == JoinKind.INNER) {
        joinedOn.addAll(join.residual().variables());
        collect(join.left());
        collect(join.right());
        Logical.conjuncts(join.residual()).forEach(this::add);
      } else if (plan instanceof Join join && canComeLast(join)) {
        collect(join.left());
        outerJoins.add(join);
      } else if (plan instanceof Join join && isMovableFilter(join)) {
        joinedOn.addAll(join.residual().variables());
        collect(join.left());
        semiJoins.add(join.withResidual(FailureAnalysis.lenient(join.residual())));
        failingOperandOf(join).ifPresent(x -> rechecks.add(new Recheck(Not.isNull(x))));
      } else if (plan instanceof Filter filter && isRegion(filter)) {
        collect(filter.input());
        rechecks.addAll(Logical.conjuncts(filter.condition()));
      } else {
        relations.add(apply(plan));
      }
    }

    /** A condition that can fail must not come before the rechecks that guard it. */
    private boolean canComeLast(Join join) {
      return join.kind() == JoinKind.LEFT
          && Collections.disjoint(joinedOn, join.right().outputs())
          && !FailureAnalysis.canFail(join.residual());
    }

    private void add(Expression conjunct) {
      if (FailureAnalysis.canFail(conjunct)) {
        rechecks.add(Recheck.of(conjunct));
      }
      if (!(conjunct instanceof Recheck)) {
        conjuncts.add(FailureAnalysis.lenient(conjunct));
      }
    }

    Plan ordered() {
      List<UnaryOperator<Plan>> afterwards = new ArrayList<>();
      for (Join semi : semiJoins) {
        Plan subquery = apply(semi.right());
        UnaryOperator<Plan> filter =
            input ->
                withBuildSideChosen(
                    Plans.join(JoinKind.LEFT_SEMI, input, subquery, semi.residual(), null));
        relationToFilter(semi.residual(), subquery)
            .ifPresentOrElse(
                at -> relations.set(at, filter.apply(relations.get(at))),
                () -> afterwards.add(filter));
      }
      for (Join outer : outerJoins) {
        Plan optional = apply(outer.right());
        UnaryOperator<Plan> extend =
            input ->
                withBuildSideChosen(
                    Plans.join(JoinKind.LEFT, input, optional, outer.residual(), null));
        // A side that can fail stays behind the joins that guard it.
        relationsFor(outer.residual(), optional)
            .filter(at -> !FailureAnalysis.canFail(optional))
            .filter(at -> FAN_OUT * estimator.of(relations.get(at)).rows() < joinedRows())
            .findFirst()
            .ifPresentOrElse(
                at -> relations.set(at, extend.apply(relations.get(at))),
                () -> afterwards.add(extend));
      }
      JoinGraph graph = new JoinGraph(relations, conjuncts, preferences);
      Plan plan = reducer.apply(graph.toPlan(new JoinEnumerator(graph).cheapest()));
      for (UnaryOperator<Plan> filter : afterwards) {
        plan = filter.apply(plan);
      }
      return rechecked(plan);
    }

    private Plan rechecked(Plan plan) {
      if (rechecks.isEmpty() || !(plan instanceof Join top && top.kind() == JoinKind.INNER)) {
        return Plans.filter(plan, rechecks);
      }
      // A term whose copy got no further than the last join needs no copy.
      List<Expression> terms = new ArrayList<>(Logical.conjuncts(top.residual()));
      for (Expression recheck : Plans.distinct(rechecks)) {
        Expression condition = ((Recheck) recheck).condition();
        terms.add(terms.remove(new Lenient(condition)) ? condition : recheck);
      }
      return top.withResidual(Logical.and(terms));
    }

    /**
     * A subquery filters its one relation early, unless it is larger than that, or than what the
     * joins leave, or has the longest scan for them to restrict: then the joins go first.
     */
    private OptionalInt relationToFilter(Expression condition, Plan subquery) {
      JoinSide side = JoinSide.of(subquery, estimator);
      boolean scansMost =
          side.scanned() > ProbeSidePreference.CHEAP_BUILD
              && allMatch(
                  relations, each -> JoinSide.of(each, estimator).scanned() < side.scanned());
      return relationsFor(condition, subquery)
          .filter(
              at -> {
                double rows = estimator.of(relations.get(at)).rows();
                return !(scansMost && joinedRows() < rows)
                    && (side.rows() <= ProbeSidePreference.CHEAP_BUILD
                        || (side.rows() <= rows && side.rows() <= joinedRows()));
              })
          .findFirst();
    }

    /** The relations that have all that a condition reads beside another input's columns. */
    private IntStream relationsFor(Expression condition, Plan other) {
      Set<Variable> outer = new HashSet<>(condition.variables());
      other.outputs().forEach(outer::remove);
      return IntStream.range(0, relations.size())
          .filter(at -> relations.get(at).outputs().containsAll(outer));
    }

    private double joinedRows() {
      JoinGraph graph = new JoinGraph(relations, conjuncts, preferences);
      return new JoinEnumerator(graph).cheapest().side().rows();
    }
  }
}
