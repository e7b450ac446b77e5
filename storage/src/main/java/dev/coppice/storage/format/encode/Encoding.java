package dev.coppice.storage.format.encode;

import dev.coppice.storage.catalog.segment.DistinctSketch;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.format.arrow.ArrowType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * A column's values in Arrow's terms, and what was learnt of them on the way.
 *
 * @param buffers all but the validity bits
 * @param extremes some values, among which are the least and the greatest
 */
record Encoding(
    ArrowType type,
    Map<String, String> properties,
    List<ByteBuffer> buffers,
    List<ByteBuffer> dictionary,
    Vector extremes,
    DistinctSketch distinct) {}
