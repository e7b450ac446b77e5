package dev.coppice.engine.operator.join;

import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An inequality of a join, with its right side computed for every build row.
 *
 * @param values NULL for a row that can match nothing
 */
record JoinBound(Inequality inequality, Vector values) {
  /** The first lower or upper bound among some. */
  static @Nullable JoinBound first(List<JoinBound> bounds, boolean lower) {
    return bounds.stream()
        .filter(each -> each.inequality.isLowerBound() == lower)
        .findFirst()
        .orElse(null);
  }
}
