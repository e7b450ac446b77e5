/** Gathers statistics: decides which partitions must be read, and builds their histograms. */
@NullMarked
package dev.coppice.engine.statistics;

import org.jspecify.annotations.NullMarked;
