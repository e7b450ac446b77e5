package dev.coppice.engine.join;

import dev.coppice.storage.set.KeySet;
import dev.coppice.storage.set.ValueSet;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Rows;
import dev.coppice.storage.vector.Vector;
import java.util.HashMap;
import java.util.Map;

/** One key column of a join's build side, as the scans that it feeds ask for it. */
final class BuildKeys implements BuildValues {
  private final Vector keys;
  private final boolean nullsMatch;
  private final Map<DataType, ValueSet> setsByColumnType = new HashMap<>();

  BuildKeys(Vector keys, boolean nullsMatch) {
    this.keys = keys;
    this.nullsMatch = nullsMatch;
  }

  @Override
  public ValueSet asValuesOf(DataType column) {
    return setsByColumnType.computeIfAbsent(column, type -> KeySet.of(keys, type, nullsMatch));
  }

  /** Whether the set for a column of this type shows that no two rows have the same key. */
  boolean areKnownUnique(DataType column) {
    int present = keys.nulls() == null ? keys.size() : Rows.notNull(keys).length;
    boolean nullRepeats = nullsMatch && keys.size() - present > 1;
    return !nullRepeats
        && asValuesOf(column) instanceof KeySet distinct
        && distinct.size() == present;
  }
}
