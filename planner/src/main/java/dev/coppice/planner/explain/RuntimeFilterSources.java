package dev.coppice.planner.explain;

import static java.util.Objects.requireNonNull;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.join.Inequality;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.planner.plan.scan.Restriction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the join behind each of a plan's {@link Restriction.ByJoin} restrictions. */
final class RuntimeFilterSources {
  private final Map<Integer, Source> sources = new HashMap<>();

  /**
   * Where a restriction's values come from.
   *
   * @param key the value that each row of the build side gives; null if it gives bounds
   */
  record Source(Plan build, @Nullable Expression key, List<Inequality> bounds) {}

  RuntimeFilterSources(Plan root) {
    for (Join join : root.nodesOf(Join.class)) {
      for (JoinKey key : join.keys()) {
        if (key.runtimeFilter() != null) {
          sources.put(key.runtimeFilter().id(), new Source(join.right(), key.right(), List.of()));
        }
      }
      for (Inequality bound : join.inequalities()) {
        if (bound.runtimeFilter() != null) {
          Source empty = new Source(join.right(), null, new ArrayList<>());
          sources.computeIfAbsent(bound.runtimeFilter(), unused -> empty).bounds().add(bound);
        }
      }
    }
  }

  Source sourceOf(Restriction.ByJoin restriction) {
    return requireNonNull(sources.get(restriction.runtimeFilter()));
  }

  /** The restriction as a predicate. */
  String describe(Restriction.ByJoin restriction, PredicateText text) {
    Source source = sourceOf(restriction);
    String joined = text.of(restriction.joined());
    return source.key() != null
        ? "%s IN KEYS(%s)".formatted(joined, text.of(source.key()))
        : source.bounds().stream()
            .map(bound -> bound.operator().symbol() + text.of(bound.right()))
            .collect(Collectors.joining(" AND ", joined + " IN RANGES(", ")"));
  }
}
