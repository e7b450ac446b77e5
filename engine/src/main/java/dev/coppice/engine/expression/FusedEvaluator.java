package dev.coppice.engine.expression;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.fusion.Loop;
import dev.coppice.engine.fusion.LoopBody;
import dev.coppice.engine.fusion.Register;
import dev.coppice.engine.fusion.Term;
import dev.coppice.planner.expression.Expression;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.DoubleVector;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes an expression in a fused loop where it can, and otherwise by its kernels. */
final class FusedEvaluator implements Evaluator {
  private static final long HAS_NULL = 1;
  private static final long FAILED = 2;

  private final Evaluator kernels;
  private final Fusion fusion;
  private @Nullable Term term;

  /** Used again until a result has a NULL, and so keeps it. */
  private boolean[] nulls = new boolean[0];

  FusedEvaluator(Expression expression, Evaluator kernels, EvaluatorBuilder builder) {
    this.kernels = kernels;
    this.fusion = new Fusion(builder, terms -> storing(terms.computed(expression)));
  }

  /** The same for a condition that selects rows. */
  static Selector selector(Expression condition, Selector kernels, EvaluatorBuilder builder) {
    Fusion fusion = new Fusion(builder, terms -> selecting(terms.computed(condition)));
    return (batch, rows) -> {
      Loop.Prepared loop = fusion.prepare(batch);
      int count = loop == null ? -1 : (int) loop.run((Object) rows);
      if (loop != null && count < 0) {
        fusion.pause();
      }
      return count < 0 ? kernels.select(batch, rows) : count;
    };
  }

  private static @Nullable LoopBody selecting(@Nullable Term condition) {
    if (condition == null) {
      return null;
    }
    Register keeps = condition.isTrue();
    return new LoopBody(
        List.of(keeps, condition.failed()),
        "int[] rows = (int[]) outputs[0]; int count = 0; long failed = 0;",
        "rows[count] = row; count += (int) %s; failed |= %s;".formatted(keeps, condition.failed()),
        "return failed == 0 ? count : -1;");
  }

  private @Nullable LoopBody storing(@Nullable Term result) {
    if (result == null || !result.type().equals(type())) {
      return null;
    }
    term = result;
    String element = type().isDiscrete() ? "long" : "double";
    String value = type().isDiscrete() ? "%s" : "Double.longBitsToDouble(%s)";
    return new LoopBody(
        List.of(result.value(), result.isNull(), result.failed()),
        "%s[] results = (%1$s[]) outputs[0]; boolean[] nulls = (boolean[]) outputs[1]; long flags = 0;"
            .formatted(element),
        "results[row] = %s; nulls[row] = %s != 0; flags |= %2$s * %3$s | %4$s * %5$s;"
            .formatted(
                value.formatted(result.value()),
                result.isNull(),
                HAS_NULL,
                result.failed(),
                FAILED),
        "return flags;");
  }

  @Override
  public DataType type() {
    return kernels.type();
  }

  @Override
  public Vector evaluate(Batch batch) {
    Loop.Prepared loop = fusion.prepare(batch);
    if (loop == null) {
      return kernels.evaluate(batch);
    }
    int size = batch.size();
    Object values = type().isDiscrete() ? new long[size] : new double[size];
    nulls = nulls.length < size ? new boolean[size] : nulls;
    long flags = loop.run(values, nulls);
    if ((flags & FAILED) != 0) {
      fusion.pause();
      return kernels.evaluate(batch);
    }
    boolean[] found = (flags & HAS_NULL) == 0 ? null : nulls;
    nulls = found == null ? nulls : new boolean[0];
    return values instanceof long[] longs
        ? new LongVector(type(), longs, size, found, fusion.boundsOf(requireNonNull(term).value()))
        : new DoubleVector((double[]) values, size, found);
  }
}
