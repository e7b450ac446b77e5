package dev.coppice.planner.plan.analysis;

import dev.coppice.planner.plan.Aggregate;
import dev.coppice.planner.plan.Filter;
import dev.coppice.planner.plan.Generate;
import dev.coppice.planner.plan.GroupingSets;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.Limit;
import dev.coppice.planner.plan.Plan;
import dev.coppice.planner.plan.PlanVisitor;
import dev.coppice.planner.plan.Project;
import dev.coppice.planner.plan.Recursion;
import dev.coppice.planner.plan.Sort;
import dev.coppice.planner.plan.Union;
import dev.coppice.planner.plan.Window;
import dev.coppice.planner.plan.With;
import dev.coppice.planner.plan.join.JoinKind;
import java.util.Set;

/** A yes-or-no property of one plan node. Rewrites ask for these, and need not list the nodes. */
public enum PlanTrait {
  /** Its rows come in the order of its input's. */
  KEEPS_ORDER,
  /** Each row of its first input is sure to reach the output. */
  KEEPS_EVERY_ROW,
  /**
   * Dropping input rows by a column that it passes on drops just the output rows with those values.
   */
  PASSES_FILTERS,
  /** It picks out some rows, as opposed to taking whole tables. */
  SELECTS_ROWS,
  /** Its result depends on the order in which rows arrive, or on chance. */
  NONDETERMINISTIC;

  private static final Traits TRAITS = new Traits();

  public boolean holdsFor(Plan node) {
    return node.accept(TRAITS).contains(this);
  }

  private static final class Traits implements PlanVisitor.LeavesAlike<Set<PlanTrait>> {
    @Override
    public Set<PlanTrait> visitLeaf(Plan.Leaf leaf) {
      return Set.of(SELECTS_ROWS);
    }

    @Override
    public Set<PlanTrait> visitFilter(Filter filter) {
      return Set.of(KEEPS_ORDER, PASSES_FILTERS, SELECTS_ROWS);
    }

    @Override
    public Set<PlanTrait> visitProject(Project project) {
      return Set.of(KEEPS_ORDER, KEEPS_EVERY_ROW, PASSES_FILTERS);
    }

    @Override
    public Set<PlanTrait> visitJoin(Join join) {
      return join.kind() == JoinKind.LEFT || join.mark() != null
          ? Set.of(KEEPS_EVERY_ROW)
          : Set.of();
    }

    @Override
    public Set<PlanTrait> visitAggregate(Aggregate aggregate) {
      return Set.of(aggregate.keys().isEmpty() ? SELECTS_ROWS : PASSES_FILTERS);
    }

    @Override
    public Set<PlanTrait> visitGroupingSets(GroupingSets grouping) {
      return Set.of();
    }

    @Override
    public Set<PlanTrait> visitWindow(Window window) {
      return Set.of(KEEPS_EVERY_ROW, NONDETERMINISTIC);
    }

    @Override
    public Set<PlanTrait> visitSort(Sort sort) {
      return Set.of(KEEPS_EVERY_ROW, PASSES_FILTERS);
    }

    @Override
    public Set<PlanTrait> visitLimit(Limit limit) {
      return Set.of(KEEPS_ORDER, SELECTS_ROWS, NONDETERMINISTIC);
    }

    @Override
    public Set<PlanTrait> visitGenerate(Generate generate) {
      return Set.of(KEEPS_ORDER, NONDETERMINISTIC);
    }

    @Override
    public Set<PlanTrait> visitUnion(Union union) {
      return Set.of();
    }

    @Override
    public Set<PlanTrait> visitWith(With with) {
      return Set.of();
    }

    @Override
    public Set<PlanTrait> visitRecursion(Recursion recursion) {
      return Set.of();
    }
  }
}
