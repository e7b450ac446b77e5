package dev.coppice.engine.runtime.pipeline;

import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Work that is divided into morsels for several threads, each with a reader of its own. Its rows
 * are those of morsel 0, then those of morsel 1, and so on.
 *
 * @param waves a better order of the morsels, for sinks that take them in any. Each wave is asked
 *     for when the one before has been read, and morsels that are in none have no rows.
 */
public record Stage(
    int morselCount, Supplier<MorselReader> readers, @Nullable Iterable<int[]> waves) {
  public static final int MORSEL_ROWS = 1 << 17;

  /** For rows in memory. A scan's morsels cannot shrink, since each starts at a block. */
  private static final int COMPUTED_MORSEL_ROWS = BatchSizes.orTiny(MORSEL_ROWS, 5);

  public Stage(int morselCount, Supplier<MorselReader> readers) {
    this(morselCount, readers, null);
  }

  /** Some of its morsels, numbered anew. */
  Stage select(int[] morsels) {
    return new Stage(
        morsels.length,
        () -> {
          MorselReader all = readers.get();
          return MorselReader.of(at -> all.read(morsels[at]), all::close);
        });
  }

  /** The same rows as one morsel, which the statement's own thread reads. */
  public Stage asOneMorsel() {
    return new Stage(
        1,
        () -> {
          MorselReader all = readers.get();
          return MorselReader.of(only -> BatchStream.concat(morselCount, all::read), all::close);
        });
  }

  /** The rows of one large batch, in small ones. */
  public static Stage of(Batch rows) {
    return ofRows(rows.size(), (first, count) -> rows.slice((int) first, count));
  }

  /** Some rows of one large batch, in the given order. */
  public static Stage of(Batch rows, int[] order, int rowCount) {
    return ofRows(
        rowCount,
        (first, count) ->
            rows.take(Arrays.copyOfRange(order, (int) first, (int) first + count), count));
  }

  /** Rows numbered from 0, of which any run can be made on demand. */
  public static Stage ofRows(long rowCount, RowRuns runs) {
    long perMorsel = Math.max(COMPUTED_MORSEL_ROWS, rowCount >> 24);
    int morselCount = (int) (rowCount / perMorsel) + (rowCount % perMorsel == 0 ? 0 : 1);
    MorselReader reader =
        at -> runsOf(at * perMorsel, Math.min(perMorsel, rowCount - at * perMorsel), runs);
    return new Stage(morselCount, () -> reader);
  }

  /** All the rows as one stream, for a stage that reads no table: its reader is never closed. */
  public BatchStream onOneThread() {
    return BatchStream.concat(morselCount, readers.get()::read);
  }

  private static BatchStream runsOf(long first, long rowCount, RowRuns runs) {
    return new BatchStream() {
      private long done;

      @Override
      public @Nullable Batch next() {
        int count = (int) Math.min(Batch.TARGET_SIZE, rowCount - done);
        done += count;
        return count == 0 ? null : runs.batch(first + done - count, count);
      }
    };
  }

  /** Makes runs of rows, for any thread. */
  public interface RowRuns {
    Batch batch(long first, int count);
  }
}
