package dev.coppice.engine.operator;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Selector;
import dev.coppice.engine.operator.join.HashJoin;
import dev.coppice.engine.operator.join.table.BuildResources;
import dev.coppice.engine.runtime.memory.MemoryAccount;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Literal;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.plan.Join;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.planner.plan.join.JoinKind;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;

/**
 * A join whose build side has failed on a value, as by a division by zero. A subquery must fail
 * only if some outer row evaluates it, so the error is raised for the first probe row that needs
 * the build side.
 */
final class FailedBuild {
  private FailedBuild() {}

  /** Not if the build side's rows are returned whatever the probe side has. */
  static boolean canWait(Join join, CoppiceException failure) {
    return FailureAnalysis.isOfValue(failure)
        && (join.kind().discardsUnmatchedRight() || join.kind() == JoinKind.MARK_IN);
  }

  /**
   * An IN that has only its guard beside its key can do without it once its build side is there, as
   * nothing reads the mark of a row that the guard stops. It then needs no test of pairs.
   */
  static Join withoutGuard(Join join) {
    return join.kind() == JoinKind.MARK_IN && join.residual() instanceof Variable
        ? join.withResidual(Literal.TRUE)
        : join;
  }

  static Pipeline join(
      Join join,
      CoppiceException failure,
      Pipeline probe,
      ExpressionCompiler compiler,
      MemoryAccount memory) {
    BatchLayout build = BatchLayout.ofNoRows(join.right().outputs());
    boolean dropsRows = join.kind().discardsUnmatchedLeft();
    // The binder gives the rows that reach a subquery as a column, among the terms of its join.
    Expression reaches =
        Logical.and(
            Logical.conjuncts(join.residual()).stream()
                .filter(term -> term instanceof Variable guard && probe.layout().contains(guard))
                .toList());
    Pipeline unaffected =
        probe.map(
            dropsRows ? BatchLayout.ofNoRows(join.outputs()) : probe.layout(),
            () -> {
              Selector selector = compiler.selector(reaches, probe.layout());
              return batch -> {
                if (selector.select(batch, new int[batch.size()]) > 0) {
                  throw failure;
                }
                return dropsRows ? Batch.EMPTY : batch;
              };
            });
    if (dropsRows) {
      return unaffected;
    }
    Batch noRows = Batch.concat(build.types(), List.of());
    return new HashJoin(
            join, join.outputs(), build, noRows, compiler, new BuildResources(memory, null))
        .probe(unaffected);
  }
}
