package dev.coppice.engine.window;

import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.kernel.Conversions;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.AggregateCall;
import dev.coppice.planner.plan.WindowCall;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.LongVector;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that return the value of another row. */
final class OtherRow implements WindowFunction {
  static final Set<String> NAMES = Set.of("LAG", "LEAD", "FIRST_VALUE", "LAST_VALUE", "NTH_VALUE");

  private final String function;
  private final SortedRows rows;
  private final List<Frames.Run> frame;
  private final @Nullable LongVector offsets;

  /** The value of each row, then the default of each if there is one, then a NULL. */
  private final Vector choices;

  private final boolean hasDefault;

  /** The rows that count, which under IGNORE NULLS are those with a value. */
  private final int[] counted;

  /** How many of those come before each row. */
  private final int[] countedBefore;

  OtherRow(WindowCall call, SortedRows rows) {
    List<Variable> arguments = call.call().arguments();
    this.function = call.call().function();
    this.rows = rows;
    this.frame = Frames.runsOf(call.frame(), rows);
    this.offsets =
        arguments.size() < 2
            ? null
            : rows.counts(
                arguments.get(1),
                function.equals("NTH_VALUE") ? 1 : Long.MIN_VALUE,
                "the offset of " + function);
    this.hasDefault = arguments.size() > 2;

    DataType type = typeOf(call.call(), rows.layout());
    List<Vector> pieces = new ArrayList<>();
    valuesOf(call.call())
        .forEach(column -> pieces.add(Conversions.widen(rows.column(column), type)));
    pieces.add(Vectors.repeat(type, null, 1));
    choices = Vectors.concat(type, pieces);

    counted = call.ignoresNulls() ? Rows.notNull(pieces.get(0)) : Rows.range(0, rows.size());
    countedBefore = new int[rows.size() + 1];
    for (int row : counted) {
      countedBefore[row + 1] = 1;
    }
    for (int row = 0; row < rows.size(); row++) {
      countedBefore[row + 1] += countedBefore[row];
    }
  }

  static DataType typeOf(AggregateCall call, Layout layout) {
    return call.output()
        .type()
        .narrowedToScale(
            valuesOf(call).mapToInt(column -> layout.typeOf(column).scale()).max().orElseThrow());
  }

  /** The value and the default. */
  private static Stream<Variable> valuesOf(AggregateCall call) {
    return Stream.concat(call.arguments().stream().limit(1), call.arguments().stream().skip(2));
  }

  @Override
  public Vector values(int first, int count) {
    return choices.take(IntStream.range(first, first + count).map(this::choiceOf).toArray(), count);
  }

  private int choiceOf(int row) {
    if (offsets != null && offsets.isNull(row)) {
      return none();
    }
    long offset = offsets == null ? 1 : offsets.values()[row];
    return switch (function) {
      case "LAG" -> neighbour(row, -offset);
      case "LEAD" -> neighbour(row, offset);
      case "LAST_VALUE" -> lastInFrame(row);
      default -> nthInFrame(row, offset - 1);
    };
  }

  private int neighbour(int row, long distance) {
    if (distance == 0) {
      return row;
    }
    long at = distance < 0 ? countedBefore[row] + distance : countedBefore[row + 1] + distance - 1;
    if (at >= countedBefore[rows.partitionStart(row)]
        && at < countedBefore[rows.partitionEnd(row)]) {
      return counted[(int) at];
    }
    return hasDefault ? rows.size() + row : none();
  }

  private int nthInFrame(int row, long skip) {
    for (Frames.Run run : frame) {
      int from = countedBefore[run.first().applyAsInt(row)];
      int count = Math.max(0, countedBefore[run.end().applyAsInt(row)] - from);
      if (skip < count) {
        return counted[from + (int) skip];
      }
      skip -= count;
    }
    return none();
  }

  private int lastInFrame(int row) {
    for (int at = frame.size() - 1; at >= 0; at--) {
      int end = countedBefore[frame.get(at).end().applyAsInt(row)];
      if (end > countedBefore[frame.get(at).first().applyAsInt(row)]) {
        return counted[end - 1];
      }
    }
    return none();
  }

  private int none() {
    return choices.size() - 1;
  }
}
