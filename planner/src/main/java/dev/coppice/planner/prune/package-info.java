/**
 * Turns conditions into the sets of values that prune partitions, segments and rows. Start with
 * {@link dev.coppice.planner.prune.ColumnConditions}.
 */
@NullMarked
package dev.coppice.planner.prune;

import org.jspecify.annotations.NullMarked;
