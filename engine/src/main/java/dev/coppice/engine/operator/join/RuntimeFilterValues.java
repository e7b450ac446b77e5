package dev.coppice.engine.operator.join;

import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;

/** A runtime filter: the values that a join's build side passes to the scans of its probe side. */
public interface RuntimeFilterValues {
  /** The values that a column of this type must have to find a match. */
  ValueSet asValuesOf(DataType column);
}
