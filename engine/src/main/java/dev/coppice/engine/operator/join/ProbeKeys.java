package dev.coppice.engine.operator.join;

import dev.coppice.engine.expression.BatchLayout;
import dev.coppice.engine.expression.ExpressionCompiler;
import dev.coppice.engine.operator.hash.KeyTable;
import dev.coppice.planner.plan.join.JoinKey;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.RowNumbers;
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
  private final SideKeys values;
  private final KeyTable.Finder finder;

  ProbeKeys(
      List<JoinKey> keys,
      List<DataType> types,
      BatchLayout layout,
      JoinTable table,
      ExpressionCompiler compiler) {
    this.keys = keys;
    this.values = new SideKeys(keys.stream().map(JoinKey::left).toList(), types, layout, compiler);
    this.finder = table.finder();
  }

  /** Whether a comparison of keys can come out unknown. */
  boolean isThreeValued() {
    return keys.stream().anyMatch(key -> !key.nullsMatch());
  }

  Found find(Batch batch) {
    Batch columns = values.apply(batch);
    boolean[] unknown = null;
    for (int at = 0; at < keys.size(); at++) {
      if (!keys.get(at).nullsMatch()) {
        unknown = RowNumbers.eitherNull(unknown, columns.column(at).nulls(), batch.size());
      }
    }
    int[] ids = finder.find(columns);
    for (int row = 0; unknown != null && row < ids.length; row++) {
      ids[row] = unknown[row] ? KeyTable.ABSENT : ids[row];
    }
    return new Found(ids, unknown);
  }
}
