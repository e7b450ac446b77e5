package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Selector;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;

/** Evaluates the rest of a join's condition on pairs of rows, for one thread. */
final class PairFilter {
  private final int[] probeColumns;
  private final BuildColumns buildColumns;
  private final Selector selector;

  PairFilter(Expression condition, BatchLayout probe, BuildSide side) {
    BatchLayout build = side.layout();
    List<Variable> fromProbe = condition.variables().stream().filter(probe::contains).toList();
    List<Variable> fromBuild = condition.variables().stream().filter(build::contains).toList();
    probeColumns = probe.positionsOf(fromProbe);
    buildColumns = side.columns(fromBuild);
    BatchLayout pairs = probe.select(fromProbe).plus(build.select(fromBuild));
    selector = side.compiler().selector(condition, pairs);
  }

  /** Keeps the pairs that satisfy the condition, and returns how many they are. */
  int keep(Batch probe, int[] probeRows, int[] buildRows, int count) {
    Batch left = JoinOutput.take(probe.select(probeColumns), probeRows, count);
    Batch pairs = left.plus(buildColumns.take(buildRows, count));
    int[] passing = new int[count];
    int kept = selector.select(pairs, passing);
    for (int at = 0; at < kept; at++) {
      probeRows[at] = probeRows[passing[at]];
      buildRows[at] = buildRows[passing[at]];
    }
    return kept;
  }
}
