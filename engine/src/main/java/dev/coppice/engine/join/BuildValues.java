package dev.coppice.engine.join;

import dev.coppice.storage.set.ValueSet;
import dev.coppice.storage.type.DataType;

/** What a join's build side tells the scans that it feeds. */
public interface BuildValues {
  /** The values that a column of this type must have to find a match. */
  ValueSet asValuesOf(DataType column);
}
