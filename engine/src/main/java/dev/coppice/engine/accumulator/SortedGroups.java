package dev.coppice.engine.accumulator;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.kernel.number.NumericRange;
import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.FloatingDecimal;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of all groups, sorted within each, and the ordered-set aggregates over them. */
public final class SortedGroups {

  private static final BigDecimal HALF = new BigDecimal("0.5");

  private final DataType type;
  private final Batch rows;

  /** Where each group's rows start, and then where the last one's end. */
  private final int[] starts;

  /** The type is that of the results. */
  SortedGroups(DataType type, Batch rows, int[] starts) {
    this.type = type;
    this.rows = rows;
    this.starts = starts;
  }

  /** The middle of the first column. */
  public Vector median() {
    return interpolated(rows.column(0), group -> HALF);
  }

  /** The point that lies a fraction, the first column, of the way through the second. */
  public Vector continuousPercentile() {
    return interpolated(rows.column(1), this::fraction);
  }

  /** PERCENTILE_DISC: the first column is the fraction, and the second has the values. */
  public Vector discretePercentile() {
    return pick(rows.column(1), this::rowAtFraction);
  }

  private int rowAtFraction(int group) {
    BigDecimal reached = fraction(group).multiply(BigDecimal.valueOf(size(group)));
    return starts[group] + Math.max(0, reached.setScale(0, RoundingMode.CEILING).intValue() - 1);
  }

  public Vector first() {
    return pick(rows.column(0), group -> starts[group]);
  }

  /** The most frequent value of the first column; of several, the first. */
  public Vector mode() {
    Vector values = rows.column(0);
    return pick(
        values,
        group -> {
          int best = starts[group];
          int longest = 0;
          int first = best;
          for (int row = first; row < starts[group + 1]; row++) {
            first = values.compare(first, values, row) == 0 ? first : row;
            if (row - first > longest) {
              longest = row - first;
              best = first;
            }
          }
          return best;
        });
  }

  /**
   * The texts of the first column, joined.
   *
   * @param separators what goes before each row but a group's first
   * @param distinct whether a text is left out when its group has had it
   */
  public Vector joined(Function<Batch, Vector> separators, boolean distinct) {
    TextVector texts = (TextVector) rows.column(0);
    TextVector between = (TextVector) separators.apply(rows);
    int[] identities = distinct ? Ranking.of(texts).ranks() : RowNumbers.range(0, rows.size());
    int[] lastGroup = new int[rows.size()];
    Arrays.fill(lastGroup, -1);
    // All the groups are done at once, so there is room for what their rows hold or commonly make.
    TextOutput out =
        new TextOutput(
            groupCount(),
            texts.entries().byteCount() + (long) TextOutput.COMMON_BYTES * rows.size());
    boolean[] nulls = new boolean[groupCount()];
    for (int group = 0; group < groupCount(); group++) {
      nulls[group] = size(group) == 0;
      for (int row = starts[group]; row < starts[group + 1]; row++) {
        if (lastGroup[identities[row]] != group) {
          lastGroup[identities[row]] = group;
          if (row > starts[group] && !between.isNull(row)) {
            Utf8.at(between, row).appendTo(out);
          }
          Utf8.at(texts, row).appendTo(out);
        }
      }
      out.endEntry();
    }
    return TextVector.plain(DataType.TEXT, out.build(), nulls);
  }

  private Vector interpolated(Vector values, IntFunction<BigDecimal> fractions) {
    List<@Nullable Object> results = new ArrayList<>(groupCount());
    for (int group = 0; group < groupCount(); group++) {
      if (size(group) == 0) {
        results.add(null);
        continue;
      }
      BigDecimal place = fractions.apply(group).multiply(BigDecimal.valueOf(size(group) - 1));
      int row = starts[group] + place.intValue();
      BigDecimal weight = place.subtract(BigDecimal.valueOf(place.intValue()));
      Object next = requireNonNull(values.get(row + weight.signum()));
      results.add(between(requireNonNull(values.get(row)), next, weight));
    }
    return Vectors.of(type, results);
  }

  private Object between(Object from, Object to, BigDecimal weight) {
    if (from instanceof Double start && to instanceof Double end) {
      return start.equals(end)
          ? start
          : start * (1 - weight.doubleValue()) + end * weight.doubleValue();
    }
    BigDecimal start = Values.toNumber(from, type);
    BigDecimal point = Values.toNumber(to, type).subtract(start).multiply(weight).add(start);
    point =
        type.isFloating()
            ? FloatingDecimal.round(point)
            : point.setScale(type.scale(), RoundingMode.HALF_UP);
    if (type.isFloating()
        ? !FloatingDecimal.isInRange(point)
        : point.precision() > DataType.MAX_PRECISION) {
      throw NumericRange.overflow("a percentile", type);
    }
    return Values.fromNumber(point, type);
  }

  private BigDecimal fraction(int group) {
    Vector fractions = rows.column(0);
    Number given = (Number) requireNonNull(fractions.get(starts[group]));
    for (int row = starts[group] + 1; row < starts[group + 1]; row++) {
      if (fractions.compare(row, fractions, starts[group]) != 0) {
        throw new CoppiceException(
            ErrorCode.INVALID_ARGUMENT,
            "a percentile takes one fraction for all the rows of a group, not %s and %s"
                .formatted(Values.toSql(given), Values.toSql(fractions.get(row))));
      }
    }
    if (Values.compare(given, 0L) < 0 || Values.compare(given, 1L) > 0) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT,
          "the fraction of a percentile must be 0 to 1, not " + Values.toSql(given));
    }
    return given instanceof Double value
        ? BigDecimal.valueOf(value)
        : Values.toNumber(given, fractions.type());
  }

  private Vector pick(Vector values, IntUnaryOperator rowOfGroup) {
    int[] picked = new int[groupCount()];
    Arrays.setAll(picked, group -> size(group) == 0 ? -1 : rowOfGroup.applyAsInt(group));
    return PickedValue.pick(values, picked);
  }

  private int groupCount() {
    return starts.length - 1;
  }

  private int size(int group) {
    return starts[group + 1] - starts[group];
  }
}
