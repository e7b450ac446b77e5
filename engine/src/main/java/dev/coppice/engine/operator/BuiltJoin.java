package dev.coppice.engine.operator;

import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.join.HashJoin;
import dev.coppice.engine.operator.join.SpilledJoin;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.MaterializedRows;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Join;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join whose build side has been read.
 *
 * @param hashed null if the rows are too many, and must be joined on disk
 * @param memory holds the rows and their tables
 */
record BuiltJoin(
    ComputedJoinKeys texts,
    MaterializedRows rows,
    @Nullable HashJoin hashed,
    MemoryAccount memory) {
  static BuiltJoin of(
      ComputedJoinKeys texts,
      MaterializedRows rows,
      List<Variable> outputs,
      ExpressionCompiler compiler,
      BuildResources resources) {
    Join join = texts.join();
    HashJoin hashed =
        rows.inMemory()
            .filter(all -> !SpilledJoin.isNeededFor(join, all, resources.memory()))
            .map(all -> new HashJoin(join, outputs, rows.layout(), all, compiler, resources))
            .map(HashJoin::withKeySets)
            .orElse(null);
    return new BuiltJoin(texts, rows, hashed, resources.memory());
  }
}
