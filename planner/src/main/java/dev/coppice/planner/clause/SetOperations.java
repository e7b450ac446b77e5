package dev.coppice.planner.clause;

import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.build.BoundRelation;
import dev.coppice.planner.plan.build.Expressions;
import dev.coppice.planner.plan.build.Plans;
import dev.coppice.planner.plan.build.ProjectionBuilder;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.planner.typing.BindContext;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import java.util.ArrayList;
import java.util.List;

/**
 * UNION, INTERSECT and EXCEPT. In all of them NULL equals NULL. Where a CHAR meets a VARCHAR, rows
 * match without their trailing blanks, but the values that are returned keep them.
 */
public record SetOperations(BindContext context, List<List<DataType>> inputTypes) {

  public BoundRelation union(List<BoundRelation> given, List<Variable> outputs, boolean all) {
    List<BoundRelation> inputs =
        given.stream().map(input -> widened(input, outputs, false)).toList();
    Plan rows = BoundRelation.union(inputs, outputs);
    BoundRelation union = new BoundRelation(rows, outputs);
    return all ? union : distinct(keyed(union), outputs);
  }

  /**
   * INTERSECT as a semi join, or EXCEPT as an anti join. For ALL, the copies of a row are numbered.
   */
  public BoundRelation matching(
      JoinKind kind, BoundRelation left, BoundRelation right, List<Variable> outputs, boolean all) {
    BoundRelation kept = widened(left, outputs, true);
    BoundRelation other = keyed(widened(right, outputs, all));
    BoundRelation rows = keyed(kept);
    if (all) {
      other = numbered(other);
      rows = numbered(rows);
    } else {
      kept = distinct(rows, kept.fields());
      rows = new BoundRelation(kept.plan(), rows.fields());
    }
    Expression same = Logical.and(Expressions.same(rows.fields(), other.fields()));
    return new BoundRelation(
        Plans.join(kind, rows.plan(), other.plan(), same, null), kept.fields());
  }

  /** The same rows, with the values by which they match as their fields. */
  private BoundRelation keyed(BoundRelation input) {
    ProjectionBuilder columns = new ProjectionBuilder(input.plan(), context.variables());
    List<Variable> keys = new ArrayList<>();
    for (Variable field : input.fields()) {
      boolean meetsChar =
          inputTypes.stream().anyMatch(types -> types.get(keys.size()).kind() == TypeKind.CHAR);
      keys.add(
          meetsChar
              ? columns.of(context.typing().coerce(DataType.character(0), field), field.name())
              : field);
    }
    return new BoundRelation(columns.plan(), keys);
  }

  /** One row for each key. Of texts that differ only in trailing blanks, the shortest is kept. */
  private BoundRelation distinct(BoundRelation keyed, List<Variable> values) {
    List<AggregateCall> calls = new ArrayList<>();
    List<Variable> fields = new ArrayList<>();
    for (Variable value : values) {
      if (keyed.fields().contains(value)) {
        fields.add(value);
      } else {
        Variable least = context.variables().create(value.name(), value.type());
        calls.add(AggregateCall.of(least, StandardFunction.MIN, List.of(value)));
        fields.add(least);
      }
    }
    return new BoundRelation(Aggregate.of(keyed.plan(), keysOf(keyed), calls), fields);
  }

  /** Without casts, only the values that the outputs' types would change are converted. */
  private BoundRelation widened(BoundRelation input, List<Variable> outputs, boolean casts) {
    ProjectionBuilder columns = new ProjectionBuilder(input.plan(), context.variables());
    List<Variable> fields = new ArrayList<>();
    for (Variable output : outputs) {
      Expression value = context.typing().coerce(output.type(), input.fields().get(fields.size()));
      boolean fits = !casts || value.type().equals(output.type());
      fields.add(columns.of(fits ? value : new Cast(value, output.type(), null), output.name()));
    }
    return new BoundRelation(columns.plan(), fields);
  }

  private BoundRelation numbered(BoundRelation input) {
    Variable copy = context.counter(AnalyticFunction.ROW_NUMBER.sqlName());
    return new BoundRelation(
        Plans.number(input.plan(), copy, AnalyticFunction.ROW_NUMBER, keysOf(input), List.of()),
        Plans.concat(input.fields(), List.of(copy)));
  }

  private static List<Variable> keysOf(BoundRelation input) {
    return input.fields().stream().distinct().toList();
  }
}
