package dev.coppice.engine.expression;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.List;

/**
 * CASE. Each result is computed for its own rows, and the pieces are put back in row order.
 *
 * @param results one for each condition, and then that of ELSE
 */
record CaseEvaluator(
    DataType type, List<LazyOperand<Selector>> conditions, List<LazyOperand<Evaluator>> results)
    implements Evaluator {
  static CaseEvaluator of(
      DataType declared,
      List<LazyOperand<Selector>> conditions,
      List<LazyOperand<Evaluator>> results) {
    int scale =
        results.stream().mapToInt(result -> result.compiled().type().scale()).max().orElse(0);
    DataType type = declared.narrowedToScale(scale);
    return new CaseEvaluator(
        type,
        conditions,
        results.stream()
            .map(result -> result.map(value -> Evaluators.widened(value, type)))
            .toList());
  }

  @Override
  public Vector evaluate(Batch batch) {
    if (batch.size() == 0) {
      return Evaluators.empty(type);
    }
    RemainingRows open = new RemainingRows(batch);
    List<Vector> pieces = new ArrayList<>();
    int[] placeOfRow = new int[batch.size()];
    int placed = 0;
    long textBytes = 0;
    for (int branch = 0; placed < batch.size(); branch++) {
      boolean isElse = branch == conditions.size();
      int count = isElse ? open.count() : open.claim(conditions.get(branch));
      int[] rows = isElse ? open.rows() : open.claimed();
      if (count > 0) {
        LazyOperand<Evaluator> result = results.get(branch);
        Batch input = result.input(batch, rows, count);
        Vector piece = result.compiled().evaluate(input);
        pieces.add(piece);
        ProductLimit.BATCH_TEXT_BYTES.check(textBytes += TextBudget.computedBytes(piece, input));
        for (int i = 0; i < count; i++) {
          placeOfRow[rows[i]] = placed + i;
        }
        placed += count;
      }
    }
    return pieces.size() == 1
        ? pieces.get(0)
        : Vectors.concat(type, pieces).take(placeOfRow, batch.size());
  }
}
