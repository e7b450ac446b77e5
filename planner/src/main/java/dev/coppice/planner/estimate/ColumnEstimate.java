package dev.coppice.planner.estimate;

import dev.coppice.storage.set.Range;
import org.jspecify.annotations.Nullable;

/**
 * What is guessed of one column's values.
 *
 * @param distinct at least 1, and NULL aside
 * @param range encloses the values, if known
 */
record ColumnEstimate(double distinct, double nullShare, @Nullable Range range) {
  ColumnEstimate {
    distinct = Math.max(1, distinct);
  }

  static ColumnEstimate ofDistinct(double distinct) {
    return new ColumnEstimate(distinct, 0, null);
  }

  ColumnEstimate withAtMost(double values) {
    return new ColumnEstimate(Math.min(distinct, values), nullShare, range);
  }

  /** After a share of the rows is kept at random: a value stays if any of its rows does. */
  ColumnEstimate thinned(double rows, double share) {
    return withAtMost(distinct * (1 - Math.pow(1 - share, Math.max(1, rows / distinct))));
  }
}
