package dev.coppice.engine.operator.join;

import dev.coppice.storage.core.vector.Batch;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** For each row of a probe batch, the build rows that the join's residual is to be tested on. */
interface Candidates {
  int count(int probeRow);

  int buildRow(int probeRow, int nth);

  /**
   * The candidates when some rows have no usable key. Such a probe row meets all build rows. Any
   * other meets those with an equal key, and then those without a usable one.
   *
   * @param equalRows turns the row numbers of {@code equal} into those of the build side
   * @param keylessRows the same for {@code keyless}
   */
  static Candidates withKeyless(
      boolean @Nullable [] isKeyless,
      Candidates all,
      Candidates equal,
      IntUnaryOperator equalRows,
      Candidates keyless,
      int[] keylessRows) {
    return new Candidates() {
      @Override
      public int count(int row) {
        return isKeyless != null && isKeyless[row]
            ? all.count(row)
            : equal.count(row) + keyless.count(row);
      }

      @Override
      public int buildRow(int row, int nth) {
        if (isKeyless != null && isKeyless[row]) {
          return all.buildRow(row, nth);
        }
        return nth < equal.count(row)
            ? equalRows.applyAsInt(equal.buildRow(row, nth))
            : keylessRows[keyless.buildRow(row, nth - equal.count(row))];
      }
    };
  }

  /** Rules out candidates that could not satisfy the residual, for one thread. */
  interface Pruner {
    Pruner NONE = (batch, all) -> all;

    Candidates prune(Batch probe, Candidates all);
  }
}
