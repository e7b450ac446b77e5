package dev.coppice.storage.format.encode;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.arrow.ArrowColumn;

/**
 * A column's values in its encodings, and what was learnt of them on the way.
 *
 * @param column has all but the validity bits
 * @param extremes some values, among which are the least and the greatest
 */
record Encoding(ArrowColumn.Builder column, Vector extremes, DistinctSketch distinct) {}
