package dev.coppice.planner.optimize.aggregate;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs equal aggregate calls once, and takes an AVG from the SUM of the same argument. */
public record DeduplicateAggregates(Variables variables, FunctionLibrary functions) {

  public Plan apply(Plan step) {
    Plan plan = Plans.mapInputs(step, this::apply);
    return plan instanceof Plan.Grouping grouped && grouped.calls().size() > 1
        ? deduplicate(grouped)
        : plan;
  }

  private Plan deduplicate(Plan.Grouping grouped) {
    AggregateCalls calls = new AggregateCalls(variables, functions);
    Map<Variable, Expression> results = new HashMap<>();
    for (AggregateCall call : grouped.calls()) {
      Expression result =
          isExactAverage(call) && grouped.calls().stream().anyMatch(other -> isSumFor(call, other))
              ? PartialAggregate.resultOf(
                  call,
                  List.of(
                      calls.add(StandardFunction.SUM, call.arguments(), call.filter()),
                      calls.add(StandardFunction.COUNT, call.arguments(), call.filter())))
              : calls.add(call);
      if (!result.equals(call.output())) {
        results.put(call.output(), result);
      }
    }
    return Plans.project(grouped.with(grouped.input(), calls.list()), grouped.outputs(), results);
  }

  /** Whether the call is an AVG that is exactly its SUM divided by its COUNT. */
  private static boolean isExactAverage(AggregateCall call) {
    return call.function() == StandardFunction.AVG
        && !call.distinct()
        && call.arguments().get(0).type().isExactNumber();
  }

  private static boolean isSumFor(AggregateCall average, AggregateCall call) {
    return call.function() == StandardFunction.SUM
        && !call.distinct()
        && call.arguments().equals(average.arguments())
        && Objects.equals(call.filter(), average.filter());
  }
}
