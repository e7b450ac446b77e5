package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.type.DataType;
import java.util.List;

/** Numbers the variables and the shared subqueries of one statement. */
final class Variables {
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
}
