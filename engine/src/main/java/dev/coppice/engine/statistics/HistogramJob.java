package dev.coppice.engine.statistics;

import dev.coppice.engine.statistics.preference.MethodOpt;
import dev.coppice.storage.catalog.table.Partition;

/**
 * One histogram to be made.
 *
 * @param percent as in {@link GatherRequest}
 */
record HistogramJob(Partition leaf, int column, MethodOpt.Size size, double percent) {}
