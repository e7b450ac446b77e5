package dev.coppice.engine.join;

import dev.coppice.engine.expression.Evaluator;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.expression.Layout;
import dev.coppice.engine.hash.KeyTable;
import dev.coppice.planner.plan.JoinKey;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks up the keys of probe rows, for one thread. */
final class ProbeKeys {
  /** What the lookup found. */
  static final class Found {
    /** Each row's key in the table, or {@link KeyTable#ABSENT}. */
    final int[] ids;

    /** The rows whose key has a NULL that equals nothing, if there are any. */
    final boolean @Nullable [] unknown;

    Found(int[] ids, boolean @Nullable [] unknown) {
      this.ids = ids;
      this.unknown = unknown;
    }
  }

  private final List<JoinKey> keys;
  private final List<DataType> types;
  private final List<Evaluator> evaluators = new ArrayList<>();
  private final KeyTable.Finder finder;

  ProbeKeys(
      List<JoinKey> keys,
      List<DataType> types,
      Layout layout,
      JoinTable table,
      ExpressionCompiler compiler) {
    this.keys = keys;
    this.types = types;
    this.finder = table.finder();
    for (JoinKey key : keys) {
      evaluators.add(compiler.compile(key.left(), layout));
    }
  }

  /** Whether a comparison of keys can come out unknown. */
  boolean isThreeValued() {
    return keys.stream().anyMatch(key -> !key.nullsMatch());
  }

  Found find(Batch batch) {
    List<Vector> columns = new ArrayList<>(keys.size());
    boolean[] unknown = null;
    for (JoinKey key : keys) {
      int at = columns.size();
      Vector column = KeyWidening.widen(evaluators.get(at).evaluate(batch), types.get(at));
      columns.add(column);
      unknown = key.nullsMatch() ? unknown : Rows.eitherNull(unknown, column.nulls(), batch.size());
    }
    int[] ids = finder.find(new Batch(columns, batch.size()));
    for (int row = 0; unknown != null && row < ids.length; row++) {
      ids[row] = unknown[row] ? KeyTable.ABSENT : ids[row];
    }
    return new Found(ids, unknown);
  }
}
