package dev.coppice.engine.accumulator.ordered;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.accumulator.PickedValue;
import dev.coppice.engine.kernel.text.TextOutput;
import dev.coppice.engine.kernel.text.Utf8;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Ranking;
import dev.coppice.storage.core.vector.TextArray;
import dev.coppice.storage.core.vector.TextVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of all groups, sorted within each, and the ordered-set aggregates over them. */
public final class SortedGroups {
  private static final int AHEAD = 256;

  private final DataType type;
  private final Batch rows;

  /** Where each group's rows start, and then where the last one's end. */
  private final int[] starts;

  @SuppressWarnings("UnusedVariable") // It keeps the compiler from dropping the loop in touch.
  private int touched;

  /** The type is that of the results. */
  SortedGroups(DataType type, Batch rows, int[] starts) {
    this.type = type;
    this.rows = rows;
    this.starts = starts;
  }

  /** A percentile of the last column. Any column before it has the fraction. */
  Vector percentile(OrderStatistic.Kind kind) {
    Vector values = rows.column(rows.columns().size() - 1);
    List<@Nullable Object> results = new ArrayList<>(groupCount());
    for (int group = 0; group < groupCount(); group++) {
      YieldPoint.passAt(group);
      int size = size(group);
      if (size == 0) {
        results.add(null);
        continue;
      }
      Percentile percentile =
          kind.percentile(type, rows.columns().size() > 1 ? fraction(group) : BigDecimal.ZERO);
      int row = starts[group] + (int) percentile.rank(size);
      Object low = requireNonNull(values.get(row));
      Object high = percentile.liesBetween(size) ? requireNonNull(values.get(row + 1)) : low;
      results.add(kind == OrderStatistic.Kind.DISCRETE ? low : percentile.between(low, high, size));
    }
    return Vectors.of(type, results);
  }

  public Vector first() {
    return pick(rows.column(0), group -> starts[group]);
  }

  /** The most frequent value of the first column; of several, the first. */
  Vector mode() {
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
    int[] identities = distinct ? Ranking.of(texts).ranks() : new int[0];
    int[] lastGroup = new int[identities.length];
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
        YieldPoint.passAt(row);
        if (row % AHEAD == 0) {
          touch(texts, row, Math.min(rows.size(), row + AHEAD));
        }
        if (distinct) {
          if (lastGroup[identities[row]] == group) {
            continue;
          }
          lastGroup[identities[row]] = group;
        }
        if (row > starts[group] && !between.isNull(row)) {
          Utf8.at(between, row).appendTo(out);
        }
        Utf8.at(texts, row).appendTo(out);
      }
      out.endEntry();
    }
    return TextVector.plain(DataType.TEXT, out.build(), nulls);
  }

  /** Texts lie at random, and in a loop this short the processor waits for many of them at once. */
  private void touch(TextVector texts, int from, int to) {
    TextArray entries = texts.entries();
    byte[] bytes = entries.bytes();
    int[] codes = texts.codes();
    for (int row = from; row < to && bytes.length > 0; row++) {
      touched += bytes[Math.max(0, entries.end(codes[row]) - 1)];
    }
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
    return Percentile.fractionAt(fractions, starts[group]);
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
