package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.tree.Source;
import dev.coppice.storage.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the variables and the shared subqueries of one statement. */
final class Variables {
  private final Map<Integer, Source> definitions = new HashMap<>();
  private int count;
  private int sharedCount;

  Variable create(String name, DataType type) {
    return new Variable(count++, name, type);
  }

  Variable copyOf(Variable variable) {
    return create(variable.name(), variable.type());
  }

  List<Variable> copiesOf(List<Variable> variables) {
    return variables.stream().map(this::copyOf).toList();
  }

  int newSharedId() {
    return sharedCount++;
  }

  int newSharedId(Source definition) {
    definitions.put(sharedCount, definition);
    return newSharedId();
  }

  /** The plan with the definitions of the shared subqueries that it reads in their places. */
  Plan spelledOut(Plan step) {
    Source definition = step instanceof SharedScan scan ? definitions.get(scan.id()) : null;
    return definition != null
        ? definition.readInto(step.outputs())
        : step.withInputs(step.inputs().stream().map(this::spelledOut).toList());
  }
}
