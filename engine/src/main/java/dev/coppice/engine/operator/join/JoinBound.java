package dev.coppice.engine.operator.join;

import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An inequality of a join, with its right side computed for every build row.
 *
 * @param values NULL for a row that can match nothing
 */
record JoinBound(Inequality inequality, Vector values) {
  /** The build rows for which no bound is NULL. */
  static int[] rowsWithValues(List<JoinBound> bounds, int rowCount) {
    boolean[] nulls = null;
    for (JoinBound bound : bounds) {
      nulls = RowNumbers.eitherNull(nulls, bound.values.nulls(), rowCount);
    }
    YieldPoint.passBefore(rowCount);
    return nulls == null ? RowNumbers.range(0, rowCount) : RowNumbers.where(nulls, false, rowCount);
  }

  /** The first lower or upper bound among some. */
  static @Nullable JoinBound first(List<JoinBound> bounds, boolean lower) {
    return bounds.stream()
        .filter(each -> each.inequality.isLowerBound() == lower)
        .findFirst()
        .orElse(null);
  }
}
