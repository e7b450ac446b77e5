package dev.coppice.engine.expression;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.SumVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import dev.coppice.storage.core.work.YieldPoint;
import java.util.ArrayList;
import java.util.List;

/**
 * Evaluates expressions on as many rows at a time as their texts allow, for one thread. Select
 * lists, filters and join keys all follow its rule: a slice whose texts pass the limit is tried
 * again with fewer rows, and texts that are returned come in slices of about a megabyte.
 */
public final class BatchSlicer {
  private static final int SLICE_BYTES = 1 << 20;
  private static final int SHRINKAGE = 16;

  /** The first rows show how long the returned texts are. */
  private static final int TRIAL_ROWS = 8;

  /** Kernels pass few yield points, so a larger batch is always cut. */
  private static final int MOST_ROWS = 1 << 16;

  private final List<Evaluator> evaluators;
  private final boolean returnsText;
  private long sliceRows;

  /** The flag says whether any of the results is a computed text. */
  public BatchSlicer(List<Evaluator> evaluators, boolean returnsText) {
    this.evaluators = evaluators;
    this.returnsText = returnsText;
    this.sliceRows = returnsText ? TRIAL_ROWS : MOST_ROWS;
  }

  /** Computes a result that is no text in slices, and joins them. */
  static Evaluator sliced(Evaluator body) {
    BatchSlicer slicer = new BatchSlicer(List.of(body), /* returnsText= */ false);
    return Evaluators.of(
        body.type(),
        batch -> {
          List<Vector> slices = new ArrayList<>();
          int done = 0;
          do {
            Batch slice = slicer.next(batch, done);
            slices.add(slice.column(0));
            done += slice.size();
          } while (done < batch.size());
          return Vectors.concat(body.type(), slices);
        });
  }

  /** The values for the next slice of a batch, which starts at the given row. */
  public Batch next(Batch batch, int from) {
    if (from > 0) {
      YieldPoint.pass();
    }
    while (true) {
      int count = (int) Math.min(Math.max(1, sliceRows), batch.size() - from);
      if (count < batch.size() && batch.columns().stream().anyMatch(SumVector.class::isInstance)) {
        count = batch.size(); // A sum has no rows to cut.
      }
      try {
        Batch values =
            new Batch(TextBudget.evaluateAll(evaluators, batch.slice(from, count)), count);
        if (returnsText) {
          sliceRows = (long) SLICE_BYTES * count / Math.max(1, values.bytes());
        }
        return values;
      } catch (CoppiceException failure) {
        if (count <= 1 || sliceRows < count || !failure.isPast(ProductLimit.BATCH_TEXT_BYTES)) {
          throw failure;
        }
        sliceRows = count / SHRINKAGE;
      }
    }
  }
}
