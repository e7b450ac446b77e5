package dev.coppice.planner.explain;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.JoinKey;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Restriction;
import java.util.HashMap;
import java.util.Map;

/** Finds the join behind each of a plan's {@link Restriction.ByJoin} restrictions. */
final class Feeds {
  private final Map<Integer, Source> sources = new HashMap<>();

  /** Where a restriction's keys come from: a value of each row of a build side. */
  record Source(Plan build, Expression value) {}

  Feeds(Plan root) {
    for (Plan plan : root.flatten().toList()) {
      if (plan instanceof Join join) {
        for (JoinKey key : join.keys()) {
          if (key.feed() != null) {
            sources.put(key.feed().id(), new Source(join.right(), key.right()));
          }
        }
      }
    }
  }

  Source sourceOf(Restriction.ByJoin restriction) {
    return requireNonNull(sources.get(restriction.feed()));
  }
}
