package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assembles a join's output rows from the numbers of probe and build rows. */
final class JoinOutput {
  private final BatchLayout layout;
  private final BatchLayout probeLayout;
  private final BatchLayout buildLayout;
  private final int[] probeColumns;
  private final Batch buildColumns;

  /** Where each output is among the probe columns, the build columns and the mark. */
  private final int[] order;

  JoinOutput(
      List<Variable> outputs,
      @Nullable Variable mark,
      BatchLayout probe,
      BatchLayout build,
      Batch buildRows) {
    probeLayout = probe.select(outputs.stream().filter(probe::contains).toList());
    buildLayout = build.select(outputs.stream().filter(build::contains).toList());
    probeColumns = probe.positionsOf(probeLayout.variables());
    buildColumns = buildRows.select(build.positionsOf(buildLayout.variables()));
    BatchLayout all = probeLayout.plus(buildLayout);
    all = mark == null ? all : all.plus(mark);
    layout = all.select(outputs);
    order = all.positionsOf(outputs);
  }

  BatchLayout layout() {
    return layout;
  }

  Batch pairs(Batch probe, int[] probeRows, int[] buildRows, int count) {
    return assemble(
        probe.select(probeColumns).take(probeRows, count),
        buildColumns.take(buildRows, count).columns());
  }

  /** Every probe row with one build row, so that the probe columns need no copying. */
  Batch eachWithOne(Batch probe, int[] buildRows) {
    return assemble(
        probe.select(probeColumns), buildColumns.take(buildRows, probe.size()).columns());
  }

  Batch probeRowsAlone(Batch probe, int[] rows) {
    return assemble(
        probe.select(probeColumns).take(rows, rows.length), nulls(buildLayout, rows.length));
  }

  Batch buildRowsAlone(int[] rows) {
    return assemble(
        new Batch(nulls(probeLayout, rows.length), rows.length),
        buildColumns.take(rows, rows.length).columns());
  }

  Batch marked(Batch probe, Vector mark) {
    return assemble(probe.select(probeColumns), List.of(mark));
  }

  private Batch assemble(Batch probe, List<Vector> rest) {
    return probe.plus(rest).select(order);
  }

  private static List<Vector> nulls(BatchLayout columns, int count) {
    return columns.types().stream().map(type -> Vectors.repeat(type, null, count)).toList();
  }
}
