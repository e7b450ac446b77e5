package dev.coppice.engine.runtime.pipeline;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.BatchSlicer;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.vector.Batch;
import java.util.List;
import java.util.function.Function;

/**
 * A select list over a pipeline's rows. Long texts make it cut each batch into smaller ones.
 *
 * @param values one for each output
 */
public record Projection(
    Pipeline input, List<Variable> outputs, List<Expression> values, ExpressionCompiler compiler) {
  /** All the columns of some rows, as they are. */
  public static Projection identity(Pipeline rows, ExpressionCompiler compiler) {
    List<Variable> columns = rows.layout().variables();
    return new Projection(rows, columns, List.copyOf(columns), compiler);
  }

  public static boolean makesText(Expression expression) {
    return expression.type().isText()
        && !(expression instanceof Variable)
        && !expression.isConstant();
  }

  public Expression valueOf(Variable output) {
    return values.get(outputs.indexOf(output));
  }

  /** Just some of the outputs. */
  public Projection select(List<Variable> wanted) {
    return new Projection(input, wanted, wanted.stream().map(this::valueOf).toList(), compiler);
  }

  public BatchLayout layout() {
    return new BatchLayout(outputs, compile().stream().map(Evaluator::type).toList());
  }

  public Pipeline pipeline() {
    return input.expand(layout(), this::operator);
  }

  /** Computes the outputs for batches of the input, on one thread. */
  public Function<Batch, BatchStream> operator() {
    BatchSlicer slicer =
        new BatchSlicer(compile(), values.stream().anyMatch(Projection::makesText));
    return batch -> BatchStream.ofRows(batch.size(), done -> slicer.next(batch, done));
  }

  private List<Evaluator> compile() {
    return values.stream().map(each -> compiler.compile(each, input.layout())).toList();
  }
}
