package dev.coppice.planner.decorrelate;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Variables;
import java.util.List;

/**
 * Outer rows that are computed once, for a subquery and for the query around it.
 *
 * @param reader stands in for the original plan, and has its columns
 */
public record SharedRows(BoundRelation definition, SharedScan reader) {
  public static SharedRows of(Plan rows, Variables variables) {
    int id = variables.newSharedId();
    List<Variable> columns = rows.outputs();
    return new SharedRows(
        new BoundRelation(rows, columns).copy(variables), SharedScan.full(id, "OUTER", columns));
  }

  /** Defines the rows for a plan that holds all their readers. */
  public Plan around(Plan body) {
    return new With(reader.id(), reader.name(), definition.plan(), definition.fields(), body);
  }
}
