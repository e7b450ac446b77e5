package dev.coppice.engine.operator.join;

import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The ranges that the rows of a join's build side give to a column, at one end or both. */
final class RuntimeFilterRanges implements RuntimeFilterValues {
  /** More ranges than this are widened to the one that spans them. */
  private static final int MOST_RANGES = 1 << 15;

  private final @Nullable JoinBound low;
  private final @Nullable JoinBound high;
  private final int[] rows;
  private final Map<DataType, ValueSet> sets = new ConcurrentHashMap<>();

  RuntimeFilterRanges(List<JoinBound> bounds, int rowCount) {
    low = JoinBound.first(bounds, /* lower= */ true);
    high = JoinBound.first(bounds, /* lower= */ false);
    rows = JoinBound.rowsWithValues(bounds, rowCount);
  }

  @Override
  public ValueSet asValuesOf(DataType column) {
    return sets.computeIfAbsent(column, this::rangesOf);
  }

  private ValueSet rangesOf(DataType column) {
    if (rows.length > (low == null || high == null ? 0 : MOST_RANGES)) {
      return RangeSet.of(column, range(rowOfExtreme(low, -1), rowOfExtreme(high, 1)));
    }
    return RangeSet.of(column, Arrays.stream(rows).mapToObj(row -> range(row, row)).toList());
  }

  private int rowOfExtreme(@Nullable JoinBound bound, int sign) {
    int extreme = rows[0];
    for (int at = 1; bound != null && at < rows.length; at++) {
      YieldPoint.passAt(at);
      if (sign * bound.values().compare(rows[at], bound.values(), extreme) > 0) {
        extreme = rows[at];
      }
    }
    return extreme;
  }

  private Range range(int rowOfLow, int rowOfHigh) {
    return new Range(
        low == null ? null : low.values().get(rowOfLow),
        low != null && !low.inequality().isStrict(),
        high == null ? null : high.values().get(rowOfHigh),
        high != null && !high.inequality().isStrict());
  }
}
