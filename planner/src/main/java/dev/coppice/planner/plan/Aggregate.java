package dev.coppice.planner.plan;

import dev.coppice.planner.expression.Case;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.IsNull;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.core.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups rows. With no keys it returns exactly one row; with no calls it is DISTINCT.
 *
 * @param isTentative whether it only saves work, and may overflow. If it does, the run goes on with
 *     {@link #ungrouped}.
 */
public record Aggregate(
    Plan input, List<Variable> keys, List<AggregateCall> calls, boolean isTentative)
    implements Plan.Grouping {

  public static Aggregate of(Plan input, List<Variable> keys, List<AggregateCall> calls) {
    return new Aggregate(input, keys, calls, false);
  }

  /** The same calls over other rows, grouped by other keys. */
  public Aggregate withKeys(Plan input, List<Variable> keys) {
    return new Aggregate(input, keys, calls, isTentative);
  }

  /** Whether its one row has nothing but the MIN or the MAX of columns, over all rows. */
  public boolean findsOnlyExtremes() {
    return keys.isEmpty() && !calls.isEmpty() && calls.stream().allMatch(AggregateCall::isExtreme);
  }

  /** Each row as a group of its own, for plain calls of COUNT, SUM, MIN and MAX. */
  public Project ungrouped() {
    List<Expression> values = new ArrayList<>(keys);
    for (AggregateCall call : calls) {
      DataType type = call.output().type();
      if (call.function() != StandardFunction.COUNT) {
        values.add(new Cast(call.arguments().get(0), type, null));
      } else {
        Expression isNull =
            call.arguments().isEmpty() ? Literal.FALSE : new IsNull(call.arguments().get(0));
        values.add(Case.of(isNull, new Literal(0L, type), new Literal(1L, type), type));
      }
    }
    return new Project(input, outputs(), values);
  }

  @Override
  public List<Variable> outputs() {
    List<Variable> outputs = new ArrayList<>(keys);
    for (AggregateCall call : calls) {
      outputs.add(call.output());
    }
    return List.copyOf(outputs);
  }

  @Override
  public Aggregate with(Plan input, List<AggregateCall> calls) {
    return new Aggregate(input, keys, calls, isTentative);
  }

  @Override
  public <R extends @Nullable Object> R accept(PlanVisitor<R> visitor) {
    return visitor.visitAggregate(this);
  }
}
