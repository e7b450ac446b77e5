package dev.coppice.engine.operator;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.BatchSlicer;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.TextBudget;
import dev.coppice.engine.runtime.pipeline.BatchStream;
import dev.coppice.engine.runtime.pipeline.Pipeline;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Computes some expressions for one thread. If they make texts, it first tries a few rows, and cuts
 * each batch into pieces whose texts come to about a megabyte.
 */
final class Projection implements Function<Batch, BatchStream> {
  private static final int PIECE_BYTES = 1 << 20;
  private static final int FIRST_ROWS = 8;

  private final List<Evaluator> evaluators;
  private final boolean makesText;
  private final BatchSlicer slicer = new BatchSlicer();

  private Projection(List<Expression> expressions, BatchLayout input, ExpressionCompiler compiler) {
    evaluators = expressions.stream().map(each -> compiler.compile(each, input)).toList();
    makesText = expressions.stream().anyMatch(Projection::makesText);
    if (makesText) {
      slicer.limitTo(FIRST_ROWS);
    }
  }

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
    Supplier<Projection> compile = () -> new Projection(values, input.layout(), compiler);
    return input.expand(new BatchLayout(outputs, compile.get().types()), compile::get);
  }

  private List<DataType> types() {
    return evaluators.stream().map(Evaluator::type).toList();
  }

  @Override
  public BatchStream apply(Batch batch) {
    return new BatchStream() {
      private int done;

      @Override
      public @Nullable Batch next() {
        if (done == batch.size()) {
          return null;
        }
        Batch result = slicer.next(batch, done, Projection.this::compute);
        done += result.size();
        return result;
      }
    };
  }

  private Batch compute(Batch rows) {
    Batch result = new Batch(TextBudget.evaluateAll(evaluators, rows), rows.size());
    if (makesText) {
      slicer.limitTo((long) PIECE_BYTES * rows.size() / Math.max(1, result.bytes()));
    }
    return result;
  }
}
