/**
 * Whole segments with their indexes: {@link dev.coppice.storage.format.segment.SegmentWriter} makes
 * one, and {@link dev.coppice.storage.format.segment.OpenSegment} reads it.
 */
@NullMarked
package dev.coppice.storage.format.segment;

import org.jspecify.annotations.NullMarked;
