package dev.coppice.engine.expression;

import dev.coppice.storage.core.error.ProductLimit;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.List;

/**
 * CASE. Each result is computed for its own rows, and the values are put back in row order.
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
    List<LazyOperand<Evaluator>> widened =
        results.stream().map(each -> each.map(value -> Evaluators.widened(value, type))).toList();
    return new CaseEvaluator(type, conditions, widened);
  }

  @Override
  public Vector evaluate(Batch batch) {
    if (batch.size() == 0) {
      return Evaluators.empty(type);
    }
    RemainingRows remaining = new RemainingRows(batch);
    List<Vector> branches = new ArrayList<>();
    int[] placeOfRow = new int[batch.size()];
    int placed = 0;
    long textBytes = 0;
    for (int branch = 0; placed < batch.size(); branch++) {
      boolean isElse = branch == conditions.size();
      int count = isElse ? remaining.count() : remaining.match(conditions.get(branch));
      int[] rows = isElse ? remaining.rows() : remaining.matched();
      if (count > 0) {
        LazyOperand<Evaluator> result = results.get(branch);
        Batch input = result.input(batch, rows, count);
        Vector values = result.compiled().evaluate(input);
        branches.add(values);
        ProductLimit.BATCH_TEXT_BYTES.check(textBytes += TextBudget.computedBytes(values, input));
        for (int i = 0; i < count; i++) {
          placeOfRow[rows[i]] = placed + i;
        }
        placed += count;
      }
    }
    return branches.size() == 1
        ? branches.get(0)
        : Vectors.concat(type, branches).take(placeOfRow, batch.size());
  }
}
