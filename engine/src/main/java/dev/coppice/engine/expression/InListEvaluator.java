package dev.coppice.engine.expression;

import dev.coppice.engine.kernel.ValueTest;
import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** IN with a list of constants, which become a set when the first row arrives. */
final class InListEvaluator implements Evaluator {
  private final Evaluator operand;
  private final List<Evaluator> items;

  private @Nullable ValueTest test;
  private boolean listsNull;

  InListEvaluator(Evaluator operand, List<Evaluator> items) {
    DataType common =
        items.stream().map(Evaluator::type).reduce(operand.type(), Evaluators::commonType);
    this.operand = Evaluators.comparable(operand, common);
    this.items = items.stream().map(item -> Evaluators.comparable(item, common)).toList();
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Vector evaluate(Batch batch) {
    if (batch.size() == 0) {
      return Evaluators.empty(type());
    }
    if (test == null) {
      test = new ValueTest(buildSet());
    }
    Vector values = operand.evaluate(batch);
    long[] truths = new long[values.size()];
    for (int row : test.passing(values)) {
      truths[row] = 1;
    }
    boolean[] nulls = values.nulls();
    if (listsNull) {
      nulls = new boolean[truths.length];
      for (int row = 0; row < truths.length; row++) {
        nulls[row] = truths[row] == 0 || values.isNull(row);
      }
    }
    return new LongVector(type(), truths, truths.length, nulls);
  }

  private ValueSet buildSet() {
    List<Object> listed = new ArrayList<>();
    for (Evaluator item : items) {
      Object value = item.evaluate(ConstantEvaluator.ONE_ROW).get(0);
      if (value == null) {
        listsNull = true;
      } else {
        listed.add(value);
      }
    }
    DataType type = operand.type();
    return type.isDiscrete()
        ? RangeSet.of(type, listed.stream().map(Range::point).toList())
        : KeySet.of(Vectors.of(type, listed), type, /* nullsMatch= */ false);
  }
}
