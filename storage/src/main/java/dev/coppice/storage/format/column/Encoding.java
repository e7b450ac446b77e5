package dev.coppice.storage.format.column;

import dev.coppice.storage.format.arrow.ArrowType;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/**
 * A column's values in Arrow's terms.
 *
 * @param buffers all but the validity bits
 */
record Encoding(
    ArrowType type,
    Map<String, String> properties,
    List<ByteBuffer> buffers,
    List<ByteBuffer> dictionary) {}
