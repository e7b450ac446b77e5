package dev.coppice.planner.view.rewrite;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.optimize.aggregate.AggregateCalls;
import dev.coppice.planner.optimize.aggregate.PartialAggregate;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.Renaming;
import dev.coppice.planner.plan.build.Variables;
import dev.coppice.planner.view.definition.ColumnLabels;
import dev.coppice.storage.catalog.Snapshot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** What is needed to build the plans that read or maintain views, for one statement. */
public record RewriteContext(Snapshot snapshot, FunctionLibrary functions, Variables variables) {
  /** Grouped rows, with a field for each key and then for each measure. */
  public BoundRelation group(
      Plan rows, List<? extends Expression> keys, List<PartialAggregate> measures) {
    Map<Expression, Variable> inputs = new LinkedHashMap<>();
    Function<Expression, Variable> column =
        value -> inputs.computeIfAbsent(value, this::variableFor);
    List<Variable> columns = new ArrayList<>(keys.stream().map(column).toList());
    List<Variable> groupedBy = Plans.distinct(columns);
    AggregateCalls calls = newCalls();
    for (PartialAggregate measure : measures) {
      List<Variable> arguments =
          measure.equals(PartialAggregate.ROWS)
              ? List.of()
              : List.of(column.apply(measure.argument()));
      columns.add(calls.add(measure.function(), arguments, null));
    }
    Plan computed = new Project(rows, List.copyOf(inputs.values()), List.copyOf(inputs.keySet()));
    return new BoundRelation(Aggregate.of(computed, groupedBy, calls.list()), columns);
  }

  public AggregateCalls newCalls() {
    return new AggregateCalls(variables, functions);
  }

  Variable variableFor(Expression value) {
    return variables.create(ColumnLabels.of(value), value.type());
  }

  /** Gives each variable that it meets a new one. */
  public Renaming newCopy() {
    Map<Variable, Variable> copies = new HashMap<>();
    return new Renaming(column -> copies.computeIfAbsent(column, variables::copyOf));
  }
}
