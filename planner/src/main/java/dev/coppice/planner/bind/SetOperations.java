package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.JoinKind;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Union;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** UNION, INTERSECT and EXCEPT. In all of them NULL equals NULL. */
final class SetOperations {
  private final Context context;

  SetOperations(Context context) {
    this.context = context;
  }

  Relation union(List<Relation> given, List<Variable> outputs, boolean all) {
    List<Relation> inputs = given.stream().map(input -> unpadded(input, outputs)).toList();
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
    Relation kept = widened(left, outputs, type -> true);
    Relation other =
        all ? numbered(widened(right, outputs, type -> true)) : unpadded(right, outputs);
    Relation rows =
        all
            ? numbered(kept)
            : new Relation(new Aggregate(kept.plan(), keysOf(kept), List.of()), kept.fields());
    Expression same = Logical.and(Steps.same(rows.fields(), other.fields()));
    return new Relation(Steps.join(kind, rows.plan(), other.plan(), same, null), kept.fields());
  }

  /** Of all widenings, only that to CHAR changes a value, and so the optimizer must see it. */
  private Relation unpadded(Relation input, List<Variable> outputs) {
    return widened(input, outputs, type -> type.kind() == Kind.CHAR);
  }

  private Relation widened(Relation input, List<Variable> outputs, Predicate<DataType> which) {
    Columns columns = new Columns(input.plan(), context.variables());
    List<Variable> fields = new ArrayList<>();
    for (Variable output : outputs) {
      Variable field = input.fields().get(fields.size());
      boolean fits = field.type().equals(output.type()) || !which.test(output.type());
      fields.add(fits ? field : columns.of(new Cast(field, output.type(), null), output.name()));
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
