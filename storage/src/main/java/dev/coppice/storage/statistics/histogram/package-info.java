/** Histograms that can be merged, reduced and packed. They know nothing of tables. */
@NullMarked
package dev.coppice.storage.statistics.histogram;

import org.jspecify.annotations.NullMarked;
