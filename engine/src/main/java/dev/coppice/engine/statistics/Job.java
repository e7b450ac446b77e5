package dev.coppice.engine.statistics;

import dev.coppice.engine.preference.MethodOpt;
import dev.coppice.storage.catalog.Partition;

/**
 * One histogram to be made.
 *
 * @param percent as in {@link Request}
 */
record Job(Partition leaf, int column, MethodOpt.Size size, double percent) {}
