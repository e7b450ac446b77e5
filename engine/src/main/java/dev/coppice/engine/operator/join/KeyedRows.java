package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Build rows in a hash table, with the means to look probe rows up in it. */
final class KeyedRows {
  private final List<JoinKey> keys;
  private final List<DataType> types = new ArrayList<>();
  private final JoinTable table;
  private final BatchLayout probe;
  private final ExpressionCompiler compiler;

  /**
   * Builds the table.
   *
   * @param values the right side of each key
   */
  KeyedRows(
      List<JoinKey> keys,
      Batch values,
      BatchLayout probe,
      ExpressionCompiler compiler,
      MemoryAccount memory) {
    this.keys = keys;
    this.probe = probe;
    this.compiler = compiler;
    List<Vector> widened = new ArrayList<>();
    for (JoinKey key : keys) {
      Vector column = values.column(widened.size());
      DataType type = SideKeys.typeOf(key, column.type(), probe, compiler);
      types.add(type);
      widened.add(KeyWidening.widen(column, type));
    }
    table = new JoinTable(new Batch(widened, values.size()), memory);
  }

  JoinTable table() {
    return table;
  }

  ProbeKeys lookup() {
    return new ProbeKeys(keys, types, probe, table, compiler);
  }
}
