package dev.coppice.storage.scan;

import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.core.set.Overlap;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.format.column.RowFilter;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.format.index.RowBits;
import dev.coppice.storage.format.segment.OpenSegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One thread's reading of one segment. It takes a run of rows, or the next rows from the bitmaps;
 * narrows them by each predicate, the one that rejects most cheaply first; and fetches the output
 * columns only for the rows that are left.
 */
public final class SegmentScan {
  /** How many chunks may pass without a batch before the caller gets control back. */
  private static final int MOST_CHUNKS_PER_CALL = 64;

  private static final int SAMPLED_BLOCKS = 16;

  /** Rows of long texts come in smaller batches, of about this many bytes. */
  private static final int BATCH_BYTES = 1 << 19;

  /** Rows that are stored in fewer bytes are short however well they were compressed. */
  private static final int SHORT_ROW = 64;

  /** Some of a segment's rows. */
  public interface Batches {
    /** Null after the last. A batch may have no rows. */
    @Nullable Batch next();
  }

  /** What a thread keeps from segment to segment. */
  public static final class Workspace {
    private final ScanOptions options;
    private final ScanOutput output;
    private final SelectionVector chunk = new SelectionVector(SelectionVector.CHUNK_ROWS);
    private final SelectionVector survivors = new SelectionVector(2 * SelectionVector.CHUNK_ROWS);
    private final BitmapAccess.Scratch bits = new BitmapAccess.Scratch();
    private final Map<Integer, PassRate> passRates = new HashMap<>();

    public Workspace(ScanOptions options, ScanOutput output) {
      this.options = options;
      this.output = output;
    }
  }

  /** The fraction of the rows tested that a predicate has let through. */
  private static final class PassRate {
    private long tested;
    private long passed;

    double value() {
      return (passed + 1.0) / (tested + 2.0);
    }
  }

  private record Test(RowFilter rows, double cost, PassRate rate) {
    Test(RowFilter rows, PassRate rate) {
      this(rows, rows.cost(), rate);
    }

    double costPerRejection() {
      return cost / (1 - rate.value());
    }
  }

  private final CandidateSegment candidate;
  private final OpenSegment open;
  private final Workspace workspace;
  private final @Nullable BitmapAccess bitmaps;
  private final boolean isCounted;
  private final int chunkRows;
  private final List<Test> tests = new ArrayList<>();
  private @Nullable Test threshold;
  private int blocksSkipped;

  /**
   * Chooses how to read a segment.
   *
   * @param threads how many threads share its rows; each has to look the keys up for itself
   */
  public SegmentScan(
      CandidateSegment candidate, OpenSegment open, Workspace workspace, int threads) {
    this.candidate = candidate;
    this.open = open;
    this.workspace = workspace;
    boolean forced = workspace.options.forcesBitmaps();
    Segment segment = candidate.segment();
    List<ScanPredicate> predicates = candidate.predicates();
    chunkRows = chunkRows(segment, open, workspace.options);
    isCounted =
        workspace.options.countsByIndex()
            && !predicates.isEmpty()
            && (forced || predicates.stream().allMatch(each -> each.hasIndexFiles(segment)));
    if (isCounted) {
      bitmaps = BitmapAccess.count(predicates, segment, open, workspace.bits);
      return;
    }
    List<BitmapAccess.Branch> branches = new ArrayList<>();
    for (ScanPredicate predicate : predicates) {
      Test test = testOf(predicate);
      tests.add(test);
      if (predicate.indexed()) {
        branches.add(new BitmapAccess.Branch(predicate, test.cost()));
      }
    }
    if (branches.isEmpty()) {
      bitmaps = null;
    } else if (forced) {
      List<ScanPredicate> indexed = predicates.stream().filter(ScanPredicate::indexed).toList();
      bitmaps = BitmapAccess.force(indexed, segment, open, workspace.bits);
    } else {
      bitmaps =
          BitmapAccess.choose(branches, segment, open, rowsToTest() / threads, workspace.bits);
    }
    for (int at = tests.size() - 1; bitmaps != null && at >= 0; at--) {
      if (bitmaps.answers(predicates.get(at))) {
        tests.remove(at);
      }
    }
    if (!segment.deleted().isEmpty()) {
      tests.add(new Test(new LiveRows(segment), new PassRate()));
    }
  }

  private static int chunkRows(Segment segment, OpenSegment open, ScanOptions options) {
    long rowBytes = 1;
    if (segment.bytes() / segment.rowCount() > SHORT_ROW) {
      for (int position : options.textColumns()) {
        rowBytes += open.column(position).textBytesPerRow();
      }
    }
    return (int) Long.highestOneBit(Math.min(Batch.TARGET_SIZE, 1 + BATCH_BYTES / rowBytes));
  }

  public @Nullable BitmapAccess bitmaps() {
    return bitmaps;
  }

  public int blocksSkipped() {
    return blocksSkipped;
  }

  /** Sets a further predicate, which may change from one run of rows to the next. */
  public void setThreshold(@Nullable ScanPredicate predicate) {
    tests.remove(threshold);
    threshold = predicate == null ? null : testOf(predicate);
    if (threshold != null) {
      tests.add(threshold);
    }
  }

