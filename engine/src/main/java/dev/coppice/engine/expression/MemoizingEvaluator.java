package dev.coppice.engine.expression;

import static java.util.Objects.requireNonNull;

import dev.coppice.engine.function.Functions;
import dev.coppice.engine.runtime.memory.BoundedCache;
import dev.coppice.planner.expression.Call;
import dev.coppice.planner.expression.Cast;
import dev.coppice.planner.expression.Expression;
import dev.coppice.planner.expression.FunctionLibrary.Argument;
import dev.coppice.planner.expression.Variable;
import dev.coppice.planner.function.FunctionTrait;
import dev.coppice.planner.function.StandardFunction;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.TypeKind;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.CodeTable;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.core.vector.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates an expression once for each value of a narrow range of numbers or dates, or for each
 * combination of a few dictionaries' entries. A value is evaluated when a row first has it, so no
 * other can cause an error.
 */
final class MemoizingEvaluator implements Evaluator {
  /** The results are copied when values join them, which pays only while they are few. */
  private static final int MOST_VALUES = 8192;

  private static final int MOST_BYTES = 1 << 20;

  private static final int MOST_COLUMNS = 4;

  private final int[] positions;
  private final List<Evaluator> keys;
  private final Evaluator body;
  private final CodeTable rowsOfResults = new CodeTable(MOST_VALUES);
  private final BoundedCache.Slot<Vector> kept;

  /** What is kept, held on to while a batch is evaluated. */
  private @Nullable Vector results;

  private long rowsToWait = Batch.TARGET_SIZE;

  /** The keys and the body read the columns at the positions, and the keys decide the body. */
  MemoizingEvaluator(int[] positions, List<Evaluator> keys, Evaluator body, BoundedCache cache) {
    this.kept = cache.newSlot();
    this.positions = positions;
    this.keys = keys;
    this.body = body;
  }

  /** What decides an expression of some columns; none if a look-up would not repay its cost. */
  static List<Expression> keysOf(Expression expression, List<Variable> columns) {
    if (columns.size() > 1) {
      boolean suits =
          columns.size() <= MOST_COLUMNS
              && columns.stream().anyMatch(column -> column.type().isText())
              && columns.stream()
                  .allMatch(
                      column -> column.type().isText() || column.type().kind() == TypeKind.BOOLEAN);
      return suits ? List.copyOf(columns) : List.of();
    } else if (!columns.get(0).type().isDiscrete()
        || !expression.contains(MemoizingEvaluator::isCostly)) {
      return List.of();
    }
    Expression key = determinant(List.of(expression), columns.get(0));
    return key.type().kind() == TypeKind.TIMESTAMP ? List.of() : List.of(key);
  }

  static Expression determinant(List<Expression> expressions, Variable column) {
    boolean needsOnlyDay =
        column.type().kind() == TypeKind.TIMESTAMP
            && expressions.stream().allMatch(each -> ignoresTimeOfDay(each, column));
    return needsOnlyDay ? new Cast(column, DataType.DATE, null) : column;
  }

  private static boolean isCostly(Expression node) {
    return node instanceof Call call
        ? !call.function().is(FunctionTrait.INFIX) || call.function() == StandardFunction.DIVIDE
        : node instanceof Cast && node.type().isText();
  }

  private static boolean ignoresTimeOfDay(Expression node, Variable column) {
    List<Expression> operands = node.operands();
    if (!operands.contains(column)) {
      return !node.equals(column)
          && operands.stream().allMatch(each -> ignoresTimeOfDay(each, column));
    } else if (node instanceof Call call
        && operands.stream().filter(each -> !each.isConstant()).count() == 1) {
      return Functions.BUILT_IN
          .resolve(call.function(), operands.stream().map(Expression::type).toList())
          .granularity()
          .apply(operands.stream().map(Argument::of).toList())
          .isPresent();
    }
    return node instanceof Cast cast
        && cast.column() == null
        && cast.type().kind() == TypeKind.DATE;
  }

  @Override
  public DataType type() {
    return body.type();
  }

  @Override
  public Vector evaluate(Batch all) {
    Batch batch = all.select(positions);
    if (rowsToWait > 0 || batch.size() == 0) {
      rowsToWait -= batch.size();
      return body.evaluate(batch);
    }
    Batch codes = new Batch(keys.stream().map(key -> key.evaluate(batch)).toList(), batch.size());
    results = kept.get();
    if (results == null || results.size() > 2 * MOST_VALUES) {
      results = null;
      rowsOfResults.clear();
    }
    int[] rows = rowsOfResults.numbersOf(codes, (fresh, count) -> learn(batch.take(fresh, count)));
    Vector found =
        rows == null ? body.evaluate(batch) : requireNonNull(results).select(rows, rows.length);
    results = null;
    return found;
  }

  private int[] learn(Batch rows) {
    Vector fresh = body.evaluate(rows);
    int first = results == null ? 0 : results.size();
    Vector all = results == null ? fresh : Vectors.concat(type(), List.of(results, fresh));
    results = all instanceof LongVector longs ? longs.measured().inBytes() : all;
    long bytes = results.bytes();
    kept.put(bytes > MOST_BYTES ? null : results, bytes > MOST_BYTES ? 0 : bytes);
    return RowNumbers.range(first, rows.size());
  }
}
