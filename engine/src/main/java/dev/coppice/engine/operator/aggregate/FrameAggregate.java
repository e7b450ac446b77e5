package dev.coppice.engine.operator.aggregate;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.accumulator.Accumulator;
import dev.coppice.engine.accumulator.GroupIds;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.engine.operator.sort.RowOrder;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.Sort;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * An aggregate function over any runs of some rows, as window frames are. The whole pages of a run
 * come from one {@link SegmentTree}, and its two ends from trees of single pages' rows.
 */
public final class FrameAggregate {
  /** How many rows the frames that are computed together may hold, if their states keep rows. */
  private static final int ROWS_AT_ONCE = 1 << 17;

  private static final int CACHED_TREES = 8;
  private static final String PURPOSE = "a window function";

  private final AggregateCall call;
  private final BatchLayout layout;
  private final boolean needsPositions;
  private final PagedRows rows;
  private final MemoryAccount memory;
  private final SegmentTree ofPages;

  /** By page, the one that was used last at the end. */
  private final Map<Integer, SegmentTree> ofRows = new LinkedHashMap<>(16, 0.75f, true);

  public FrameAggregate(
      AggregateCall call, BatchLayout layout, PagedRows rows, MemoryAccount memory) {
    // States are merged in no particular order, so each row carries its position in the window's.
    needsPositions = call.function().is(FunctionTrait.SORTS_ROWS);
    List<Sort.Key> order = new ArrayList<>(call.order());
    if (needsPositions) {
      order.add(new Sort.Key(RowOrder.POSITION, false, false));
    }
    this.call =
        new AggregateCall(
            call.output(),
            call.function(),
            call.arguments(),
            call.distinct(),
            call.filter(),
            order);
    this.layout = needsPositions ? layout.plus(RowOrder.POSITION) : layout;
    this.rows = rows;
    this.memory = memory;
    int pages = rows.pageCount();
    Supplier<Accumulator> eachPage = () -> aggregateAll(this::numberAtEachRow, pages);
    this.ofPages = new SegmentTree(pages, eachPage, this::newState, memory.reserveFor(PURPOSE));
  }

  /** An empty state of a call's function, whether or not the call is DISTINCT. */
  public static Accumulator stateOf(AggregateCall call, BatchLayout layout, MemoryAccount memory) {
    AggregateCall plain =
        new AggregateCall(
            call.output(), call.function(), call.arguments(), false, call.filter(), call.order());
    return new AggregateInput(plain, layout, memory).accumulator();
  }

  /** The function's value for each of some groups. It asks for those of each page's rows. */
  public Vector ofGroups(IntFunction<int[]> groupsOfPage, int groupCount) {
    return finish(aggregateAll(groupsOfPage, groupCount), groupCount);
  }

  /**
   * The function's value for each of some frames. A frame is one or more runs of rows; the arrays
   * hold the first row and the end of one run of each frame, and are used up.
   */
  public Vector ofFrames(List<int[]> firsts, List<int[]> ends) {
    YieldPoint.pass();
    int count = firsts.get(0).length;
    Accumulator result = newState();
    if (count > 1 && result.growsWithRows() && rowsIn(firsts, ends) > ROWS_AT_ONCE) {
      Vector first = ofFrames(slices(firsts, 0, count / 2), slices(ends, 0, count / 2));
      Vector rest = ofFrames(slices(firsts, count / 2, count), slices(ends, count / 2, count));
      ProductLimit.BATCH_TEXT_BYTES.check(
          first.bytes() + rest.bytes() - TextOutput.roomBeyondBatch(count));
      return Vectors.concat(result.type(), List.of(first, rest));
    }
    for (int run = 0; run < firsts.size(); run++) {
      mergeRuns(result, firsts.get(run), ends.get(run));
    }
    return finish(result, count);
  }

  private static long rowsIn(List<int[]> firsts, List<int[]> ends) {
    long count = 0;
    for (int run = 0; run < firsts.size(); run++) {
      for (int frame = 0; frame < firsts.get(run).length; frame++) {
        count += Math.max(0, ends.get(run)[frame] - firsts.get(run)[frame]);
      }
    }
    return count;
  }