  private Test testOf(ScanPredicate predicate) {
    return new Test(
        predicate.test(open),
        workspace.passRates.computeIfAbsent(predicate.ordinal(), unused -> new PassRate()));
  }

  /** The matching rows in {@code [from, to)}, which starts at a block. */
  public Batches rows(int from, int to) {
    if (bitmaps == null) {
      return new ByTesting(from, to);
    }
    // A segment that is counted is never cut into morsels.
    return isCounted ? withoutColumns(bitmaps.rowCount()) : new ByBitmap(bitmaps.rows(), from, to);
  }

  private static Batches withoutColumns(int count) {
    return new Batches() {
      private int left = count;

      @Override
      public @Nullable Batch next() {
        int size = Math.min(left, Batch.TARGET_SIZE);
        left -= size;
        return size == 0 ? null : new Batch(List.of(), size);
      }
    };
  }

  /** The rows of the blocks that no predicate rules out, judged by a sample of the blocks. */
  private int rowsToTest() {
    int rowCount = candidate.segment().rowCount();
    int step = RowFilter.BLOCK_ROWS * (1 + rowCount / RowFilter.BLOCK_ROWS / SAMPLED_BLOCKS);
    int rows = 0;
    for (int first = 0; first < rowCount; first += step) {
      rows += testsForBlock(first) == null ? 0 : Math.min(step, rowCount - first);
    }
    return rows;
  }

  /** The tests that a block's rows must take, or null if none of them can pass. */
  private @Nullable List<Test> testsForBlock(int row) {
    List<Test> needed = new ArrayList<>(tests.size());
    for (Test test : tests) {
      Overlap overlap =
          workspace.options.prunes() ? test.rows().overlapOfBlockAt(row) : Overlap.SOME;
      if (overlap == Overlap.NONE) {
        return null;
      } else if (overlap == Overlap.SOME) {
        needed.add(test);
      }
    }
    return bestFirst(needed);
  }

  private static List<Test> bestFirst(List<Test> tests) {
    tests.sort(Comparator.comparingDouble(Test::costPerRejection));
    return tests;
  }

  /** Gathers the survivors of many chunks into a batch, so that a selective scan makes few. */
  private abstract class Batcher implements Batches {
    final int end;
    int next;
    private long rowsRead;

    Batcher(int from, int to) {
      next = from;
      end = to;
    }

    /** Moves on by a chunk or more, and leaves in the list what {@link #filter} lets through. */
    abstract void advance(SelectionVector chunk);

    final void filter(SelectionVector chunk, List<Test> order) {
      rowsRead += chunk.size();
      for (int at = 0; at < order.size() && chunk.size() > 0; at++) {
        Test test = order.get(at);
        test.rate().tested += chunk.size();
        test.rows().narrow(chunk);
        test.rate().passed += chunk.size();
      }
    }

    @Override
    public final @Nullable Batch next() {
      if (next >= end) {
        return null;
      }
      SelectionVector survivors = workspace.survivors;
      survivors.clear();
      for (int chunks = 0;
          chunks < MOST_CHUNKS_PER_CALL && 2 * survivors.size() < chunkRows && next < end;
          chunks++) {
        workspace.chunk.clear();
        advance(workspace.chunk);
        if (survivors.size() == 0 && workspace.chunk.size() >= workspace.output.leastRows()) {
          survivors = workspace.chunk;
          break;
        }
        survivors.addAll(workspace.chunk);
      }
      candidate.rowsRead().add(rowsRead);
      rowsRead = 0;
      return survivors.size() == 0
          ? Batch.EMPTY
          : workspace.output.read(open, candidate.ordinal(), survivors);
    }
  }

  private final class ByTesting extends Batcher {

    private final boolean isAllSummed;
    private @Nullable List<Test> blockTests;

    ByTesting(int from, int to) {
      super(from, to);
      isAllSummed =
          tests.isEmpty() && workspace.output.hasOnlySums() && workspace.output.sumsAnyRun(open);
    }

    @Override
    void advance(SelectionVector chunk) {
      if (next % RowFilter.BLOCK_ROWS == 0) {
        blockTests = testsForBlock(next);
      }
      if (blockTests == null) {
        blocksSkipped++;
        next += RowFilter.BLOCK_ROWS;
        return;
      }
      chunk.setRun(next, isAllSummed ? end - next : Math.min(chunkRows, end - next));
      next += chunk.size();
      filter(chunk, blockTests);
    }
  }

  private final class ByBitmap extends Batcher {
    private final RowBits rows;

    ByBitmap(RowBits rows, int from, int to) {
      super(from, to);
      this.rows = rows;
    }

    @Override
    void advance(SelectionVector chunk) {
      boolean isShort = chunkRows < SelectionVector.CHUNK_ROWS;
      next = rows.fill(chunk, next, isShort ? Math.min(end, next + Math.max(64, chunkRows)) : end);
      filter(chunk, bestFirst(tests));
    }
  }
}
