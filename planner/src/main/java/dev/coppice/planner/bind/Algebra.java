package dev.coppice.planner.bind;

import dev.coppice.planner.tree.Convertlets;
import dev.coppice.planner.tree.Nodes;
import dev.coppice.planner.tree.Types;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql2rel.SqlToRelConverter;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.tools.RelBuilderFactory;

/** Turns a validated query into relational algebra, with no subqueries and its filters far down. */
final class Algebra {
  private static final RelBuilderFactory LITERAL_BUILDER =
      RelBuilder.proto(RelBuilder.Config.DEFAULT.withSimplify(false));

  private static final SqlToRelConverter.Config CONVERSION =
      SqlToRelConverter.config()
          .withExpand(false)
          .withTrimUnusedFields(false)
          .withRemoveSortInSubQuery(false)
          .withTopDownGeneralDecorrelationEnabled(true)
          .withRelBuilderConfigTransform(
              config -> config.withSimplify(false).withPushJoinCondition(false));

  private static final List<RelOptRule> PUSH_DOWN =
      Stream.<RelRule<?>>of(
              CoreRules.FILTER_INTO_JOIN,
              CoreRules.JOIN_CONDITION_PUSH,
              CoreRules.FILTER_PROJECT_TRANSPOSE,
              CoreRules.FILTER_AGGREGATE_TRANSPOSE,
              CoreRules.FILTER_SET_OP_TRANSPOSE,
              CoreRules.FILTER_MERGE,
              CoreRules.PROJECT_MERGE)
          .map(rule -> rule.config.withRelBuilderFactory(LITERAL_BUILDER).toRule())
          .toList();

  /** Its entry for subqueries leaves out the hidden sort keys, and the check of nullability. */
  private static final class Converter extends SqlToRelConverter {
    Converter(Validator validator, RelOptCluster cluster, Convertlets convertlets) {
      super(null, validator, validator.catalog(), cluster, convertlets, CONVERSION);
    }

    RelNode convert(SqlNode query) {
      try {
        return convertQueryRecursive(query, false, null).rel;
      } catch (AssertionError failure) {
        throw ValidationErrors.describe(failure).orElseThrow(() -> failure);
      }
    }
  }

  private Algebra() {}

  static RelNode of(SqlNode validated, Validator validator, Nodes nodes) {
    HepPlanner planner = new HepPlanner(HepProgram.builder().build());
    // Constants are folded later, by the engine's kernels. Calcite's executor would compile Java.
    planner.setExecutor((builder, constants, reduced) -> reduced.addAll(constants));
    RelOptCluster cluster = RelOptCluster.create(planner, new RexBuilder(Types.FACTORY));
    Convertlets convertlets = new Convertlets(nodes, cluster.getRexBuilder());
    RelNode converted = new Converter(validator, cluster, convertlets).convert(validated);
    return Rewrites.apply(Subqueries.remove(converted, convertlets), PUSH_DOWN);
  }
}
