package dev.coppice.storage.core.set;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ends of ranges as vectors, so that rows are tested without boxing. */
final class RangeEnds {
  private final List<Range> ranges;

  /** NULL where a range is unbounded. */
  private final Vector lows;

  private final Vector highs;

  RangeEnds(DataType type, List<Range> ranges) {
    this.ranges = ranges;
    lows = ends(type, ranges, true);
    highs = ends(type, ranges, false);
  }

  boolean contain(Vector values, int row) {
    int low = 0;
    int high = ranges.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      Range range = ranges.get(middle);
      if (!highs.isNull(middle)
          && values.compare(row, highs, middle) >= (range.includesHigh() ? 1 : 0)) {
        low = middle + 1;
      } else if (!lows.isNull(middle)
          && values.compare(row, lows, middle) < (range.includesLow() ? 0 : 1)) {
        high = middle;
      } else {
        return true;
      }
    }
    return false;
  }

  private static Vector ends(DataType type, List<Range> ranges, boolean lower) {
    List<@Nullable Object> ends = new ArrayList<>();
    for (Range range : ranges) {
      Object end = lower ? range.low() : range.high();
      ends.add(
          end instanceof Number number && !type.isDiscrete() ? (Object) number.doubleValue() : end);
    }
    return Vectors.of(type, ends);
  }
}
