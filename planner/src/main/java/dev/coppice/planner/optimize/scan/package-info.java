/**
 * Passes that decide what a scan may skip. {@link
 * dev.coppice.planner.optimize.scan.PushPredicatesIntoScans} gives static pruning, {@link
 * dev.coppice.planner.optimize.scan.AddRuntimeFilters} gives KEY(SQ), and {@link
 * dev.coppice.planner.optimize.scan.StarTransformation} chooses bitmap indexes.
 */
@NullMarked
package dev.coppice.planner.optimize.scan;

import org.jspecify.annotations.NullMarked;
