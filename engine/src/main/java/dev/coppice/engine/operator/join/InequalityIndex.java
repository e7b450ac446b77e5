package dev.coppice.engine.operator.join;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.planner.expression.Expression;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.set.BinarySearch;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the candidates of a join that has inequalities and no key, without trying every pair.
 *
 * <p>The build rows are sorted by their lower bound, so those that start too late are a tail of the
 * list. Beside each is the greatest upper bound so far, so those that end too early with all before
 * them are its head. What lies between is exact unless one range encloses another.
 */
final class InequalityIndex {
  /** The values of one bound, ascending, in the type that they are compared in. */
  private record Ends(Expression probeValue, DataType type, Vector values) {}

  private final int[] rows;
  private final @Nullable Ends lows;
  private final @Nullable Ends highsSoFar;
  private final BatchLayout probe;
  private final ExpressionCompiler compiler;

  InequalityIndex(List<JoinBound> bounds, BatchLayout probe, ExpressionCompiler compiler) {
    this.probe = probe;
    this.compiler = compiler;
    JoinBound low = JoinBound.first(bounds, /* lower= */ true);
    JoinBound high = JoinBound.first(bounds, /* lower= */ false);
    Vector order = requireNonNull(low == null ? high : low).values();
    rows = RowSorter.ascending(order, JoinBound.rowsWithValues(bounds, order.size()));
    lows = low == null ? null : endsOf(low, rows);
    highsSoFar = high == null ? null : endsOf(high, greatestSoFar(high.values()));
  }

  Candidates.Pruner pruner() {
    Function<Batch, int[]> starts = highsSoFar == null ? null : search(highsSoFar, 0);
    Function<Batch, int[]> ends = lows == null ? null : search(lows, 1);
    return (batch, all) -> {
      try {
        return between(
            starts == null ? null : starts.apply(batch), ends == null ? null : ends.apply(batch));
      } catch (CoppiceException leftToTheResidual) {
        // An earlier term may guard the expression, as in n <> 0 AND 10 / n < hi.
        return all;
      }
    };
  }

  private Candidates between(int @Nullable [] starts, int @Nullable [] ends) {
    return new Candidates() {
      @Override
      public int count(int probeRow) {
        int end = ends == null ? rows.length : ends[probeRow];
        return Math.max(0, end - (starts == null ? 0 : starts[probeRow]));
      }

      @Override
      public int buildRow(int probeRow, int nth) {
        return rows[nth + (starts == null ? 0 : starts[probeRow])];
      }
    };
  }

  /** For each probe row, the first end that is at least its value (0), or is above it (1). */
  private Function<Batch, int[]> search(Ends ends, int leastOrder) {
    Evaluator evaluator = compiler.compile(ends.probeValue, probe, ends.type);
    int leavesNone = leastOrder == 0 ? rows.length : 0;
    return batch -> {
      Vector values = evaluator.evaluate(batch);
      int[] positions = new int[batch.size()];
      for (int row = 0; row < positions.length; row++) {
        int probeRow = row;
        IntPredicate reaches = at -> ends.values.compare(at, values, probeRow) >= leastOrder;
        positions[row] = values.isNull(row) ? leavesNone : BinarySearch.first(rows.length, reaches);
      }
      return positions;
    };
  }

  private int[] greatestSoFar(Vector values) {
    int[] greatest = rows.clone();
    for (int at = 1; at < greatest.length; at++) {
      YieldPoint.passAt(at);
      if (values.compare(greatest[at - 1], values, greatest[at]) > 0) {
        greatest[at] = greatest[at - 1];
      }
    }
    return greatest;
  }

  /** Null if the two sides have no type that holds them both, so that the bound is of no use. */
  private @Nullable Ends endsOf(JoinBound bound, int[] order) {
    YieldPoint.passBefore(order.length);
    Expression value = bound.inequality().left();
    DataType type =
        compiler.compile(value, probe).type().commonWith(bound.values().type()).orElseThrow();
    try {
      return new Ends(
          value, type, Conversions.widen(bound.values().take(order, order.length), type));
    } catch (CoppiceException overflow) {
      return null;
    }
  }
}
