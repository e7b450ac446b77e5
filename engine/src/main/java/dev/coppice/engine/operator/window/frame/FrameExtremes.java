package dev.coppice.engine.operator.window.frame;

import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.PhysicalType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowSorter;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MIN and MAX of frames that only move forwards, in constant time for each row. A frame is a queue
 * made of two stacks: the rows from a pivot on have one running extreme, and each row before it the
 * extreme from there up to the pivot. When the frame's start passes the pivot, the pivot moves to
 * the frame's end.
 */
final class FrameExtremes implements FrameFunction {
  /** Stands for NULL, and loses to every value. */
  private static final long NONE = Long.MIN_VALUE;

  /** Longs of which the greatest wins. */
  private final PagedRows keys;

  /** 0 for MAX. For MIN it is -1, which reverses the order of the longs that it is XORed with. */
  private final long flip;

  private final DataType type;
  private final MemoryAccount memory;

  /** One for each run of a frame. */
  private final List<TwoStacks> queues = new ArrayList<>();

  /** Whether some value had no key that would give it back. */
  private boolean hasLostValue;

  FrameExtremes(PagedRows values, boolean isMin, DataType type, MemoryAccount memory) {
    this.flip = isMin ? -1 : 0;
    this.type = type;
    this.memory = memory;
    this.keys = values.map(page -> keysOf(page.column(0)));
  }

  private Vector keysOf(Vector page) {
    long[] own = new long[page.size()];
    if (page instanceof LongVector longs) {
      System.arraycopy(longs.values(), 0, own, 0, own.length);
    } else if (page instanceof DoubleVector doubles) {
      for (int row = 0; row < own.length; row++) {
        own[row] = RowSorter.orderedBits(doubles.values()[row]);
        hasLostValue |= Double.doubleToRawLongBits(doubles.values()[row]) == Long.MIN_VALUE;
      }
    } else {
      hasLostValue = true;
    }
    boolean meetsNone = false;
    for (int row = 0; row < own.length; row++) {
      meetsNone |= (own[row] ^ flip) == NONE;
      own[row] = page.isNull(row) ? NONE : own[row] ^ flip;
    }
    hasLostValue |= meetsNone;
    return new LongVector(DataType.BIGINT, own, own.length, null);
  }

  @Override
  public @Nullable Vector of(List<FrameRuns> frames) {
    long[] best = new long[frames.get(0).size()];
    Arrays.fill(best, NONE);
    for (int run = 0; run < frames.size(); run++) {
      if (run == queues.size()) {
        queues.add(new TwoStacks());
      }
      if (!queues.get(run).slide(frames.get(run), best) || hasLostValue) {
        queues.forEach(queue -> queue.reservation.resize(0));
        return null;
      }
    }
    boolean[] nulls = new boolean[best.length];
    boolean anyNull = false;
    for (int at = 0; at < best.length; at++) {
      nulls[at] = best[at] == NONE;
      anyNull |= nulls[at];
      best[at] = nulls[at] ? 0 : best[at] ^ flip;
    }
    if (type.physicalType() != PhysicalType.DOUBLE) {
      return new LongVector(type, best, best.length, anyNull ? nulls : null).measured();
    }
    double[] doubles = new double[best.length];
    Arrays.setAll(doubles, at -> RowSorter.fromOrderedBits(best[at]));
    return new DoubleVector(doubles, doubles.length, anyNull ? nulls : null);
  }

  private final class TwoStacks {
    private final MemoryAccount.Reservation reservation = memory.reserveFor(FrameFunctions.PURPOSE);
    private int first;
    private int pivot;
    private int end;

    /** The extreme of the last so many rows before the pivot. */
    private long[] beforePivot = {NONE};

    private long fromPivot = NONE;
    private long[] page = {};
    private int pageStart;

    /** Improves the best of each frame. Returns false if one moves back, or is too long. */
    boolean slide(FrameRuns runs, long[] best) {
      int[] firsts = runs.firsts();
      int[] ends = runs.ends();
      for (int at = 0; at < best.length; at++) {
        if (firsts[at] < first || ends[at] < end) {
          return false;
        }
        first = firsts[at];
        if (first > pivot && !movePivot()) {
          return false;
        }
        long extreme = fromPivot;
        for (int row = end; row < ends[at]; row++) {
          extreme = Math.max(extreme, key(row));
        }
        end = ends[at];
        fromPivot = extreme;
        best[at] = Math.max(best[at], Math.max(extreme, beforePivot[pivot - first]));
      }
      return true;
    }

    private boolean movePivot() {
      end = Math.max(end, first);
      pivot = end;
      fromPivot = NONE;
      int count = pivot - first;
      if (count >= beforePivot.length) {
        long bytes = 16L * count;
        if (count > Batch.TARGET_SIZE && bytes > reservation.room() / 4) {
          return false;
        }
        reservation.resize(bytes);
        beforePivot = new long[2 * count];
        beforePivot[0] = NONE;
      }
      for (int back = 1; back <= count; back++) {
        beforePivot[back] = Math.max(beforePivot[back - 1], key(pivot - back));
      }
      return true;
    }

    private long key(int row) {
      if (row < pageStart || row - pageStart >= page.length) {
        YieldPoint.pass();
        int number = keys.pageOf(row);
        page = ((LongVector) keys.page(number).column(0)).values();
        pageStart = keys.startOf(number);
      }
      return page[row - pageStart];
    }
  }
}
