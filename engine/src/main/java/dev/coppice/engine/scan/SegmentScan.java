package dev.coppice.engine.scan;

import dev.coppice.engine.pipeline.BatchStream;
import dev.coppice.planner.plan.Scan;
import dev.coppice.storage.column.RowList;
import dev.coppice.storage.column.RowTest;
import dev.coppice.storage.segment.OpenSegment;
import dev.coppice.storage.set.Overlap;
import dev.coppice.storage.set.Search;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thread's reading of one segment. It takes a run of rows, or the next rows from the bitmaps;
 * narrows them by each criterion, the one that rejects most cheaply first; and fetches the output
 * columns only for the rows that are left.
 */
final class SegmentScan {
  /** How many chunks may pass without a batch before the stream gives way. */
  private static final int PATIENCE = 64;

  /** What a thread keeps from segment to segment. */
  static final class Workspace {
    private final Scan scan;
    private final int[] positions;
    private final List<DataType> types;
    private final RowList chunk = new RowList(Batch.TARGET_SIZE);
    private final RowList survivors = new RowList(2 * Batch.TARGET_SIZE);
    private final Map<Integer, PassRate> passRates = new HashMap<>();

    Workspace(Scan scan, int[] positions, List<DataType> types) {
      this.scan = scan;
      this.positions = positions;
      this.types = types;
    }
  }

  /** The share of the rows tested that a criterion has let through. */
  private static final class PassRate {
    private long tested;
    private long passed;

    double value() {
      return (passed + 1.0) / (tested + 2.0);
    }
  }

  private record Test(RowTest rows, PassRate rate) {
    double costPerRejection() {
      return rows.cost() / (1 - rate.value());
    }
  }

  private final TableScan.Target target;
  private final OpenSegment open;
  private final Workspace workspace;
  private final @Nullable BitmapAccess bitmaps;
  private final boolean isCounted;
  private final List<Test> tests = new ArrayList<>();

  SegmentScan(TableScan.Target target, OpenSegment open, Workspace workspace) {
    this.target = target;
    this.open = open;
    this.workspace = workspace;
    boolean forced = workspace.scan.forcesBitmaps();
    BitmapAccess counted =
        workspace.scan.countsByIndex() ? BitmapAccess.count(target, open, forced) : null;
    isCounted = counted != null;
    if (isCounted) {
      bitmaps = counted;
      return;
    }
    for (Criterion criterion : target.criteria()) {
      tests.add(
          new Test(
              criterion.test(open),
              workspace.passRates.computeIfAbsent(criterion.ordinal(), unused -> new PassRate())));
    }
    boolean offered = target.criteria().stream().anyMatch(Criterion::indexed);
    bitmaps = offered ? BitmapAccess.choose(target, open, rowsToTest(), forced) : null;
    for (int at = tests.size() - 1; bitmaps != null && at >= 0; at--) {
      if (bitmaps.answers(target.criteria().get(at))) {
        tests.remove(at);
      }
    }
    if (!target.segment().deleted().isEmpty()) {
      tests.add(new Test(new LiveRows(target.segment()), new PassRate()));
    }
  }

  @Nullable BitmapAccess bitmaps() {
    return bitmaps;
  }

  /** The matching rows in {@code [from, to)}, which starts at a block. */
  BatchStream rows(int from, int to) {
    if (bitmaps == null) {
      return new ByTesting(from, to);
    }
    // A segment that is counted is never cut into morsels.
    return isCounted ? withoutColumns(bitmaps.rowCount()) : new ByBitmap(bitmaps.rows(), from, to);
  }

  private static BatchStream withoutColumns(int count) {
    return new BatchStream() {
      private int left = count;

      @Override
      public @Nullable Batch next() {
        int size = Math.min(left, Batch.TARGET_SIZE);
        left -= size;
        return size == 0 ? null : new Batch(List.of(), size);
      }
    };
  }

