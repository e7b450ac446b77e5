package dev.coppice.engine.expression;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.fusion.Loop;
import dev.coppice.engine.fusion.LoopBody;
import dev.coppice.engine.fusion.Register;
import dev.coppice.planner.plan.analysis.FailureAnalysis;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongBounds;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Offers one thread's batches to a fused loop. The loop is not even written until many rows have
 * come, and is left alone for a while after each batch that it could not take.
 */
public final class Fusion {
  /** So many rows take the kernels longer than writing a loop's source does. */
  private static final int WAITING_ROWS = 1 << 15;

  private final EvaluatorBuilder kernels;
  private final Function<TermBuilder, @Nullable LoopBody> author;
  private final boolean isForced;
  private @Nullable Loop loop;
  private List<Evaluator> inputs = List.of();
  private long rowsToWait;

  /** The author gives null if there is nothing for a loop to do. */
  Fusion(EvaluatorBuilder kernels, Function<TermBuilder, @Nullable LoopBody> author) {
    this.kernels = kernels;
    this.author = author;
    rowsToWait = rowsToWait(kernels.bindings());
    isForced = rowsToWait == 0;
  }

  /** How many rows come before the first that is offered. */
  public static long rowsToWait(Bindings bindings) {
    return switch (bindings.session().options().fusion()) {
      case OFF -> Long.MAX_VALUE;
      case ADAPTIVE -> WAITING_ROWS;
      case FORCED -> 0;
    };
  }

  /** The loop for a batch, or null if the batch is left to the kernels. */
  public Loop.@Nullable Prepared prepare(Batch batch) {
    if (rowsToWait > 0 || batch.size() == 0) {
      rowsToWait -= batch.size();
      return null;
    }
    try {
      Loop.Prepared prepared = loop == null && !write() ? null : bind(batch);
      if (prepared != null) {
        return prepared;
      }
    } catch (CoppiceException failure) {
      // The kernels will raise it again, unless it came from a row that a guard keeps away.
      if (!FailureAnalysis.isOfValue(failure) && !failure.isPast(ProductLimit.BATCH_TEXT_BYTES)) {
        throw failure;
      }
    }
    pause();
    return null;
  }

  /** For a caller that found the loop of no use after all. */
  public void pause() {
    rowsToWait = loop == null ? Long.MAX_VALUE : isForced ? 0 : WAITING_ROWS;
  }

  /** The bounds of one of the loop's results, in the batch that was last prepared. */
  public LongBounds boundsOf(Register result) {
    return requireNonNull(loop).boundsOf(result);
  }

  private boolean write() {
    TermBuilder terms = new TermBuilder(kernels);
    LoopBody body = author.apply(terms);
    Loop written = body == null ? null : new Loop(terms.program(), body, isForced);
    if (written != null && written.isSmallEnough()) {
      loop = written;
      inputs = written.inputs().stream().map(terms::input).toList();
    }
    return loop != null;
  }

  private Loop.@Nullable Prepared bind(Batch batch) {
    return requireNonNull(loop)
        .prepare(TextBudget.evaluateAll(inputs, batch), batch.size(), WAITING_ROWS);
  }
}
