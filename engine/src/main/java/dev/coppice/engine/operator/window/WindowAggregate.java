package dev.coppice.engine.operator.window;

import com.google.common.primitives.Ints;
import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.operator.aggregate.FrameAggregate;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.engine.operator.window.frame.FrameFunction;
import dev.coppice.engine.operator.window.frame.FrameFunctions;
import dev.coppice.engine.operator.window.frame.FrameRuns;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.expression.WindowFrame;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate over frames. It takes the {@link FrameFunction} that suits the call, and otherwise,
 * or once that has given up, merges the function's own states in a {@link FrameAggregate}.
 */
final class WindowAggregate implements WindowFunction {
  private static final Variable IS_FIRST = new Variable(-3, "is first", DataType.BOOLEAN);

  private final FrameBounds frames;
  private final boolean framesRepeat;
  private final FrameAggregate general;
  private @Nullable FrameFunction quick;

  private WindowAggregate(
      AggregateCall call,
      WindowFrame frame,
      BatchLayout layout,
      PagedRows pages,
      WindowPartitions rows) {
    frames = new FrameBounds(rows, frame);
    framesRepeat = frame.unit() != WindowFrame.Unit.ROWS;
    general = new FrameAggregate(call, layout, pages, rows.memory());
    quick = FrameFunctions.of(call, layout, pages, rows.memory()).orElse(null);
  }

  static Prepared prepare(WindowCall given, WindowPartitions rows) {
    WindowFrame frame = given.frame();
    AggregateCall call =
        given.call().function().is(FunctionTrait.IGNORES_DUPLICATES)
            ? withoutDistinct(given.call(), given.call().filter())
            : given.call();
    if (frame.isWholePartition(!rows.window().order().isEmpty())) {
      Vector totals =
          new FrameAggregate(call, rows.layout(), rows.pages(), rows.memory())
              .ofGroups(rows.partitions()::numbers, rows.partitions().marks().count());
      rows.memory().reserveFor(WindowPartitions.PURPOSE).resizeAsFarAsFree(totals.bytes());
      return own ->
          page -> {
            int[] partitions = own.partitions().numbers(page);
            return totals.take(partitions, partitions.length);
          };
    } else if (countsFirstOccurrences(call, frame)) {
      RowMarks firsts = firstOccurrences(call, rows);
      return own ->
          new WindowAggregate(
              withoutDistinct(call, IS_FIRST),
              frame,
              own.layout().plus(IS_FIRST),
              withMarks(own.pages(), firsts),
              own);
    }
    return own -> new WindowAggregate(call, frame, own.layout(), own.pages(), own);
  }

  /** Whether a call keeps the values of frames that reach an end of their partition. */
  static boolean holdsPartitions(WindowCall call, WindowPartitions rows) {
    WindowFrame frame = call.frame();
    return (call.call().distinct() || call.call().function().is(FunctionTrait.SORTS_ARGUMENT))
        && (frame.start().isUnbounded() || frame.end().isUnbounded())
        && !frame.isWholePartition(!rows.window().order().isEmpty())
        && !countsFirstOccurrences(call.call(), frame);
  }

  private static AggregateCall withoutDistinct(AggregateCall call, @Nullable Variable filter) {
    return new AggregateCall(
        call.output(), call.function(), call.arguments(), false, filter, call.order());
  }

  /**
   * In a frame from the partition's start, the distinct values are at the rows where each first
   * occurs. Texts that are read as numbers can differ and yet be the same.
   */
  private static boolean countsFirstOccurrences(AggregateCall call, WindowFrame frame) {
    return call.distinct()
        && frame.start().isUnbounded()
        && frame.exclusion() == WindowFrame.Exclusion.NO_OTHERS
        && call.order().isEmpty()
        && (call.function() == StandardFunction.COUNT
            || call.arguments().stream().noneMatch(each -> each.type().isText()))
        && !call.function().is(FunctionTrait.SORTS_ROWS);
  }

  private static RowMarks firstOccurrences(AggregateCall call, WindowPartitions rows) {
    PagedRows pages = rows.pages();
    RowMarks.Builder marks = new RowMarks.Builder(pages.size(), rows.memory());
    KeyTable values =
        new KeyTable(
            rows.layout().select(call.arguments()).types(),
            rows.memory().reserveFor(WindowPartitions.PURPOSE));
    int[] positions = rows.layout().positionsOf(call.arguments());
    // By value, the end of the partition in which it was seen last.
    int[] seenUntil = {};
    for (int page = 0; page < pages.pageCount(); page++) {
      YieldPoint.pass();
      int[] ids = values.insert(pages.page(page).select(positions));
      seenUntil = Ints.ensureCapacity(seenUntil, values.size(), seenUntil.length);
      int[] ends = rows.partitions().ends(page);
      Variable filter = call.filter();
      boolean[] skipped =
          filter == null ? null : ((LongVector) rows.column(filter, page)).notTrue();
      for (int at = 0; at < ids.length; at++) {
        if (seenUntil[ids[at]] != ends[at] && (skipped == null || !skipped[at])) {
          seenUntil[ids[at]] = ends[at];
          marks.mark(pages.startOf(page) + at);
        }
      }
    }
    values.release();
    return marks.build();
  }

  private static PagedRows withMarks(PagedRows pages, RowMarks marks) {
    return pages.withPages(
        page -> {
          Batch rows = pages.page(page);
          long[] truths = new long[rows.size()];
          Arrays.setAll(truths, at -> marks.at(pages.startOf(page) + at));
          return rows.plus(
              List.of(new LongVector(DataType.BOOLEAN, truths, truths.length, null, 1)));
        });
  }

  @Override
  public Vector values(int page) {
    List<FrameRuns> runs = frames.runs(page);
    if (!framesRepeat || runs.size() > 1) {
      return of(runs);
    }
    // Peers mostly have the same frame, which is computed once.
    int[] firsts = runs.get(0).firsts();
    int[] ends = runs.get(0).ends();
    int[] frameOfRow = new int[firsts.length];
    int[] rowOfFrame = new int[firsts.length];
    int last = 0;
    for (int at = 1; at < firsts.length; at++) {
      int difference = (firsts[at] ^ firsts[at - 1]) | (ends[at] ^ ends[at - 1]);
      last += -difference >>> 31;
      frameOfRow[at] = last;
      rowOfFrame[last] = at;
    }
    int count = last + 1;
    return count == firsts.length
        ? of(runs)
        : of(List.of(
                new FrameRuns(
                    RowNumbers.take(firsts, rowOfFrame, count),
                    RowNumbers.take(ends, rowOfFrame, count))))
            .take(frameOfRow, frameOfRow.length);
  }

  private Vector of(List<FrameRuns> runs) {
    Vector values = quick == null ? null : quick.of(runs);
    if (values != null) {
      return values;
    }
    quick = null;
    return general.ofFrames(
        runs.stream().map(each -> each.firsts().clone()).toList(),
        runs.stream().map(each -> each.ends().clone()).toList());
  }
}
