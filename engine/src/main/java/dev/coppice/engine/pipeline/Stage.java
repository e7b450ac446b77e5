package dev.coppice.engine.pipeline;

import dev.coppice.storage.vector.Batch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Work that several threads can share, each with a reader of its own. Its rows are those of morsel
 * 0, then those of morsel 1, and so on.
 */
public record Stage(int morselCount, Supplier<MorselReader> readers) {
  public static final int MORSEL_ROWS = 1 << 17;

  /** The rows of batches that are already in memory. */
  public static Stage of(List<Batch> batches) {
    List<List<Batch>> morsels = new ArrayList<>();
    int rows = MORSEL_ROWS;
    for (Batch batch : batches) {
      if (rows >= MORSEL_ROWS) {
        morsels.add(new ArrayList<>());
        rows = 0;
      }
      morsels.get(morsels.size() - 1).add(batch);
      rows += batch.size();
    }
    return new Stage(morsels.size(), () -> morsel -> new ArrayDeque<>(morsels.get(morsel))::poll);
  }

  /** Rows numbered from 0, of which any run can be made on demand. */
  public static Stage ofRows(long rowCount, RowRuns runs) {
    long perMorsel = Math.max(MORSEL_ROWS, rowCount >> 24);
    int morselCount = (int) (rowCount / perMorsel) + (rowCount % perMorsel == 0 ? 0 : 1);
    return new Stage(
        morselCount,
        () ->
            morsel ->
                new BatchStream() {
                  private long next = morsel * perMorsel;
                  private final long end = next + Math.min(perMorsel, rowCount - next);

                  @Override
                  public @Nullable Batch next() {
                    int count = (int) Math.min(Batch.TARGET_SIZE, end - next);
                    next += count;
                    return count == 0 ? null : runs.batch(next - count, count);
                  }
                });
  }

  /** Makes runs of rows, for any thread. */
  public interface RowRuns {
    Batch batch(long first, int count);
  }
}
