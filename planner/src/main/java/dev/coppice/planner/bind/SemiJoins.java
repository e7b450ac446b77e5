package dev.coppice.planner.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Turns {@code IN} and {@code [NOT] EXISTS}, as terms of a filter, into semi and anti joins.
 *
 * <pre>
 * Filter(p AND EXISTS(Filter(q AND correlated, S)), R)
 *   becomes  Filter(p, SemiJoin(correlated, R, Filter(q, S)))
 * </pre>
 *
 * <p>The general decorrelator would do for these too, but it reads R twice when the correlation is
 * not an equality.
 */
final class SemiJoins {
  private final Filter filter;
  private final RexBuilder builder;
  private final int width;

  private SemiJoins(Filter filter) {
    this.filter = filter;
    builder = filter.getCluster().getRexBuilder();
    width = filter.getRowType().getFieldCount();
  }

  static RelNode rewrite(Filter filter) {
    SemiJoins joins = new SemiJoins(filter);
    RelNode joined = filter.getInput();
    List<RexNode> kept = new ArrayList<>();
    for (RexNode term : RelOptUtil.conjunctions(filter.getCondition())) {
      RelNode join = joins.joinFor(term, joined);
      if (join == null) {
        kept.add(term);
      } else {
        joined = join;
      }
    }
    return joins.filtered(filter, joined, kept);
  }

  private RelNode filtered(Filter original, RelNode input, List<RexNode> terms) {
    return terms.isEmpty()
        ? input
        : original.copy(original.getTraitSet(), input, RexUtil.composeConjunction(builder, terms));
  }

  private @Nullable RelNode joinFor(RexNode term, RelNode left) {
    boolean negated = term.isA(SqlKind.NOT);
    RexNode test = negated ? ((RexCall) term).getOperands().get(0) : term;
    if (!(test instanceof RexSubQuery subquery)
        || !(test.isA(SqlKind.EXISTS) || (test.isA(SqlKind.IN) && !negated))
        || !subquery.getOperands().stream()
            .allMatch(each -> isPlain(each) && !RexUtil.containsCorrelation(each))) {
      return null;
    }
    RelNode right = subquery.rel;
    RexNode selected = builder.makeInputRef(right, 0);
    List<RexNode> terms = new ArrayList<>();
    if (isCorrelated(right)) {
      if (right instanceof Project project
          && project.getProjects().stream().allMatch(SemiJoins::isPlain)) {
        selected = project.getProjects().get(0);
        right = project.getInput();
      }
      if (right instanceof Filter inner) {
        List<RexNode> local = new ArrayList<>();
        for (RexNode each : RelOptUtil.conjunctions(inner.getCondition())) {
          (isPlain(each) && RexUtil.containsCorrelation(each) ? terms : local).add(each);
        }
        right = filtered(inner, inner.getInput(), local);
      }
      if (isCorrelated(right)) {
        return null;
      }
    }
    terms.replaceAll(this::overJoin);
    if (test.isA(SqlKind.IN)) {
      terms.add(
          0,
          builder.makeCall(
              SqlStdOperatorTable.EQUALS, subquery.getOperands().get(0), overJoin(selected)));
    }
    if (terms.stream().anyMatch(RexUtil::containsCorrelation)) {
      return null;
    }
    RexNode condition = RexUtil.composeConjunction(builder, terms);
    return LogicalJoin.create(
        left, right, List.of(), condition, Set.of(), negated ? JoinRelType.ANTI : JoinRelType.SEMI);
  }

  private static boolean isPlain(RexNode expression) {
    return RexUtil.SubQueryFinder.find(expression) == null;
  }

  private static boolean isCorrelated(RelNode query) {
    return !RelOptUtil.getVariablesUsed(query).isEmpty();
  }

  /** An expression of the subquery, over the columns of both sides of the join. */
  private RexNode overJoin(RexNode expression) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef column) {
            return new RexInputRef(width + column.getIndex(), column.getType());
          }

          @Override
          public RexNode visitFieldAccess(RexFieldAccess access) {
            return access.getReferenceExpr() instanceof RexCorrelVariable row
                    && filter.getVariablesSet().contains(row.id)
                ? builder.makeInputRef(filter.getInput(), access.getField().getIndex())
                : access;
          }
        });
  }
}
