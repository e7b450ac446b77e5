package dev.coppice.engine.operator.join;

import dev.coppice.storage.core.set.KeySet;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.RowNumbers;
import dev.coppice.storage.core.vector.Vector;
import java.util.HashMap;
import java.util.Map;

/** One key column of a join's build side, as a runtime filter. */
final class RuntimeFilterKeys implements RuntimeFilterValues {
  private final Vector keys;
  private final boolean nullsMatch;
  private final Map<DataType, ValueSet> setsByColumnType = new HashMap<>();

  RuntimeFilterKeys(Vector keys, boolean nullsMatch) {
    this.keys = keys;
    this.nullsMatch = nullsMatch;
  }

  @Override
  public ValueSet asValuesOf(DataType column) {
    return setsByColumnType.computeIfAbsent(column, type -> KeySet.of(keys, type, nullsMatch));
  }

  /** Whether the set for a column of this type shows that no two rows have the same key. */
  boolean areKnownUnique(DataType column) {
    int present = keys.nulls() == null ? keys.size() : RowNumbers.notNull(keys).length;
    boolean nullRepeats = nullsMatch && keys.size() - present > 1;
    return !nullRepeats
        && asValuesOf(column) instanceof KeySet distinct
        && distinct.size() == present;
  }
}