  private int rowsToTest() {
    int rowCount = target.segment().rowCount();
    int rows = 0;
    for (int first = 0; first < rowCount; first += RowTest.BLOCK_ROWS) {
      rows += testsForBlock(first) == null ? 0 : Math.min(RowTest.BLOCK_ROWS, rowCount - first);
    }
    return rows;
  }

  /** The tests that a block's rows must take, or null if none of them can pass. */
  private @Nullable List<Test> testsForBlock(int row) {
    List<Test> needed = new ArrayList<>(tests.size());
    for (Test test : tests) {
      Overlap overlap = workspace.scan.prunes() ? test.rows().overlapOfBlockAt(row) : Overlap.SOME;
      if (overlap == Overlap.NONE) {
        return null;
      } else if (overlap == Overlap.SOME) {
        needed.add(test);
      }
    }
    return bestFirst(needed);
  }

  private Vector idsOf(RowList rows) {
    long[] ids = new long[rows.size()];
    Arrays.setAll(ids, at -> (long) target.place() << 32 | rows.row(at));
    return new LongVector(DataType.BIGINT, ids, ids.length, null);
  }

  private static List<Test> bestFirst(List<Test> tests) {
    tests.sort(Comparator.comparingDouble(Test::costPerRejection));
    return tests;
  }

  /** Gathers the survivors of many chunks into a batch, so that a selective scan makes few. */
  private abstract class Batcher implements BatchStream {
    private long rowsRead;

    abstract boolean hasMore();

    /** Moves on by a chunk or more, and passes what it finds to {@link #sift}. */
    abstract void advance(RowList chunk);

    final void sift(RowList chunk, List<Test> order) {
      rowsRead += chunk.size();
      for (int at = 0; at < order.size() && chunk.size() > 0; at++) {
        Test test = order.get(at);
        test.rate().tested += chunk.size();
        test.rows().narrow(chunk);
        test.rate().passed += chunk.size();
      }
      workspace.survivors.addAll(chunk);
    }

    @Override
    public final @Nullable Batch next() {
      if (!hasMore()) {
        return null;
      }
      RowList survivors = workspace.survivors;
      survivors.clear();
      for (int chunks = 0;
          chunks < PATIENCE && survivors.size() < Batch.TARGET_SIZE / 2 && hasMore();
          chunks++) {
        advance(workspace.chunk);
      }
      target.rowsRead().add(rowsRead);
      rowsRead = 0;
      if (survivors.size() == 0) {
        return Batch.EMPTY;
      }
      List<Vector> columns = new ArrayList<>(workspace.positions.length);
      for (int position : workspace.positions) {
        columns.add(
            position == Scan.ROW_ID
                ? idsOf(survivors)
                : open.column(position).read(survivors, workspace.types.get(columns.size())));
      }
      return new Batch(columns, survivors.size());
    }
  }

  private final class ByTesting extends Batcher {
    private final int end;
    private int next;
    private @Nullable List<Test> blockTests;

    ByTesting(int from, int to) {
      next = from;
      end = to;
    }

    @Override
    boolean hasMore() {
      return next < end;
    }

    @Override
    void advance(RowList chunk) {
      if (next % RowTest.BLOCK_ROWS == 0) {
        blockTests = testsForBlock(next);
      }
      if (blockTests == null) {
        next += RowTest.BLOCK_ROWS;
        return;
      }
      chunk.setRun(next, Math.min(Batch.TARGET_SIZE, end - next));
      next += chunk.size();
      sift(chunk, blockTests);
    }
  }

  private final class ByBitmap extends Batcher {
    private final int[] rows;
    private final int end;
    private int next;

    ByBitmap(int[] rows, int from, int to) {
      this.rows = rows;
      next = Search.first(rows.length, at -> rows[at] >= from);
      end = Search.first(rows.length, at -> rows[at] >= to);
    }

    @Override
    boolean hasMore() {
      return next < end;
    }

    @Override
    void advance(RowList chunk) {
      chunk.setListed(rows, next, Math.min(Batch.TARGET_SIZE, end - next));
      next += chunk.size();
      sift(chunk, bestFirst(tests));
    }
  }
}
