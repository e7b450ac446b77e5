/** Merges the statistics of segments and partitions into those of a table. */
@NullMarked
package dev.coppice.storage.statistics;

import org.jspecify.annotations.NullMarked;
