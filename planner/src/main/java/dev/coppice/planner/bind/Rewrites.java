package dev.coppice.planner.bind;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;

/** Ways to change every node of a tree. */
final class Rewrites {
  private Rewrites() {}

  /** Applies rules until none matches. */
  static RelNode apply(RelNode root, List<RelOptRule> rules) {
    HepProgram program = HepProgram.builder().addRuleCollection(rules).build();
    // Equal subtrees stay apart, as they may be correlated with different rows.
    HepPlanner planner = new HepPlanner(program, null, true, null, RelOptCostImpl.FACTORY);
    planner.setRoot(root);
    return planner.findBestExp();
  }

  /** Rewrites the inputs and the subqueries of a node, and then the node. */
  static RelNode bottomUp(RelNode node, UnaryOperator<RelNode> rewrite) {
    List<RelNode> inputs =
        node.getInputs().stream().map(input -> bottomUp(input, rewrite)).toList();
    RelNode copy = inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs);
    RexShuttle intoSubqueries =
        new RexShuttle() {
          @Override
          public RexNode visitSubQuery(RexSubQuery subquery) {
            return ((RexSubQuery) super.visitSubQuery(subquery))
                .clone(bottomUp(subquery.rel, rewrite));
          }
        };
    return rewrite.apply(hasSubquery(copy) ? copy.accept(intoSubqueries) : copy);
  }

  /** Whether this node itself has a subquery in an expression. */
  static boolean hasSubquery(RelNode node) {
    return (node instanceof Filter filter && RexUtil.SubQueryFinder.containsSubQuery(filter))
        || (node instanceof Project project && RexUtil.SubQueryFinder.containsSubQuery(project))
        || (node instanceof Join join && RexUtil.SubQueryFinder.containsSubQuery(join));
  }

  /** This node and all those below it. */
  static Stream<RelNode> flatten(RelNode node) {
    return Stream.concat(Stream.of(node), node.getInputs().stream().flatMap(Rewrites::flatten));
  }
}
