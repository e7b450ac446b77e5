package dev.coppice.engine.operator;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.BatchSlicer;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import java.util.List;
import java.util.function.Supplier;

/** Computes a select list. Long texts make it cut each batch into smaller ones. */
final class Projection {
  private Projection() {}

  static boolean makesText(Expression expression) {
    return expression.type().isText()
        && !(expression instanceof Variable)
        && !expression.isConstant();
  }

  /** The pipeline of these values, as the given columns. */
  static Pipeline of(
      Pipeline input,
      List<Variable> outputs,
      List<Expression> values,
      ExpressionCompiler compiler) {
    Supplier<List<Evaluator>> compile =
        () -> values.stream().map(each -> compiler.compile(each, input.layout())).toList();
    boolean makesText = values.stream().anyMatch(Projection::makesText);
    return input.expand(
        new BatchLayout(outputs, compile.get().stream().map(Evaluator::type).toList()),
        () -> {
          BatchSlicer slicer = new BatchSlicer(compile.get(), makesText);
          return batch -> BatchStream.ofRows(batch.size(), done -> slicer.next(batch, done));
        });
  }
}
