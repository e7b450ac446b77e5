/**
 * Reads the rows of a table that match some predicates. It prunes partitions, segments and blocks,
 * and then finds the rows by bitmap index or by filtering. Start with {@link
 * dev.coppice.storage.scan.SegmentScan}.
 */
@NullMarked
package dev.coppice.storage.scan;

import org.jspecify.annotations.NullMarked;
