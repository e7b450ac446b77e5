package dev.coppice.planner.plan.build;

import static dev.coppice.planner.list.ShortLists.mapList;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.core.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Numbers the variables and the shared subqueries of one statement. */
public final class Variables {
  private final Map<Integer, Function<List<Variable>, Plan>> definitions = new HashMap<>();
  private int count;
  private int sharedCount;

  /**
   * A plan whose ids are taken. It is searched on first use, as most plans need no new variable.
   */
  private @Nullable Plan unsearched;

  /** Makes variables that a plan does not have yet. */
  public static Variables after(Plan plan) {
    Variables variables = new Variables();
    variables.unsearched = plan;
    return variables;
  }

  public Variable create(String name, DataType type) {
    if (unsearched != null) {
      Stream<Variable> taken = unsearched.flatten().flatMap(node -> node.outputs().stream());
      count = 1 + taken.mapToInt(Variable::id).max().orElse(0);
      unsearched = null;
    }
    return new Variable(count++, name, type);
  }

  public List<Variable> forColumns(List<Column> columns) {
    return mapList(columns, column -> create(column.name(), column.type()));
  }

  public Variable copyOf(Variable variable) {
    return create(variable.name(), variable.type());
  }

  public List<Variable> copiesOf(List<Variable> variables) {
    return mapList(variables, this::copyOf);
  }

  public int newSharedId() {
    return sharedCount++;
  }

  public int newSharedId(Function<List<Variable>, Plan> definition) {
    definitions.put(sharedCount, definition);
    return newSharedId();
  }

  /** The plan with the definitions of the shared subqueries that it reads in their places. */
  public Plan spelledOut(Plan step) {
    Function<List<Variable>, Plan> definition =
        step instanceof SharedScan scan ? definitions.get(scan.id()) : null;
    return definition != null
        ? definition.apply(step.outputs())
        : step.withInputs(mapList(step.inputs(), this::spelledOut));
  }
}
