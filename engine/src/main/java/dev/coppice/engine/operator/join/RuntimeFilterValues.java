package dev.coppice.engine.operator.join;

import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;

/** What a join's build side tells the scans that it feeds. */
public interface RuntimeFilterValues {
  /** The values that a column of this type must have to find a match. */
  ValueSet asValuesOf(DataType column);
}
