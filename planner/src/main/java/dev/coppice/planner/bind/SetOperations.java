package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.JoinKind;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Union;
import java.util.ArrayList;
import java.util.List;

/** UNION, INTERSECT and EXCEPT. In all of them NULL equals NULL. */
final class SetOperations {
  private final Context context;

  SetOperations(Context context) {
    this.context = context;
  }

  Relation union(List<Relation> given, List<Variable> outputs, boolean all) {
    List<Relation> inputs = given.stream().map(input -> widened(input, outputs, false)).toList();
    Plan rows =
        new Union(
            inputs.stream().map(Relation::plan).toList(),
            inputs.stream().map(Relation::fields).toList(),
            outputs);
    return new Relation(all ? rows : new Aggregate(rows, outputs, List.of()), outputs);
  }

  /**
   * INTERSECT as a semi join, or EXCEPT as an anti join. For ALL, the copies of a row are numbered.
   */
  Relation matching(
      JoinKind kind, Relation left, Relation right, List<Variable> outputs, boolean all) {
    Relation kept = widened(left, outputs, true);
    Relation other = all ? numbered(widened(right, outputs, true)) : widened(right, outputs, false);
    Relation rows =
        all
            ? numbered(kept)
            : new Relation(new Aggregate(kept.plan(), keysOf(kept), List.of()), kept.fields());
    Expression same = Logical.and(Steps.same(rows.fields(), other.fields()));
    return new Relation(Steps.join(kind, rows.plan(), other.plan(), same, null), kept.fields());
  }

  /** Without casts, only the values that the outputs' types would change are converted. */
  private Relation widened(Relation input, List<Variable> outputs, boolean casts) {
    Columns columns = new Columns(input.plan(), context.variables());
    List<Variable> fields = new ArrayList<>();
    for (Variable output : outputs) {
      Expression value = context.typing().meeting(output.type(), input.fields().get(fields.size()));
      boolean fits = !casts || value.type().equals(output.type());
      fields.add(columns.of(fits ? value : new Cast(value, output.type(), null), output.name()));
    }
    return new Relation(columns.plan(), fields);
  }

  private Relation numbered(Relation input) {
    Variable copy = context.counter("ROW_NUMBER");
    return new Relation(
        Steps.number(input.plan(), copy, "ROW_NUMBER", keysOf(input), List.of()),
        Steps.concat(input.fields(), List.of(copy)));
  }

  private static List<Variable> keysOf(Relation input) {
    return input.fields().stream().distinct().toList();
  }
}
