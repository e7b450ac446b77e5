package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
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
  private final BuildColumns buildColumns;

  /** Where each output is among the probe columns, the build columns and the mark. */
  private final int[] order;

  JoinOutput(List<Variable> outputs, @Nullable Variable mark, BatchLayout probe, BuildSide side) {
    BatchLayout build = side.layout();
    probeLayout = probe.select(outputs.stream().filter(probe::contains).toList());
    buildLayout = build.select(outputs.stream().filter(build::contains).toList());
    probeColumns = probe.positionsOf(probeLayout.variables());
    buildColumns = side.columns(buildLayout.variables());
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
        take(probe.select(probeColumns), probeRows, count), buildColumns.take(buildRows, count));
  }

  /** Some rows of a probe batch. Often they are all of them, once each, and need no copying. */
  static Batch take(Batch probe, int[] rows, int count) {
    int moved = count ^ probe.size();
    for (int at = 0; count == probe.size() && at < count; at++) {
      moved |= rows[at] ^ at;
    }
    return moved == 0 ? probe : probe.take(rows, count);
  }

  /** Every probe row with one build row. */
  Batch eachWithOne(Batch probe, int[] buildRows) {
    return eachWith(probe, buildColumns.take(buildRows, probe.size()));
  }

  /** Every probe row with the build columns that have been fetched for it. */
  Batch eachWith(Batch probe, List<Vector> fetched) {
    return assemble(probe.select(probeColumns), fetched);
  }

  /** Every probe row with one build row, or with NULLs where that is -1. */
  Batch eachWithOneOrNone(Batch probe, int[] buildRows) {
    int count = probe.size();
    if (buildColumns.size() == 0) {
      return assemble(probe.select(probeColumns), nulls(buildLayout, count));
    }
    boolean[] absent = new boolean[count];
    int[] rows = new int[count];
    for (int at = 0; at < count; at++) {
      absent[at] = buildRows[at] >>> 31 != 0;
      rows[at] = buildRows[at] & ~(buildRows[at] >> 31);
    }
    return assemble(
        probe.select(probeColumns),
        buildColumns.take(rows, count).stream()
            .map(each -> each.withNulls(RowNumbers.eitherNull(absent, each.nulls(), count)))
            .toList());
  }

  Batch probeRowsAlone(Batch probe, int[] rows) {
    return assemble(
        take(probe.select(probeColumns), rows, rows.length), nulls(buildLayout, rows.length));
  }

  Batch buildRowsAlone(int[] rows) {
    return assemble(
        new Batch(nulls(probeLayout, rows.length), rows.length),
        buildColumns.take(rows, rows.length));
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
