package dev.coppice.engine.scan;

import dev.coppice.storage.set.ValueSet;
import dev.coppice.storage.type.DataType;

/**
 * A scan's restriction, now that its values are known.
 *
 * @param ordinal its place among the scan's restrictions
 * @param position its column's place in the table
 * @param indexed whether the plan lets an index answer it
 */
record Criterion(int ordinal, int position, DataType type, ValueSet values, boolean indexed) {}
