package dev.coppice.engine.operator.join;

import com.google.common.base.Suppliers;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Selector;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The rest of a join's condition, which is tested on pairs of rows. Once a thread has tested more
 * pairs than there are build rows, it changes to {@link HoistedValues}.
 */
final class PairFilter {
  /** So few pairs are tested in less time than a condition is compiled again. */
  private static final int FEW_PAIRS = BatchSizes.orTiny(1 << 14, 0);

  private final Expression condition;
  private final BatchLayout probe;
  private final BuildSide build;
  private final Supplier<Optional<HoistedValues>> hoisted;

  PairFilter(Expression condition, BatchLayout probe, BuildSide build) {
    this.condition = condition;
    this.probe = probe;
    this.build = build;
    hoisted = Suppliers.memoize(() -> HoistedValues.of(condition, probe, build));
  }

  /** Tests pairs, for one thread. */
  final class Tester {
    private Compiled test = new Compiled(condition, probe, build);
    private long untilHoisted = (long) FEW_PAIRS + build.rows().size();

    /** Keeps the pairs that satisfy the condition, and returns how many they are. */
    int keep(Batch batch, int[] probeRows, int[] buildRows, int count) {
      untilHoisted -= count;
      if (untilHoisted < 0) {
        untilHoisted = Long.MAX_VALUE;
        test =
            hoisted.get().map(by -> new Compiled(by.condition(), probe, by.build())).orElse(test);
      }
      int[] passing = new int[count];
      int kept = test.select(batch, probeRows, buildRows, passing);
      for (int at = 0; at < kept; at++) {
        probeRows[at] = probeRows[passing[at]];
        buildRows[at] = buildRows[passing[at]];
      }
      return kept;
    }
  }

  /** A condition, and just the columns that it reads. */
  private static final class Compiled {
    private final int[] probeColumns;
    private final BuildColumns buildColumns;
    private final Selector selector;

    Compiled(Expression condition, BatchLayout probe, BuildSide side) {
      BatchLayout build = side.layout();
      List<Variable> fromProbe = condition.variables().stream().filter(probe::contains).toList();
      List<Variable> fromBuild = condition.variables().stream().filter(build::contains).toList();
      probeColumns = probe.positionsOf(fromProbe);
      buildColumns = side.columns(fromBuild);
      BatchLayout pairs = probe.select(fromProbe).plus(build.select(fromBuild));
      selector = side.compiler().selector(condition, pairs);
    }

    int select(Batch batch, int[] probeRows, int[] buildRows, int[] passing) {
      Batch left = JoinOutput.take(batch.select(probeColumns), probeRows, passing.length);
      return selector.select(left.plus(buildColumns.take(buildRows, passing.length)), passing);
    }
  }
}