  private static List<int[]> slices(List<int[]> edges, int from, int to) {
    return edges.stream().map(each -> Arrays.copyOfRange(each, from, to)).toList();
  }

  private void mergeRuns(Accumulator result, int[] firsts, int[] ends) {
    if (rows.pageCount() == 1) {
      treeOf(0).mergeRuns(result, firsts, ends);
      return;
    }
    int[] firstPages = new int[firsts.length];
    int[] endPages = new int[firsts.length];
    int[] headEnds = new int[firsts.length];
    int[] tailFirsts = new int[firsts.length];
    for (int frame = 0; frame < firsts.length; frame++) {
      firstPages[frame] = firsts[frame] == 0 ? 0 : rows.pageOf(firsts[frame] - 1) + 1;
      headEnds[frame] = Math.min(ends[frame], rows.startOf(firstPages[frame]));
    }
    for (int frame = 0; frame < firsts.length; frame++) {
      endPages[frame] = ends[frame] == rows.size() ? rows.pageCount() : rows.pageOf(ends[frame]);
      tailFirsts[frame] = Math.max(headEnds[frame], rows.startOf(endPages[frame]));
    }
    mergeWithinPages(result, firsts, headEnds);
    ofPages.mergeRuns(result, firstPages, endPages);
    mergeWithinPages(result, tailFirsts, ends);
  }

  /** Merges runs that each lie within a page, page by page. The first array is used up. */
  private void mergeWithinPages(Accumulator result, int[] firsts, int[] ends) {
    for (int next = 0; next < firsts.length; next++) {
      if (firsts[next] < ends[next]) {
        int page = rows.pageOf(firsts[next]);
        int start = rows.startOf(page);
        int end = rows.startOf(page + 1);
        int[] from = new int[firsts.length];
        int[] to = new int[firsts.length];
        for (int frame = next; frame < firsts.length; frame++) {
          if (firsts[frame] < ends[frame] && firsts[frame] >= start && firsts[frame] < end) {
            from[frame] = firsts[frame] - start;
            to[frame] = ends[frame] - start;
            firsts[frame] = ends[frame];
          }
        }
        treeOf(page).mergeRuns(result, from, to);
      }
    }
  }

  private SegmentTree treeOf(int page) {
    if (ofRows.size() == CACHED_TREES && !ofRows.containsKey(page)) {
      requireNonNull(ofRows.remove(ofRows.keySet().iterator().next())).release();
    }
    return ofRows.computeIfAbsent(page, this::newTreeOf);
  }

  private SegmentTree newTreeOf(int page) {
    Batch own = pageAt(page);
    Supplier<Accumulator> eachRow =
        () -> {
          AggregateInput input = new AggregateInput(call, layout, memory);
          input.add(own, new GroupIds(RowNumbers.range(0, own.size()), own.size()));
          return input.accumulator();
        };
    return new SegmentTree(own.size(), eachRow, this::newState, memory.reserveFor(PURPOSE));
  }

  private Accumulator newState() {
    return new AggregateInput(call, layout, memory).accumulator();
  }

  private int[] numberAtEachRow(int page) {
    int[] numbers = new int[rows.startOf(page + 1) - rows.startOf(page)];
    Arrays.fill(numbers, page);
    return numbers;
  }

  private Accumulator aggregateAll(IntFunction<int[]> groupsOfPage, int groupCount) {
    AggregateInput input = new AggregateInput(call, layout, memory);
    MemoryAccount.Reservation reservation = memory.reserveFor(PURPOSE);
    for (int page = 0; page < rows.pageCount(); page++) {
      YieldPoint.pass();
      input.add(pageAt(page), new GroupIds(groupsOfPage.apply(page), groupCount));
      reservation.resize(input.accumulator().bytes());
    }
    reservation.resize(0);
    return input.accumulator();
  }

  private Batch pageAt(int page) {
    Batch own = rows.page(page);
    return needsPositions ? RowOrder.withPositions(own, rows.startOf(page)) : own;
  }

  private static Vector finish(Accumulator state, int count) {
    Vector values = state.result(count);
    state.release();
    return values;
  }
}
