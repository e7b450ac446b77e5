package dev.coppice.engine.expression;

import dev.coppice.engine.fusion.LoopBody;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.Logical;
import dev.coppice.planner.expression.Recheck;
import dev.coppice.planner.expression.Variable;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Turns expressions into trees of vector kernels, for one run of a statement. The compiler may be
 * shared between threads; what it returns may not.
 *
 * <p>An evaluator's working type depends only on the expression, the layout and the bindings, so
 * all threads agree on it.
 */
public record ExpressionCompiler(Bindings bindings) {

  public Evaluator compile(Expression expression, BatchLayout layout) {
    return over(layout).fused(expression);
  }

  /** An evaluator whose results are widened, without loss, to the given working type. */
  public Evaluator compile(Expression expression, BatchLayout layout, DataType workingType) {
    return Evaluators.widened(compile(expression, layout), workingType);
  }

  /** The values for a batch of any size, such as the whole build side of a join. */
  public Vector evaluate(Expression expression, BatchLayout layout, Batch rows) {
    Evaluator evaluator = compile(expression, layout);
    boolean isSliced = !(expression instanceof Variable) && !expression.type().isText();
    return (isSliced ? BatchSlicer.sliced(evaluator) : evaluator).evaluate(rows);
  }

  public Selector selector(Expression condition, BatchLayout layout) {
    EvaluatorBuilder values = over(layout);
    return FusedEvaluator.selector(condition, SelectorBuilder.selector(values, condition), values);
  }

  /** As much of a column as some expressions depend on: all of it, or just a timestamp's day. */
  public Evaluator determinant(List<Expression> expressions, Variable column, BatchLayout layout) {
    return compile(MemoizingEvaluator.determinant(expressions, column), layout);
  }

  /** A fused loop that an operator writes for itself. The author gives null if it has none. */
  public Fusion fusion(BatchLayout layout, Function<TermBuilder, @Nullable LoopBody> author) {
    return new Fusion(over(layout), author);
  }

  private EvaluatorBuilder over(BatchLayout layout) {
    return new EvaluatorBuilder(bindings, layout, /* withinEntries= */ false);
  }

  /** For whoever lets a row through because a lenient test failed on it. */
  public void demandRechecks() {
    bindings.needsRechecks().set(true);
  }

  /** A condition without those of its rechecks that are constant, and pass in this run. */
  public Expression withoutPassedRechecks(Expression condition) {
    return Logical.and(
        Logical.conjuncts(condition).stream().filter(term -> !isPassedRecheck(term)).toList());
  }

  private boolean isPassedRecheck(Expression term) {
    try {
      return term instanceof Recheck recheck
          && term.isConstant()
          && constant(recheck.condition()) instanceof Boolean truth
          && truth;
    } catch (CoppiceException raisedAgainIfNeeded) {
      return false;
    }
  }

  /** The value of an expression without variables, at its declared type. */
  public @Nullable Object constant(Expression expression) {
    Object value =
        compile(expression, BatchLayout.EMPTY).evaluate(ConstantEvaluator.ONE_ROW).get(0);
    return value == null ? null : Values.asDeclared(value, expression.type());
  }
}
