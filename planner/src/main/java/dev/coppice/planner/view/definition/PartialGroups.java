package dev.coppice.planner.view.definition;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.aggregate.AggregateCalls;
import dev.coppice.planner.optimize.aggregate.Measure;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Variables;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Rows in groups, with a column for each key and then for each measure.
 *
 * @param columns in that order
 */
public record PartialGroups(Plan plan, List<Variable> columns) {
  public static PartialGroups of(
      Plan rows,
      List<? extends Expression> keys,
      List<Measure> measures,
      Variables variables,
      FunctionLibrary functions) {
    Map<Expression, Variable> inputs = new LinkedHashMap<>();
    Function<Expression, Variable> column =
        value ->
            inputs.computeIfAbsent(
                value, unused -> variables.create(ColumnLabels.of(value), value.type()));
    List<Variable> columns = new ArrayList<>(keys.stream().map(column).toList());
    List<Variable> groupedBy = Plans.distinct(columns);
    AggregateCalls calls = new AggregateCalls(variables, functions);
    for (Measure measure : measures) {
      List<Variable> arguments =
          measure.equals(Measure.ROWS) ? List.of() : List.of(column.apply(measure.argument()));
      columns.add(calls.add(measure.function(), arguments, null));
    }
    Plan computed = new Project(rows, List.copyOf(inputs.values()), List.copyOf(inputs.keySet()));
    return new PartialGroups(new Aggregate(computed, groupedBy, calls.list()), columns);
  }
}
