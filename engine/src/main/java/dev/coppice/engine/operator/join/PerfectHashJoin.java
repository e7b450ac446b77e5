package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.join.table.PerfectHashTable;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The quick way through a star's join, in which each probe row finds one build row by a single key.
 * It starts once enough rows have done so to repay its {@link PerfectHashTable}. Any thread may use
 * it, and the others go on the usual way while one builds the table.
 */
final class PerfectHashJoin {
  /** Clearing the table's arrays costs about as much as joining so many rows. */
  private static final int LEAST_ROWS = BatchSizes.orTiny(1 << 15, 0);

  private final int keyPosition;
  private final Supplier<@Nullable PerfectHashTable> builder;
  private final AtomicLong rowsToWait;
  private volatile @Nullable PerfectHashTable table;

  private PerfectHashJoin(
      int keyPosition, int buildRows, Supplier<@Nullable PerfectHashTable> builder) {
    this.keyPosition = keyPosition;
    this.builder = builder;
    rowsToWait = new AtomicLong(Math.max(LEAST_ROWS, 2L * buildRows));
  }

  /** Null unless the key is a column on both sides, in one unit. */
  static @Nullable PerfectHashJoin of(
      JoinKey key,
      BatchLayout probe,
      BuildSide build,
      List<Variable> fetched,
      MemoryAccount memory) {
    if (!(key.left() instanceof Variable left)
        || !(key.right() instanceof Variable right)
        || !probe.typeOf(left).hasUnitOf(build.layout().typeOf(right))) {
      return null;
    }
    Batch rows = build.rows().select(build.layout().positionsOf(fetched));
    return new PerfectHashJoin(
        probe.positionOf(left),
        rows.size(),
        () -> PerfectHashTable.of(build.valuesOf(right), rows, memory));
  }

  /** Notes that so many rows have each found their row. The build side's keys must be unique. */
  void noteMatched(int rows) {
    long before = rowsToWait.get() > 0 ? rowsToWait.getAndAdd(-rows) : 0;
    if (before > 0 && before <= rows) {
      table = builder.get();
    }
  }

  /** The build columns for each row, or null if the batch must go the usual way. */
  @Nullable List<Vector> fetch(Batch probe) {
    PerfectHashTable built = table;
    return built != null && probe.column(keyPosition) instanceof LongVector keys
        ? built.fetch(keys)
        : null;
  }
}
