package dev.coppice.planner.plan.build;

import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Plan;
import dev.coppice.storage.core.type.DataType;

/** Makes variables that a plan does not have yet. */
public final class NewVariables {
  private final Plan root;

  /** Found on first use, as most plans need no new variable. */
  private int lastId = -1;

  public NewVariables(Plan root) {
    this.root = root;
  }

  public Variable create(String name, DataType type) {
    if (lastId < 0) {
      lastId =
          root.flatten()
              .flatMap(step -> step.outputs().stream())
              .mapToInt(Variable::id)
              .max()
              .orElse(0);
    }
    return new Variable(++lastId, name, type);
  }
}
