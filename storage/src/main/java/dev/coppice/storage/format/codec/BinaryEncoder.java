package dev.coppice.storage.format.codec;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.type.Values;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/** Writes the primitives that log records are made of. {@link BinaryDecoder} reads them. */
public final class BinaryEncoder {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  public ByteBuffer toBuffer() {
    return ByteBuffer.wrap(out.toByteArray());
  }

  public byte[] toBytes() {
    return out.toByteArray();
  }

  public void bytes(byte[] bytes) {
    number(bytes.length);
    out.writeBytes(bytes);
  }

  public void tag(char tag) {
    out.write(tag);
  }

  public void flag(boolean flag) {
    out.write(flag ? 1 : 0);
  }

  public BinaryEncoder number(long number) {
    Varints.writeSigned(number, out::write);
    return this;
  }

  public void integer(int number) {
    number(number);
  }

  /** Refuses half a surrogate pair, which would come back as another name or bound. */
  public BinaryEncoder text(String text) {
    try {
      ByteBuffer encoded = StandardCharsets.UTF_8.newEncoder().encode(CharBuffer.wrap(text));
      byte[] bytes = new byte[encoded.remaining()];
      encoded.get(bytes);
      bytes(bytes);
    } catch (CharacterCodingException e) {
      throw new CoppiceException(
          ErrorCode.INVALID_ARGUMENT,
          "cannot store "
              + Values.toSql(text)
              + ", because it is not valid Unicode; remove the lone surrogate",
          e);
    }
    return this;
  }

  public BinaryEncoder texts(Collection<String> texts) {
    return list(texts, BinaryEncoder::text);
  }

  /** Bytes with each run of zeros shortened. The sketch of a few rows is nearly all zeros. */
  public void sparseBytes(byte[] bytes) {
    number(bytes.length);
    int at = 0;
    while (at < bytes.length) {
      int start = at;
      while (at < bytes.length && bytes[at] != 0) {
        at++;
      }
      out.write(bytes, start, at - start);
      start = at;
      while (at < bytes.length && bytes[at] == 0) {
        at++;
      }
      if (at > start) {
        out.write(0);
        number(at - start);
      }
    }
  }

  public <T> BinaryEncoder item(T item, BiConsumer<BinaryEncoder, T> writer) {
    writer.accept(this, item);
    return this;
  }

  public <T> BinaryEncoder list(Collection<T> items, BiConsumer<BinaryEncoder, T> writer) {
    number(items.size());
    items.forEach(item -> writer.accept(this, item));
    return this;
  }

  public <K, V> BinaryEncoder map(
      Map<K, V> map,
      BiConsumer<BinaryEncoder, K> keyWriter,
      BiConsumer<BinaryEncoder, V> valueWriter) {
    number(map.size());
    map.forEach(
        (key, value) -> {
          keyWriter.accept(this, key);
          valueWriter.accept(this, value);
        });
    return this;
  }

  public <T> BinaryEncoder optional(@Nullable T item, BiConsumer<BinaryEncoder, T> writer) {
    flag(item != null);
    if (item != null) {
      writer.accept(this, item);
    }
    return this;
  }

  /** A length, and then Roaring's portable format; only a length of 0 if there are no rows. */
  public void rows(ImmutableRoaringBitmap rows) {
    ByteBuffer bytes = ByteBuffer.allocate(rows.isEmpty() ? 0 : rows.serializedSizeInBytes());
    if (!rows.isEmpty()) {
      rows.serialize(bytes);
    }
    bytes(bytes.array());
  }
}
