package dev.coppice.engine.operator.window.frame;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.BatchSizes;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of one frame after another, as a count for each value's rank. Going to the next frame
 * adds the rows that enter and removes those that leave. Values are ranked for a stretch of rows at
 * a time, which is about twice as long as the frames.
 */
abstract class FrameValues implements FrameFunction {
  private static final int LEAST_ROWS_AHEAD = BatchSizes.orTiny(1 << 13, 2);

  /** For ranking a row, and for what is kept about its rank. */
  private static final long WORK_BYTES_PER_ROW = 32;

  private final PagedRows values;
  private final boolean isDistinct;
  private final MemoryAccount.Reservation reservation;

  /** The rank of each row of the stretch. NULL has the one after the greatest. */
  private int[] ranks = {};

  private int from = Integer.MAX_VALUE;
  private int[] counts = {};
  private int size;

  /** The runs that are counted now. */
  private final int[] firsts = new int[3];

  private final int[] ends = new int[3];
  private @Nullable Vector byRank;

  FrameValues(PagedRows values, boolean isDistinct, MemoryAccount memory) {
    this.values = values;
    this.isDistinct = isDistinct;
    this.reservation = memory.reserveFor(FrameFunctions.PURPOSE);
  }

  /** Starts with no values, out of these. Returns whether the function can be computed of them. */
  abstract boolean start(Vector ascending);

  /** Is told that the frame has one more or one less of a value. */
  abstract void change(int rank, int by);

  /** The values of the frames, to each of which it must {@link #moveTo} in turn. */
  abstract @Nullable Vector results(List<FrameRuns> frames, Vector ascending);

  @Override
  public final @Nullable Vector of(List<FrameRuns> frames) {
    int first = frames.get(0).leastFirst();
    int end = frames.stream().mapToInt(FrameRuns::greatestEnd).max().orElseThrow();
    if (byRank == null || first < from || end > from + ranks.length) {
      byRank = rank(first, end);
      if (!start(byRank)) {
        reservation.resize(0);
        return null;
      }
    }
    return results(frames, byRank);
  }

  private Vector rank(int first, int end) {
    long ahead = end + (long) Math.max(end - first, LEAST_ROWS_AHEAD);
    int firstPage = values.pageOf(Math.min(first, values.size() - 1));
    int lastPage = values.pageOf((int) Math.min(ahead, values.size() - 1));
    List<Vector> pieces = new ArrayList<>();
    reservation.resize(0);
    for (int page = firstPage; page <= lastPage; page++) {
      Batch piece = values.page(page);
      reservation.grow(2 * piece.bytes() + WORK_BYTES_PER_ROW * piece.size());
      pieces.add(piece.column(0));
    }
    Ranking ranking = Ranking.of(Vectors.concat(pieces.get(0).type(), pieces));
    ranks = ranking.ranks();
    from = values.startOf(firstPage);
    counts = new int[ranking.distinctValues().size()];
    size = 0;
    Arrays.fill(firsts, from);
    Arrays.fill(ends, from);
    return ranking.distinctValues();
  }

  /** Returns how many values the frame has. */
  final int moveTo(List<FrameRuns> frames, int frame) {
    for (int run = 0; run < frames.size(); run++) {
      int first = frames.get(run).firsts()[frame];
      int end = frames.get(run).ends()[frame];
      count(firsts[run], Math.min(ends[run], first), -1);
      count(Math.max(firsts[run], end), ends[run], -1);
      count(first, Math.min(end, firsts[run]), 1);
      count(Math.max(first, ends[run]), end, 1);
      firsts[run] = first;
      ends[run] = end;
    }
    return size;
  }

  private void count(int first, int end, int by) {
    for (int row = first; row < end; row++) {
      YieldPoint.passAt(row - first + 1);
      int rank = ranks[row - from];
      if (rank < counts.length) {
        counts[rank] += by;
        if (!isDistinct || counts[rank] == Math.max(by, 0)) {
          size += by;
          change(rank, by);
        }
      }
    }
  }
}
