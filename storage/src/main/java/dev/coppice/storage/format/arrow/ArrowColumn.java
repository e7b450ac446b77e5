package dev.coppice.storage.format.arrow;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One field of a segment's file, with its data.
 *
 * @param encodings the outermost first
 */
public record ArrowColumn(
    String name,
    List<ColumnEncoding> encodings,
    Map<String, String> metadata,
    Map<ColumnPart, ByteBuffer> parts) {

  /** A zeroed buffer in Arrow's byte order. */
  public static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  public String property(String key) {
    return requireNonNull(metadata.get(key), key);
  }

  /** It is empty if the column has no such part. */
  public ByteBuffer part(ColumnPart part) {
    ByteBuffer bytes = parts.get(part);
    return bytes == null ? allocate(0) : bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Collects what each encoding adds. */
  public static final class Builder {
    private final List<ColumnEncoding> encodings = new ArrayList<>();
    private final Map<String, String> metadata = new HashMap<>();
    private final Map<ColumnPart, ByteBuffer> parts = new EnumMap<>(ColumnPart.class);

    public Builder encoding(ColumnEncoding encoding) {
      encodings.add(encoding);
      return this;
    }

    public Builder property(String key, Object value) {
      metadata.put(key, value.toString());
      return this;
    }

    public Builder part(ColumnPart part, ByteBuffer bytes) {
      parts.put(part, bytes);
      return this;
    }

    public ArrowColumn build(String name) {
      return new ArrowColumn(name, encodings, metadata, parts);
    }
  }
}
