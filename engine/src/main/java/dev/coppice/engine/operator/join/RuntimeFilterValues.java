package dev.coppice.engine.operator.join;

import dev.coppice.storage.core.set.BloomFilter;
import dev.coppice.storage.core.set.ValueSet;
import dev.coppice.storage.core.type.DataType;
import java.util.Optional;

/** A runtime filter: the values that a join's build side passes to the scans of its probe side. */
public interface RuntimeFilterValues {
  /** A set that has every value with which a column of this type can find a match. */
  ValueSet asValuesOf(DataType column);

  /** The same for a column by which partitions or an index are searched, which repay more work. */
  default ValueSet asKeysOf(DataType column) {
    return asValuesOf(column);
  }

  /** What a scan of so many rows may test besides, if it got just the range of the keys. */
  default Optional<BloomFilter> asBloomFilter(DataType workingType, long rows) {
    return Optional.empty();
  }
}
