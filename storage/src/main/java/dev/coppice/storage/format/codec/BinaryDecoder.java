package dev.coppice.storage.format.codec;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** Reads what {@link BinaryEncoder} wrote. Anything else makes it throw an unchecked exception. */
public final class BinaryDecoder {
  private final ByteBuffer in;

  public BinaryDecoder(ByteBuffer in) {
    this.in = in;
  }

  public char tag() {
    return (char) in.get();
  }

  public boolean flag() {
    return in.get() != 0;
  }

  public long number() {
    return Varints.readSigned(in);
  }

  public int integer() {
    return Math.toIntExact(number());
  }

  public boolean hasMore() {
    return in.hasRemaining();
  }

  public byte[] bytes() {
    byte[] bytes = new byte[integer()];
    in.get(bytes);
    return bytes;
  }

  public String text() {
    return new String(bytes(), StandardCharsets.UTF_8);
  }

  public List<String> texts() {
    return list(BinaryDecoder::text);
  }

  public byte[] sparseBytes() {
    byte[] bytes = new byte[integer()];
    int at = 0;
    while (at < bytes.length) {
      bytes[at] = in.get();
      at += bytes[at] == 0 ? integer() : 1;
    }
    return bytes;
  }

  public <T> List<T> list(Function<BinaryDecoder, T> reader) {
    List<T> items = new ArrayList<>();
    for (int left = integer(); left > 0; left--) {
      items.add(reader.apply(this));
    }
    return List.copyOf(items);
  }

  /** A new map, in the order written. */
  public <K, V> Map<K, V> map(
      Function<BinaryDecoder, K> keyReader, Function<BinaryDecoder, V> valueReader) {
    Map<K, V> map = new LinkedHashMap<>();
    for (int left = integer(); left > 0; left--) {
      map.put(keyReader.apply(this), valueReader.apply(this));
    }
    return map;
  }

  public <T> @Nullable T optional(Function<BinaryDecoder, T> reader) {
    return flag() ? reader.apply(this) : null;
  }

  public ImmutableRoaringBitmap rows() {
    byte[] bytes = bytes();
    return bytes.length == 0
        ? new MutableRoaringBitmap()
        : new ImmutableRoaringBitmap(ByteBuffer.wrap(bytes)).toMutableRoaringBitmap();
  }
}
