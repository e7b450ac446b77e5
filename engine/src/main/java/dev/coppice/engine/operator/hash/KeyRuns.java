package dev.coppice.engine.operator.hash;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.Arrays;
import java.util.function.Function;

/**
 * The runs of neighbouring rows that have the same key, as the lines of an order have. Only the
 * first row of a run need be looked up.
 */
final class KeyRuns {
  /** So many rows tell whether it is worth comparing the others. */
  private static final int SAMPLE_ROWS = BatchSizes.orTiny(48, 2);

  private static final int MOST_RUNS = BatchSizes.orTiny(16, 2);

  private KeyRuns() {}

  /** The id of each row's key, given a way to look keys up. */
  static int[] idsOf(Batch keys, Function<Batch, int[]> lookUp) {
    if (keys.size() < SAMPLE_ROWS || Arrays.stream(changes(keys, SAMPLE_ROWS)).sum() > MOST_RUNS) {
      return lookUp.apply(keys);
    }
    int[] runs = changes(keys, keys.size());
    int[] firsts = new int[runs.length + 1];
    int count = 0;
    for (int row = 0; row < runs.length; row++) {
      firsts[count] = row;
      count += runs[row];
      runs[row] = count - 1;
    }
    return RowNumbers.take(lookUp.apply(keys.take(firsts, count)), runs, runs.length);
  }

  /** For each of the first rows, 0 if it is sure to equal the one before, or else 1. */
  private static int[] changes(Batch keys, int count) {
    int[] changes = new int[count];
    changes[0] = 1;
    for (Vector column : keys.columns()) {
      if (column instanceof LongVector longs) {
        noteChanges(longs.values(), changes);
      } else if (column instanceof TextVector text) {
        noteChanges(text.codes(), changes);
      } else {
        Arrays.fill(changes, 1);
      }
      boolean[] nulls = column.nulls();
      for (int row = 1; nulls != null && row < count; row++) {
        changes[row] |= nulls[row] ^ nulls[row - 1] ? 1 : 0;
      }
    }
    return changes;
  }

  private static void noteChanges(long[] values, int[] changes) {
    for (int row = 1; row < changes.length; row++) {
      long difference = values[row] ^ values[row - 1];
      changes[row] |= (int) ((difference | -difference) >>> 63);
    }
  }

  private static void noteChanges(int[] codes, int[] changes) {
    for (int row = 1; row < changes.length; row++) {
      changes[row] |= -(codes[row] ^ codes[row - 1]) >>> 31;
    }
  }
}
