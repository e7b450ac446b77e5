/**
 * Whole segments with their indexes: {@link dev.coppice.storage.segment.SegmentWriter} makes one,
 * and {@link dev.coppice.storage.segment.OpenSegment} reads it.
 */
@NullMarked
package dev.coppice.storage.segment;

import org.jspecify.annotations.NullMarked;
