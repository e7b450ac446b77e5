package dev.coppice.planner.plan;

import org.jspecify.annotations.Nullable;

/**
 * An operation whose meaning depends on the kind of plan node. It has no fallback, so a new node
 * does not compile until every operation handles it.
 */
public interface PlanVisitor<R extends @Nullable Object> {
  R visitScan(Scan scan);

  R visitSharedScan(SharedScan scan);

  R visitFileScan(FileScan scan);

  R visitSystemScan(SystemScan scan);

  R visitSeries(Series series);

  R visitValueRows(ValueRows values);

  R visitFilter(Filter filter);

  R visitProject(Project project);

  R visitJoin(Join join);

  R visitAggregate(Aggregate aggregate);

  R visitGroupingSets(GroupingSets grouping);

  R visitWindow(Window window);

  R visitSort(Sort sort);

  R visitLimit(Limit limit);

  R visitGenerate(Generate generate);

  R visitUnion(Union union);

  R visitWith(With with);

  R visitRecursion(Recursion recursion);

  /** A visitor that treats today's leaves alike, but for those whose methods it overrides. */
  interface LeavesAlike<R extends @Nullable Object> extends PlanVisitor<R> {
    R visitLeaf(Plan.Leaf leaf);

    @Override
    default R visitScan(Scan scan) {
      return visitLeaf(scan);
    }

    @Override
    default R visitSharedScan(SharedScan scan) {
      return visitLeaf(scan);
    }

    @Override
    default R visitFileScan(FileScan scan) {
      return visitLeaf(scan);
    }

    @Override
    default R visitSystemScan(SystemScan scan) {
      return visitLeaf(scan);
    }

    @Override
    default R visitSeries(Series series) {
      return visitLeaf(series);
    }

    @Override
    default R visitValueRows(ValueRows values) {
      return visitLeaf(values);
    }
  }
}
