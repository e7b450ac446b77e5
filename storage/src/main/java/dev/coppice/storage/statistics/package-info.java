/** What the statistics of a table's leaves and segments add up to. */
@NullMarked
package dev.coppice.storage.statistics;

import org.jspecify.annotations.NullMarked;
