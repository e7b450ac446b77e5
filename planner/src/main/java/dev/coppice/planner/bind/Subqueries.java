package dev.coppice.planner.bind;

import com.google.common.collect.ImmutableSet;
import dev.coppice.planner.tree.Convertlets;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.RelFactories;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql2rel.TopDownGeneralDecorrelator;
import org.apache.calcite.tools.RelBuilder;

/**
 * Replaces subqueries with joins, and steers Calcite's decorrelator past the cases it gets wrong.
 */
final class Subqueries {
  private static final List<RelOptRule> REMOVAL =
      List.of(
          CoreRules.FILTER_SUB_QUERY_TO_MARK_CORRELATE,
          CoreRules.PROJECT_SUB_QUERY_TO_MARK_CORRELATE,
          CoreRules.JOIN_SUB_QUERY_TO_CORRELATE);

  private final Convertlets convertlets;

  private Subqueries(Convertlets convertlets) {
    this.convertlets = convertlets;
  }

  static RelNode remove(RelNode query, Convertlets convertlets) {
    RelNode simple = Rewrites.bottomUp(query, Subqueries::prepare);
    if (Rewrites.flatten(simple).noneMatch(Rewrites::hasSubquery)) {
      return simple;
    }
    RelNode correlated =
        Rewrites.bottomUp(Rewrites.apply(simple, REMOVAL), new Subqueries(convertlets)::guard);
    RelBuilder builder = RelFactories.LOGICAL_BUILDER.create(query.getCluster(), null);
    return TopDownGeneralDecorrelator.decorrelateQuery(correlated, builder);
  }

  private static RelNode prepare(RelNode node) {
    RexBuilder builder = node.getCluster().getRexBuilder();
    if (node instanceof Join join
        && join.getJoinType() == JoinRelType.INNER
        && Rewrites.hasSubquery(join)) {
      RelNode product =
          LogicalJoin.create(
              join.getLeft(),
              join.getRight(),
              List.of(),
              builder.makeLiteral(true),
              Set.of(),
              JoinRelType.INNER);
      return prepare(
          LogicalFilter.create(
              product, join.getCondition(), ImmutableSet.copyOf(join.getVariablesSet())));
    } else if (node instanceof Filter filter) {
      // A join condition that every branch of an OR repeats must become a term of its own.
      RexNode factored =
          RexUtil.flatten(builder, RexUtil.pullFactors(builder, filter.getCondition()));
      return SemiJoins.rewrite(filter.copy(filter.getTraitSet(), filter.getInput(), factored));
    } else if (node instanceof Aggregate aggregate && aggregatesOuterColumns(aggregate)) {
      throw new CoppiceException(
          ErrorCode.UNSUPPORTED,
          "an aggregate of the outer query's columns is not supported in a subquery; compute it outside");
    }
    return node;
  }

  /** By the standard such a call belongs to the outer query, but Calcite would leave it here. */
  private static boolean aggregatesOuterColumns(Aggregate aggregate) {
    return aggregate.getInput() instanceof Project arguments
        && aggregate.getAggCallList().stream()
            .flatMap(call -> call.getArgList().stream())
            .map(arguments.getProjects()::get)
            .anyMatch(
                each ->
                    RexUtil.SubQueryFinder.find(each) == null
                        && RexUtil.containsCorrelation(each)
                        && !RexUtil.containsInputRef(each));
  }

  private RelNode guard(RelNode node) {
    if (!(node instanceof Correlate correlate)) {
      return node;
    }
    RexShuttle equalities = hideEqualities(correlate);
    RelNode right = Rewrites.bottomUp(correlate.getRight(), each -> each.accept(equalities));
    if (correlate.getJoinType() == JoinRelType.LEFT && hasBuriedTotal(right)) {
      RexNode value = convertlets.hideValue(RexInputRef.of(0, right.getRowType()));
      right =
          LogicalProject.create(
              right, List.of(), List.of(value), right.getRowType().getFieldNames(), Set.of());
    }
    return correlate.copy(correlate.getTraitSet(), List.of(correlate.getLeft(), right));
  }

  /**
   * Given {@code s.a = outer.x}, the decorrelator drops the term and evaluates the subquery for
   * every {@code s.a}. That loses a condition if there is also {@code s.b = outer.x}, and it fails
   * a scalar subquery for a repeated value that no outer row asks about.
   */
  private RexShuttle hideEqualities(Correlate correlate) {
    boolean mayFail = Rewrites.flatten(correlate.getRight()).anyMatch(Subqueries::isSingleValue);
    Set<RexNode> equated = new HashSet<>();
    return new RexShuttle() {
      @Override
      public RexNode visitCall(RexCall call) {
        boolean hides = false;
        if (call.isA(SqlKind.EQUALS) || call.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
          for (RexNode operand : call.getOperands()) {
            hides |= operand instanceof RexFieldAccess && (!equated.add(operand) || mayFail);
          }
        }
        return hides ? convertlets.hideEquality(call) : super.visitCall(call);
      }
    };
  }

  /**
   * The decorrelator lets an aggregate over no rows return no row, where that gives the same NULL.
   * It does not when the row is counted or joined on its way up. A projection that it cannot see
   * through makes it keep the row.
   */
  private static boolean hasBuriedTotal(RelNode subquery) {
    RelNode top = subquery;
    while (top instanceof Project) {
      top = top.getInput(0);
    }
    return top.getInputs().stream()
        .flatMap(Rewrites::flatten)
        .anyMatch(each -> each instanceof Aggregate aggregate && aggregate.getGroupCount() == 0);
  }

  private static boolean isSingleValue(RelNode node) {
    return node instanceof Aggregate aggregate
        && aggregate.getAggCallList().stream()
            .anyMatch(call -> call.getAggregation().getKind() == SqlKind.SINGLE_VALUE);
  }
}
