package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Selector;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates the rest of a join's condition on pairs of rows, for one thread. */
final class PairFilter {
  private final int[] probeColumns;
  private final Batch buildColumns;
  private final Selector selector;
  private final Evaluator evaluator;

  PairFilter(
      Expression condition,
      BatchLayout probe,
      BatchLayout build,
      Batch buildRows,
      ExpressionCompiler compiler) {
    List<Variable> fromProbe = condition.variables().stream().filter(probe::contains).toList();
    List<Variable> fromBuild = condition.variables().stream().filter(build::contains).toList();
    probeColumns = probe.positionsOf(fromProbe);
    buildColumns = buildRows.select(build.positionsOf(fromBuild));
    BatchLayout pairs = probe.select(fromProbe).plus(build.select(fromBuild));
    selector = compiler.selector(condition, pairs);
    evaluator = compiler.compile(condition, pairs);
  }

  /**
   * Keeps the pairs that satisfy the condition, and returns how many they are.
   *
   * @param unknown if given, is set at the probe rows of pairs for which the condition is unknown
   */
  int keep(Batch probe, int[] probeRows, int[] buildRows, int count, boolean @Nullable [] unknown) {
    Batch left = probe.select(probeColumns).take(probeRows, count);
    Batch pairs = left.plus(buildColumns.take(buildRows, count).columns());
    if (unknown != null) {
      Vector truth = evaluator.evaluate(pairs);
      for (int pair = 0; truth.nulls() != null && pair < count; pair++) {
        unknown[probeRows[pair]] |= truth.isNull(pair);
      }
    }
    int[] passing = new int[count];
    int kept = selector.select(pairs, passing);
    for (int at = 0; at < kept; at++) {
      probeRows[at] = probeRows[passing[at]];
      buildRows[at] = buildRows[passing[at]];
    }
    return kept;
  }
}
