package dev.coppice.planner.optimize;

import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.SharedValue;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Restriction;
import dev.coppice.planner.plan.Scan;
import dev.coppice.planner.plan.Series;
import dev.coppice.planner.plan.SharedScan;
import dev.coppice.planner.plan.SystemScan;
import dev.coppice.planner.plan.ValueRows;
import dev.coppice.planner.plan.With;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Who defines shared rows, and who reads them. */
final class Sharing {
  private Sharing() {}

  static IntStream idDefinedBy(Plan step) {
    if (step instanceof With with) {
      return IntStream.of(with.id());
    }
    return step instanceof Recursion recursion ? IntStream.of(recursion.id()) : IntStream.empty();
  }

  static boolean isRead(int id, Plan plan) {
    return !scansOf(id, plan).isEmpty() || isReadAsValue(id, plan);
  }

  static List<SharedScan> scansOf(int id, Plan plan) {
    return plan.flatten()
        .filter(step -> step instanceof SharedScan scan && scan.id() == id)
        .map(SharedScan.class::cast)
        .toList();
  }

  static boolean isReadAsValue(int id, Plan plan) {
    return plan.flatten()
        .flatMap(Sharing::expressionsOf)
        .flatMap(Expression::flatten)
        .anyMatch(node -> node instanceof SharedValue value && value.id() == id);
  }

  static boolean readsAnyValue(Expression expression) {
    return expression.contains(SharedValue.class::isInstance);
  }

  private static Stream<Expression> expressionsOf(Plan step) {
    if (step instanceof Filter filter) {
      return Stream.of(filter.condition());
    } else if (step instanceof Project project) {
      return project.expressions().stream();
    } else if (step instanceof Join join) {
      return Stream.concat(
          Stream.of(join.residual()),
          join.keys().stream().flatMap(key -> Stream.of(key.left(), key.right())));
    } else if (step instanceof Scan scan) {
      return scan.restrictions().stream()
          .filter(Restriction.ByCondition.class::isInstance)
          .map(each -> ((Restriction.ByCondition) each).condition());
    } else if (step instanceof Limit limit) {
      return Stream.concat(Stream.of(limit.offset()), Stream.ofNullable(limit.count()));
    } else if (step instanceof Series series) {
      return Stream.of(series.first(), series.last(), series.step());
    } else if (step instanceof ValueRows values) {
      return values.rows().stream().flatMap(List::stream);
    }
    return step instanceof SystemScan scan ? scan.arguments().stream() : Stream.empty();
  }
}
