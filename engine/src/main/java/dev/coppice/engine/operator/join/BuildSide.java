package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Selector;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The rows of a join's build side, and the values that have been computed for all of them. */
final class BuildSide {
  private final BatchLayout layout;
  private final Batch rows;
  private final ExpressionCompiler compiler;
  private final MemoryAccount memory;
  private final Map<Expression, Vector> values = new ConcurrentHashMap<>();

  private final Map<List<Variable>, BuildColumns> columns = new ConcurrentHashMap<>();

  BuildSide(BatchLayout layout, Batch rows, ExpressionCompiler compiler, MemoryAccount memory) {
    this.memory = memory;
    this.layout = layout;
    this.rows = rows;
    this.compiler = compiler;
  }

  BatchLayout layout() {
    return layout;
  }

  Batch rows() {
    return rows;
  }

  ExpressionCompiler compiler() {
    return compiler;
  }

  /** The same rows, with more columns. */
  BuildSide plus(List<Variable> more, List<Vector> vectors) {
    Batch added = new Batch(vectors, rows.size());
    memory.reserveFor("the build side of a join").resizeAsFarAsFree(added.bytes());
    return new BuildSide(
        layout.plus(new BatchLayout(more, added.types())), rows.plus(vectors), compiler, memory);
  }

  BuildColumns columns(List<Variable> wanted) {
    return columns.computeIfAbsent(
        wanted, unused -> new BuildColumns(rows.select(layout.positionsOf(wanted)), memory));
  }

  Vector valuesOf(Expression value) {
    return values.computeIfAbsent(value, unused -> compiler.evaluate(value, layout, rows));
  }

  /** The rows for which a condition is not true; null if there can be none. */
  boolean @Nullable [] rejectedBy(Expression condition, BuildResources resources) {
    if (condition.equals(Literal.TRUE)) {
      return null;
    }
    List<Variable> read = List.copyOf(condition.variables());
    Batch tested = rows.select(layout.positionsOf(read));
    boolean[] rejected = new boolean[rows.size()];
    resources.inRanges(
        rows.size(),
        (from, to) -> {
          Selector selector = compiler.selector(condition, layout.select(read));
          for (int first = from; first < to; first += Batch.TARGET_SIZE) {
            Batch some = tested.slice(first, Math.min(Batch.TARGET_SIZE, to - first));
            System.arraycopy(rejectedBy(selector, some), 0, rejected, first, some.size());
          }
        });
    return rejected;
  }

  /** The rows of a batch that a selector does not pick. */
  static boolean[] rejectedBy(Selector selector, Batch batch) {
    int[] picked = new int[batch.size()];
    int count = selector.select(batch, picked);
    boolean[] rejected = new boolean[batch.size()];
    Arrays.fill(rejected, true);
    for (int at = 0; at < count; at++) {
      rejected[picked[at]] = false;
    }
    return rejected;
  }
}
