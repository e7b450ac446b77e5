package dev.coppice.engine.operator.window;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.engine.runtime.spill.PagedRows;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.AnalyticFunction;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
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

  ValueFunctions(WindowCall call, WindowPartitions rows) {
    this.function = (AnalyticFunction) call.call().function();
    this.arguments = call.call().arguments();
    this.type = typeOf(call.call(), rows.layout());
    this.rows = rows;
    this.frames = new FrameBounds(rows, call.frame());
    PagedRows pages = rows.pages();
    int position = rows.layout().positionOf(arguments.get(0));
    this.counted =
        call.ignoresNulls()
            ? new RowMarks(
                pages.size(),
                row -> !pages.pageOf(row).column(position).isNull(row % pages.pageRows()),
                rows.memory().reserveFor(WindowPartitions.PURPOSE))
            : null;
  }

  static DataType typeOf(AggregateCall call, BatchLayout layout) {
    // The value and the default.
    Stream<Variable> values =
        Stream.concat(call.arguments().stream().limit(1), call.arguments().stream().skip(2));
    int scale = values.mapToInt(column -> layout.typeOf(column).scale()).max().orElseThrow();
    return call.output().type().narrowedToScale(scale);
  }

  @Override
  public Vector values(int first, int count) {
    int[] sources = sourcesOf(first, count);
    Variable value = arguments.get(0);
    int[] present = Arrays.stream(sources).filter(row -> row >= 0).toArray();
    BatchLayout layout = rows.layout();
    Vector found = rows.pages().take(layout.positionOf(value), layout.typeOf(value), present);
    // The values that were found, then a NULL, then each row's default.
    List<Vector> choices = new ArrayList<>();
    choices.add(Conversions.widen(found, type));
    choices.add(Vectors.repeat(type, null, 1));
    boolean hasDefault = arguments.size() > 2;
    if (hasDefault) {
      choices.add(Conversions.widen(rows.column(arguments.get(2), first, count), type));
    }
    int[] chosen = new int[count];
    int next = 0;
    for (int at = 0; at < count; at++) {
      boolean isDefault = hasDefault && sources[at] == OUTSIDE;
      chosen[at] = sources[at] >= 0 ? next++ : found.size() + (isDefault ? 1 + at : 0);
    }
    return Vectors.concat(type, choices).take(chosen, count);
  }

  private int[] sourcesOf(int first, int count) {
    Vector given = arguments.size() < 2 ? null : rows.column(arguments.get(1), first, count);
    long least = function == AnalyticFunction.NTH_VALUE ? 1 : Long.MIN_VALUE;
    LongVector offsets =
        given == null ? null : WindowPartitions.counts(given, least, "the offset of " + function);
    List<FrameBounds.Run> frame = frames.runs(first, count);
    int[] sources = new int[count];
    for (int at = 0; at < count; at++) {
      long offset = offsets == null ? 1 : offsets.values()[at];
      sources[at] =
          offsets != null && offsets.isNull(at)
              ? NONE
              : switch (function) {
                case LAG -> neighbour(first + at, -offset);
                case LEAD -> neighbour(first + at, offset);
                case LAST_VALUE -> lastIn(frame, first + at);
                default -> nthIn(frame, first + at, offset - 1);
              };
    }
    return sources;
  }

  private int neighbour(int row, long distance) {
    if (distance == 0) {
      return row;
    }
    long at = distance < 0 ? countedBefore(row) + distance : countedBefore(row + 1) + distance - 1;
    return at >= countedBefore(rows.partitions().startOf(row))
            && at < countedBefore(rows.partitions().endOf(row))
        ? countedRow(at)
        : OUTSIDE;
  }

  private int nthIn(List<FrameBounds.Run> frame, int row, long skip) {
    for (FrameBounds.Run run : frame) {
      int from = countedBefore(run.first().applyAsInt(row));
      int count = Math.max(0, countedBefore(run.end().applyAsInt(row)) - from);
      if (skip < count) {
        return countedRow(from + skip);
      }
      skip -= count;
    }
    return NONE;
  }

  private int lastIn(List<FrameBounds.Run> frame, int row) {
    for (int at = frame.size() - 1; at >= 0; at--) {
      int end = countedBefore(frame.get(at).end().applyAsInt(row));
      if (end > countedBefore(frame.get(at).first().applyAsInt(row))) {
        return countedRow(end - 1L);
      }
    }
    return NONE;
  }

  private int countedBefore(int row) {
    return counted == null ? row : counted.before(row);
  }

  private int countedRow(long number) {
    return counted == null ? (int) number : counted.nth(number);
  }
}
