package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.operator.window.frame.FrameRuns;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that return the value of another row. */
final class ValueFunctions implements WindowFunction {
  /** In place of a row: the value is NULL. */
  private static final int NONE = -1;

  /** In place of a row: the value is the call's default, if it has one. */
  private static final int OUTSIDE = -2;

  private final AnalyticFunction function;
  private final List<Variable> arguments;
  private final DataType type;
  private final WindowPartitions rows;
  private final FrameBounds frames;

  /** Under IGNORE NULLS, the rows that have a value; otherwise all rows count. */
  private final @Nullable RowMarks counted;

  private final RowMarks.@Nullable Cursor cursor;

  private ValueFunctions(WindowCall call, WindowPartitions rows, @Nullable RowMarks counted) {
    this.function = (AnalyticFunction) call.call().function();
    this.arguments = call.call().arguments();
    this.type = typeOf(call.call(), rows.layout());
    this.rows = rows;
    this.frames = new FrameBounds(rows, call.frame());
    this.counted = counted;
    this.cursor = counted == null ? null : counted.new Cursor();
  }

  static Prepared prepare(WindowCall call, WindowPartitions rows) {
    RowMarks counted = call.ignoresNulls() ? notNull(call.call().arguments().get(0), rows) : null;
    return own -> new ValueFunctions(call, own, counted);
  }

  private static RowMarks notNull(Variable value, WindowPartitions rows) {
    PagedRows pages = rows.pages();
    RowMarks.Builder marks = new RowMarks.Builder(pages.size(), rows.memory());
    for (int page = 0; page < pages.pageCount(); page++) {
      Vector column = rows.column(value, page);
      byte[] flags = new byte[column.size()];
      for (int at = 0; at < flags.length; at++) {
        flags[at] = (byte) (column.isNull(at) ? 0 : 1);
      }
      marks.mark(pages.startOf(page), flags);
    }
    return marks.build();
  }

  static DataType typeOf(AggregateCall call, BatchLayout layout) {
    // The value and the default.
    Stream<Variable> values =
        Stream.concat(call.arguments().stream().limit(1), call.arguments().stream().skip(2));
    int scale = values.mapToInt(column -> layout.typeOf(column).scale()).max().orElseThrow();
    return call.output().type().narrowedToScale(scale);
  }

  @Override
  public Vector values(int page) {
    int[] sources = sourcesOf(page);
    int count = sources.length;
    // A row with no source reads that of the row before, whose page is at hand.
    int[] present = new int[count];
    boolean[] missing = new boolean[count];
    int source = rows.pages().startOf(page);
    int signs = 0;
    for (int at = 0; at < count; at++) {
      int absent = sources[at] >> 31;
      source = (source & absent) | (sources[at] & ~absent);
      present[at] = source;
      missing[at] = absent != 0;
      signs |= absent;
    }
    Variable value = arguments.get(0);
    BatchLayout layout = rows.layout();
    Vector found = rows.pages().take(layout.positionOf(value), layout.typeOf(value), present);
    if (signs != 0) {
      found = found.withNulls(RowNumbers.eitherNull(found.nulls(), missing, count));
    }
    found = Conversions.widen(found, type);
    if (arguments.size() < 3) {
      return found;
    }
    Vector defaults = Conversions.widen(rows.column(arguments.get(2), page), type);
    int[] chosen = new int[count];
    Arrays.setAll(chosen, at -> sources[at] == OUTSIDE ? count + at : at);
    return Vectors.concat(type, List.of(found, defaults)).take(chosen, count);
  }

  private int[] sourcesOf(int page) {
    long least = function == AnalyticFunction.NTH_VALUE ? 1 : Long.MIN_VALUE;
    LongVector offsets =
        arguments.size() < 2
            ? null
            : WindowPartitions.counts(
                rows.column(arguments.get(1), page), least, "the offset of " + function);
    int[] sources =
        switch (function) {
          case LAG -> neighbours(page, offsets, -1);
          case LEAD -> neighbours(page, offsets, 1);
          case LAST_VALUE -> lastIn(frames.runs(page));
          default -> nthIn(frames.runs(page), offsets);
        };
    for (int at = 0; offsets != null && offsets.nulls() != null && at < sources.length; at++) {
      sources[at] = offsets.isNull(at) ? NONE : sources[at];
    }
    return sources;
  }

  private int[] neighbours(int page, @Nullable LongVector offsets, int sign) {
    int first = rows.pages().startOf(page);
    int[] starts = rows.partitions().starts(page);
    int[] ends = rows.partitions().ends(page);
    int[] sources = new int[starts.length];
    for (int at = 0; at < sources.length; at++) {
      long distance = offsets == null ? sign : sign * offsets.values()[at];
      long source =
          counted == null ? first + at + distance : countedNeighbour(first + at, distance);
      int outside = (int) (((source - starts[at]) | (ends[at] - 1L - source)) >> 63);
      sources[at] = ((int) source & ~outside) | (OUTSIDE & outside);
    }
    return sources;
  }

  private int countedNeighbour(int row, long distance) {
    long number =
        distance < 0 ? countedBefore(row) + distance : countedBefore(row + 1) + distance - 1;
    return distance == 0 ? row : number < 0 ? -1 : countedRow(number);
  }

  private int[] nthIn(List<FrameRuns> frame, @Nullable LongVector places) {
    int[] sources = new int[frame.get(0).size()];
    Arrays.fill(sources, NONE);
    int[] passed = new int[sources.length];
    for (FrameRuns runs : frame) {
      for (int at = 0; at < sources.length; at++) {
        int from = countedBefore(runs.firsts()[at]);
        int count = countedBefore(runs.ends()[at]) - from;
        long skip = (places == null ? 0 : places.values()[at] - 1) - passed[at];
        if (skip >= 0 && skip < count) {
          sources[at] = countedRow(from + skip);
        }
        passed[at] += count;
      }
    }
    return sources;
  }

  private int[] lastIn(List<FrameRuns> frame) {
    int[] sources = new int[frame.get(0).size()];
    Arrays.fill(sources, NONE);
    for (FrameRuns runs : frame) {
      for (int at = 0; at < sources.length; at++) {
        int end = countedBefore(runs.ends()[at]);
        int last = end == 0 ? NONE : countedRow(end - 1L);
        sources[at] = last >= runs.firsts()[at] ? last : sources[at];
      }
    }
    return sources;
  }

  private int countedBefore(int row) {
    return counted == null ? row : counted.before(row);
  }

  private int countedRow(long number) {
    return cursor == null ? (int) number : cursor.nth(number);
  }
}
