package dev.coppice.planner.bind;

import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.type.DataType;

/** Numbers the variables of one statement. */
final class Variables {
  private int count;

  Variable create(String name, DataType type) {
    return new Variable(count++, name, type);
  }
}
