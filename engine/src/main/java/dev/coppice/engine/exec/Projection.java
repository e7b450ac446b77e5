package dev.coppice.engine.exec;

import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.HeldTexts;
import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.pipeline.BatchStream;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.Maximum;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import java.util.List;
import java.util.function.Function;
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
  private int mostRows;

  Projection(List<Expression> expressions, Layout input, ExpressionCompiler compiler) {
    evaluators = expressions.stream().map(each -> compiler.compile(each, input)).toList();
    makesText =
        expressions.stream()
            .anyMatch(
                each -> each.type().isText() && !(each instanceof Variable) && !each.isConstant());
    mostRows = makesText ? FIRST_ROWS : Integer.MAX_VALUE;
  }

  List<DataType> types() {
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
        Batch result = tryRows(batch.slice(done, Math.min(mostRows, batch.size() - done)));
        done += result.size();
        return result;
      }
    };
  }

  /** No rows if these were too many. */
  private Batch tryRows(Batch rows) {
    try {
      Batch result = new Batch(HeldTexts.evaluateAll(evaluators, rows), rows.size());
      if (makesText) {
        long fitting = (long) PIECE_BYTES * rows.size() / Math.max(1, result.bytes());
        mostRows = (int) Math.max(1, Math.min(Integer.MAX_VALUE, fitting));
      }
      return result;
    } catch (CoppiceException failure) {
      if (rows.size() == 1 || !failure.isPast(Maximum.BATCH_TEXT_BYTES)) {
        throw failure;
      }
      mostRows = 1;
      return Batch.EMPTY;
    }
  }
}
