package dev.coppice.planner.optimize.aggregate;

import static dev.coppice.planner.list.ShortLists.noneMatch;

import dev.coppice.planner.estimate.Estimate;
import dev.coppice.planner.estimate.Estimator;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.predicate.ExtractJoinKeys;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanOptions;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Groups the rows of one input of the joins under an aggregate, where that spares the joins and the
 * aggregate more than it costs. {@link SplitAggregate} says why the answer stays the same.
 */
public record PushPartialAggregates(
    PlanOptions.EarlyAggregation mode,
    Estimator estimator,
    Variables variables,
    FunctionLibrary functions,
    UnaryOperator<Join> chooseBuildSide) {
  /** The saving must outweigh the cost by this much, as both rest on guesses. */
  private static final double MARGIN = 1.2;

  /** A table of up to this many rows or groups stays in the processor's caches. */
  private static final double CACHED = 100_000;

  /** And one of up to this many in the nearest of them. */
  private static final double FEW = 4096;

  // For one row, in about nanoseconds.
  private static final double LOOKUP = 2;
  private static final double HASHING = 8;
  private static final double CACHE_MISS = 12;
  private static final double TEXT_KEY = 8;
  private static final double OPERATION = 1;

  /** Grouping as cheap as this leaves too little to save for joins to be moved. */
  private static final double CHEAP_GROUPING = 10;

  private static final double FAR_FEWER = 4;

  /** Less work than this is not worth another step. */
  private static final double WORTH_PLANNING = 1_000_000;

  private static final double MANY_MATCHES = 10;

  /** An input of the joins, and the joins on the way from it to the aggregate. */
  private record JoinInput(Plan side, List<Join> path, boolean isPadded) {}

  private record Choice(JoinInput input, SplitAggregate split, List<Variable> keys, double gain) {}

  /** For an aggregate whose joins are ordered, and have their keys. */
  public Plan apply(Plan.Grouping whole) {
    Map<Variable, Expression> computed = Map.of();
    Plan joins = whole.input();
    if (joins instanceof Project project) {
      computed = project.assignments();
      joins = project.input();
    }
    if (mode == PlanOptions.EarlyAggregation.OFF
        || whole.keys().isEmpty()
        || !(joins instanceof Join top)
        || computed.entrySet().stream()
            .anyMatch(each -> !each.getKey().type().equals(each.getValue().type()))) {
      return whole;
    }

    double perRow =
        groupingCost(estimator.of(whole.input()), whole.keys()) + OPERATION * whole.calls().size();
    Set<Variable> read = new HashSet<>(whole.keys());
    whole.calls().forEach(call -> read.addAll(call.arguments()));
    for (Expression value : computed.values()) {
      read.addAll(value.variables());
      perRow += OPERATION * (value.flatten().count() - 1);
    }

    List<JoinInput> inputs = new ArrayList<>();
    addInputs(new JoinInput(top, List.of(), false), inputs);
    if (perRow >= CHEAP_GROUPING || isForced()) {
      addInputsBeforeOneJoin(top, inputs);
    }
    Choice best = null;
    for (JoinInput input : inputs) {
      Choice choice = consider(whole, computed, input, read, perRow).orElse(null);
      if (choice != null && (best == null || choice.gain() > best.gain())) {
        best = choice;
      }
    }
    return best != null && (best.gain() > 0 || isForced()) ? build(best) : whole;
  }

  private boolean isForced() {
    return mode == PlanOptions.EarlyAggregation.FORCED;
  }

  private static void addInputs(JoinInput above, List<JoinInput> inputs) {
    if (!(above.side() instanceof Join join)) {
      return;
    }
    JoinKind kind = join.kind();
    List<Join> path = Plans.concat(List.of(join), above.path());
    if (kind.returnsLeft()) {
      inputs.add(new JoinInput(join.left(), path, above.isPadded() || kind.padsLeft()));
      addInputs(inputs.get(inputs.size() - 1), inputs);
    }
    if (kind.returnsRight()) {
      inputs.add(new JoinInput(join.right(), path, above.isPadded() || kind.padsRight()));
      addInputs(inputs.get(inputs.size() - 1), inputs);
    }
  }

  /**
   * Any of the inner joins that one input streams through can come last, if no other needs its
   * columns.
   */
  private static void addInputsBeforeOneJoin(Join top, List<JoinInput> inputs) {
    List<Join> above = new ArrayList<>();
    Set<Variable> read = new HashSet<>();
    for (Plan step = top;
        step instanceof Join join && join.kind() == JoinKind.INNER;
        step = join.left()) {
      if (!above.isEmpty() && Collections.disjoint(read, join.right().outputs())) {
        Plan side = join.left();
        for (Join other : above) {
          side = withLeft(other, side);
        }
        inputs.add(new JoinInput(side, List.of(withLeft(join, side)), false));
      }
      Expression condition = Plans.conditionOf(join);
      if (FailureAnalysis.canFail(condition)) {
        // It must not meet rows that a join below it has removed so far.
        return;
      }
      above.add(0, join);
      read.addAll(condition.variables());
    }
  }

  private static Join withLeft(Join join, Plan left) {
    return ExtractJoinKeys.apply(
        Plans.join(JoinKind.INNER, left, join.right(), Plans.conditionOf(join), null));
  }

  private Optional<Choice> consider(
      Plan.Grouping whole,
      Map<Variable, Expression> computed,
      JoinInput input,
      Set<Variable> read,
      double costInAggregate) {
    Estimate joined = estimator.of(input.path().get(input.path().size() - 1));
    Estimate side = estimator.of(input.side());
    if (joined.rows() < side.rows() && isRestrictedByJoins(input)) {
      side = joined;
    }
    double costAbove = costInAggregate;
    for (Join join : input.path()) {
      // A join that adds no column is finished by the scan.
      if (!Collections.disjoint(read, join.right().outputs())) {
        costAbove += estimator.of(join.right()).rows() > CACHED ? LOOKUP + CACHE_MISS : LOOKUP;
      }
    }

    double workAbove = Math.min(side.rows(), joined.rows()) * costAbove;
    Set<Variable> joinedOn = new HashSet<>();
    input.path().forEach(join -> joinedOn.addAll(Plans.conditionOf(join).variables()));
    joinedOn.retainAll(input.side().outputs());
    boolean isSlight =
        workAbove < WORTH_PLANNING
            && noneMatch(input.path(), join -> multiplies(join, input.side()));
    if (!isForced() && (isSlight || gain(side, joinedOn, workAbove, whole) <= 0)) {
      return Optional.empty();
    }
    SplitAggregate split =
        new SplitAggregate(whole, computed, input.side(), input.isPadded(), variables, functions);
    if (!split.splitCalls()) {
      return Optional.empty();
    }
    Set<Variable> kept = new HashSet<>(joinedOn);
    split.valuesAboveJoins().forEach(value -> kept.addAll(value.variables()));
    List<Variable> keys = input.side().outputs().stream().filter(kept::contains).toList();
    // With no key, no rows would become one. As keys, 0 and -0 are one DOUBLE.
    if (keys.isEmpty() || keys.stream().anyMatch(key -> key.type().kind() == TypeKind.DOUBLE)) {
      return Optional.empty();
    }
    return Optional.of(new Choice(input, split, keys, gain(side, keys, workAbove, whole)));
  }

  /** Where each row finds many others, a small error in an estimate makes much more work. */
  private boolean multiplies(Join join, Plan side) {
    Estimate others = estimator.of(join.right());
    return join.left().equals(side)
        && join.keys().size() == 1
        && others.rows() > MANY_MATCHES * others.distinct(join.keys().get(0).right());
  }

  private static double gain(
      Estimate side, Collection<Variable> keys, double workAbove, Plan.Grouping whole) {
    double saved = workAbove * (1 - side.combinations(keys) / side.rows());
    double cost = side.rows() * (groupingCost(side, keys) + OPERATION * whole.calls().size());
    return saved - MARGIN * cost;
  }

  /** Whether the joins' keys will drop in the scan the rows that the joins would drop. */
  private static boolean isRestrictedByJoins(JoinInput input) {
    Plan below = input.side();
    for (Join join : input.path()) {
      if (!join.left().equals(below)
          || !join.kind().discardsUnmatchedLeft()
          || !join.residual().equals(Literal.TRUE)
          || join.keys().size() != 1
          || !Plans.covers(input.side(), join.keys().get(0).left())
          || !(join.keys().get(0).left() instanceof Variable)) {
        return false;
      }
      below = join;
    }
    return true;
  }

  /** Few combinations of values index an array; more are hashed. */
  private static double groupingCost(Estimate rows, Collection<Variable> keys) {
    double combinations = 1;
    double hashing = HASHING;
    for (Variable key : keys) {
      combinations *= rows.distinct(key);
      hashing += key.type().isText() ? TEXT_KEY : OPERATION;
    }
    return combinations <= CACHED
        ? (combinations <= FEW ? LOOKUP : 3 * LOOKUP) + OPERATION * keys.size()
        : hashing + (rows.combinations(keys) > CACHED ? CACHE_MISS : 0);
  }

  private Plan build(Choice choice) {
    Plan old = choice.input().side();
    Plan plan = choice.split().partialGroups(choice.keys());
    for (Join join : choice.input().path()) {
      boolean onLeft = join.left().equals(old);
      Plan left = onLeft ? plan : join.left();
      Plan right = onLeft ? join.right() : plan;
      Join next = Plans.join(join.kind(), left, right, Plans.conditionOf(join), join.mark());
      // On the probe side, its scan can still be restricted by whatever filters the build side.
      boolean stays =
          onLeft
              && join.kind() == JoinKind.INNER
              && FAR_FEWER * estimator.of(left).rows() > estimator.of(right).rows();
      plan = stays ? ExtractJoinKeys.apply(next) : chooseBuildSide.apply(next);
      old = join;
    }
    return choice.split().finalGroups(plan);
  }
}
