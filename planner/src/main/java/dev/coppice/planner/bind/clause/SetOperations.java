package dev.coppice.planner.bind.clause;

import dev.coppice.planner.bind.scope.BindContext;
import dev.coppice.planner.bind.scope.BoundRelation;
import dev.coppice.planner.decorrelate.ProjectionBuilder;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.JoinKind;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.build.Steps;
import java.util.ArrayList;
import java.util.List;

/** UNION, INTERSECT and EXCEPT. In all of them NULL equals NULL. */
public final class SetOperations {
  private final BindContext context;

  public SetOperations(BindContext context) {
    this.context = context;
  }

  public BoundRelation union(List<BoundRelation> given, List<Variable> outputs, boolean all) {
    List<BoundRelation> inputs =
        given.stream().map(input -> widened(input, outputs, false)).toList();
    Plan rows =
        new Union(
            inputs.stream().map(BoundRelation::plan).toList(),
            inputs.stream().map(BoundRelation::fields).toList(),
            outputs);
    return new BoundRelation(all ? rows : new Aggregate(rows, outputs, List.of()), outputs);
  }

  /**
   * INTERSECT as a semi join, or EXCEPT as an anti join. For ALL, the copies of a row are numbered.
   */
  public BoundRelation matching(
      JoinKind kind, BoundRelation left, BoundRelation right, List<Variable> outputs, boolean all) {
    BoundRelation kept = widened(left, outputs, true);
    BoundRelation other =
        all ? numbered(widened(right, outputs, true)) : widened(right, outputs, false);
    BoundRelation rows =
        all
            ? numbered(kept)
            : new BoundRelation(new Aggregate(kept.plan(), keysOf(kept), List.of()), kept.fields());
    Expression same = Logical.and(Steps.same(rows.fields(), other.fields()));
    return new BoundRelation(
        Steps.join(kind, rows.plan(), other.plan(), same, null), kept.fields());
  }

  /** Without casts, only the values that the outputs' types would change are converted. */
  private BoundRelation widened(BoundRelation input, List<Variable> outputs, boolean casts) {
    ProjectionBuilder columns = new ProjectionBuilder(input.plan(), context.variables());
    List<Variable> fields = new ArrayList<>();
    for (Variable output : outputs) {
      Expression value = context.typing().meeting(output.type(), input.fields().get(fields.size()));
      boolean fits = !casts || value.type().equals(output.type());
      fields.add(columns.of(fits ? value : new Cast(value, output.type(), null), output.name()));
    }
    return new BoundRelation(columns.plan(), fields);
  }

  private BoundRelation numbered(BoundRelation input) {
    Variable copy = context.counter("ROW_NUMBER");
    return new BoundRelation(
        Steps.number(input.plan(), copy, "ROW_NUMBER", keysOf(input), List.of()),
        Steps.concat(input.fields(), List.of(copy)));
  }

  private static List<Variable> keysOf(BoundRelation input) {
    return input.fields().stream().distinct().toList();
  }
}
