package dev.coppice.planner.optimize.aggregate;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.analysis.Magnitudes;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An aggregate over joins, in two steps: partial results for the rows of one input of the joins,
 * and their totals above. The partial groups are by every column of that input that is still read
 * afterwards. The rows of a group would all have met the same rows in the joins, so no key need be
 * unique: a partial result that matches twice counts twice, as its rows would have.
 */
final class SplitAggregate {
  /** With room for fewer of its largest values, a partial sum would too often be given up. */
  private static final double ROOM_IN_SUMS = 1e6;

  private final Plan.Grouping whole;
  private final Map<Variable, Expression> computed;
  private final Plan side;
  private final boolean isPadded;
  private final Variables variables;
  private final Map<Expression, Variable> arguments = new LinkedHashMap<>();
  private final AggregateCalls partials;

  /** The columns that the final aggregate reads, in terms of those of the joins. */
  private final Map<Variable, Expression> joined = new LinkedHashMap<>();

  private final AggregateCalls totals;
  private final Map<Variable, Expression> results = new HashMap<>();

  /**
   * Starts a split, which {@link #splitCalls} must complete.
   *
   * @param computed the columns that a projection between the joins and the aggregate makes
   * @param isPadded whether an outer join may put NULLs in place of the side's rows
   */
  SplitAggregate(
      Plan.Grouping whole,
      Map<Variable, Expression> computed,
      Plan side,
      boolean isPadded,
      Variables variables,
      FunctionLibrary functions) {
    this.whole = whole;
    this.computed = computed;
    this.side = side;
    this.isPadded = isPadded;
    this.variables = variables;
    partials = new AggregateCalls(variables, functions);
    totals = new AggregateCalls(variables, functions);
    whole.keys().forEach(this::keep);
  }

  /** Whether every call can be put together from partial results. */
  boolean splitCalls() {
    for (AggregateCall call : whole.calls()) {
      Optional<Expression> result = split(call);
      if (result.isEmpty() && !call.distinct() && !isExtreme(call)) {
        return false;
      } else if (result.isEmpty()) {
        // It makes no difference to such a call how often a row comes.
        call.variables().forEach(this::keep);
      }
      results.put(call.output(), result.orElseGet(() -> totals.add(call)));
    }
    return true;
  }

  /** What is computed for each row that comes out of the joins. */
  Collection<Expression> valuesAboveJoins() {
    return joined.values();
  }

  /** The side's rows in groups. */
  Plan partialGroups(List<Variable> keys) {
    Plan rows =
        Plans.extend(side, List.copyOf(arguments.values()), List.copyOf(arguments.keySet()));
    Aggregate groups = Aggregate.of(rows, keys, partials.list());
    // A sum may overflow in a group that no join keeps.
    return new Aggregate(rows, keys, groups.calls(), FailureAnalysis.failsByItself(groups));
  }

  /** The aggregate's own result, given the joins with the partial groups in place of the side. */
  Plan finalGroups(Plan joins) {
    return Plans.project(
        whole.with(Project.of(joins, joined), totals.list()), whole.outputs(), results);
  }

  private void keep(Variable column) {
    joined.put(column, computed.getOrDefault(column, column));
  }

  private static boolean isExtreme(AggregateCall call) {
    return call.function() == StandardFunction.MIN || call.function() == StandardFunction.MAX;
  }

  /** It takes only the calls that {@link Aggregate#ungrouped} can stand in for. */
  private Optional<Expression> split(AggregateCall call) {
    List<PartialAggregate> parts =
        PartialAggregate.partsOf(call, column -> computed.getOrDefault(column, column));
    if (parts.isEmpty()
        || call.distinct()
        || call.filter() != null
        || !(call.function().is(FunctionTrait.ADDITIVE) || isExtreme(call))) {
      return Optional.empty();
    }
    List<Variable> combined = new ArrayList<>();
    for (PartialAggregate part : parts) {
      Expression partial = partialOf(part).orElse(null);
      if (partial == null) {
        return Optional.empty();
      }
      Variable column =
          partial instanceof Variable plain
              ? plain
              : variables.create(part.function().sqlName(), partial.type());
      joined.put(column, partial);
      combined.add(totals.add(part.combiner(), List.of(column), null));
    }
    return Optional.of(PartialAggregate.resultOf(call, combined));
  }

  /** What the rows of one partial group bring to the measure, once the group is joined. */
  private Optional<Expression> partialOf(PartialAggregate measure) {
    Expression argument = measure.argument();
    if (measure.equals(PartialAggregate.ROWS)) {
      Variable rows = partials.add(measure.function(), List.of(), null);
      return Optional.of(isPadded ? PartialAggregate.orElse(rows, Literal.bigint(1)) : rows);
    } else if (isPadded && !(argument instanceof Variable)) {
      // COALESCE(x, 1) has a value in the rows that an outer join adds.
      return Optional.empty();
    } else if (!Plans.covers(side, argument)) {
      return argument instanceof Case choice ? partialOfCase(measure, choice) : Optional.empty();
    } else if (FailureAnalysis.canFail(argument) || (measure.isSum() && !hasRoomForSum(argument))) {
      return Optional.empty();
    }
    Variable column =
        argument instanceof Variable plain
            ? plain
            : arguments.computeIfAbsent(
                argument, unused -> variables.create("ARGUMENT", argument.type()));
    return Optional.of(partials.add(measure.function(), List.of(column), null));
  }

  private static boolean hasRoomForSum(Expression argument) {
    return argument.type().isExactNumber()
        && Magnitudes.of(argument) * ROOM_IN_SUMS
            <= Math.pow(10, DataType.MAX_PRECISION - argument.type().scale());
  }

  /**
   * The rows of a partial group all take one branch of {@code CASE WHEN d.month = 1 THEN f.amount
   * END}.
   */
  private Optional<Expression> partialOfCase(PartialAggregate measure, Case choice) {
    List<Expression> operands = new ArrayList<>(choice.operands());
    DataType type = DataType.NULL;
    for (int at = 0; at < operands.size(); at++) {
      boolean isResult = at % 2 == 1 || at == operands.size() - 1;
      if (isResult && !addsNothing(measure, operands.get(at))) {
        Optional<Expression> partial = partialOf(measure.over(operands.get(at)));
        Optional<DataType> common = partial.map(Expression::type).flatMap(type::commonWith);
        // Only exact numbers are sure to keep their order and their sum when the CASE widens them.
        if (common.isEmpty() || !common.get().isExactNumber()) {
          return Optional.empty();
        }
        operands.set(at, partial.orElseThrow());
        type = common.get();
      }
    }
    return type.isExactNumber() && (measure.isCount() || choice.type().isExactNumber())
        ? Optional.of(new Case(choice.branches(), choice.otherwise(), type).withOperands(operands))
        : Optional.empty();
  }

  /** Such a result is the same for one row as for a group of them. */
  private static boolean addsNothing(PartialAggregate measure, Expression result) {
    return result instanceof Literal literal
        && (literal.value() == null
            ? literal.type().kind() == TypeKind.NULL
            : measure.isExactSum() && literal.value().equals(0L));
  }
}
