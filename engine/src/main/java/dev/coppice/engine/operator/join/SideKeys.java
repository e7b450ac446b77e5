package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Computes the keys of one side of a join in the types that they are compared in, for one thread.
 */
final class SideKeys implements UnaryOperator<Batch> {
  private final List<Evaluator> evaluators;
  private final List<DataType> types;

  SideKeys(
      List<Expression> values,
      List<DataType> types,
      BatchLayout layout,
      ExpressionCompiler compiler) {
    this.evaluators = values.stream().map(value -> compiler.compile(value, layout)).toList();
    this.types = types;
  }

  /** The type in which a key is compared, given the working type of its build side. */
  static DataType typeOf(
      JoinKey key, DataType built, BatchLayout probe, ExpressionCompiler compiler) {
    return compiler.compile(key.left(), probe).type().commonWith(built).orElseThrow();
  }

  @Override
  public Batch apply(Batch rows) {
    List<Vector> columns = new ArrayList<>(evaluators.size());
    for (Evaluator evaluator : evaluators) {
      columns.add(KeyWidening.widen(evaluator.evaluate(rows), types.get(columns.size())));
    }
    return new Batch(columns, rows.size());
  }
}
