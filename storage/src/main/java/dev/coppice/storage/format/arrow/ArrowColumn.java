package dev.coppice.storage.format.arrow;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;

/**
 * One field of an Arrow file, with its data.
 *
 * @param type of the values, or of the codes if there is a dictionary
 * @param buffers in Arrow's order: validity (empty if no row is NULL), offsets for text, and data
 * @param dictionary the three buffers of a dictionary of text, or none
 */
public record ArrowColumn(
    String name,
    ArrowType type,
    Map<String, String> metadata,
    int nullCount,
    List<ByteBuffer> buffers,
    List<ByteBuffer> dictionary) {
  /** A zeroed buffer in Arrow's byte order. */
  public static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  public String property(String key) {
    return requireNonNull(metadata.get(key), key);
  }
}
