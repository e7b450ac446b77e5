package dev.coppice.engine.file.codec;

import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.error.ErrorCode;
import dev.coppice.storage.core.vector.LittleEndian;
import dev.coppice.storage.format.codec.Varints;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A growing array of bytes. Numbers are little-endian. */
public final class ByteSink {
  private byte[] bytes;
  private int size;

  public ByteSink() {
    this(256);
  }

  public ByteSink(int expectedBytes) {
    bytes = new byte[expectedBytes];
  }

  /** The array, with room for so many bytes more and a word, for a loop to write to directly. */
  public byte[] reserve(long more) {
    makeRoom(more);
    return bytes;
  }

  /** Says where its bytes end now. */
  public void resize(int count) {
    size = count;
  }

  public int size() {
    return size;
  }

  public ByteSink put(int value) {
    return putLow(value, 1);
  }

  public ByteSink put(byte[] source) {
    return put(source, 0, source.length);
  }

  /** All that remains of a buffer on the heap. */
  public ByteSink put(ByteBuffer source) {
    return put(source.array(), source.arrayOffset() + source.position(), source.remaining());
  }

  public ByteSink put(byte[] source, int from, int length) {
    makeRoom(length);
    if (length <= Long.BYTES) {
      LittleEndian.set(bytes, size, LittleEndian.getPadded(source, from));
    } else {
      System.arraycopy(source, from, bytes, size, length);
    }
    size += length;
    return this;
  }

  /** The lowest bytes of a number. */
  public ByteSink putLow(long value, int count) {
    makeRoom(count);
    LittleEndian.set(bytes, size, value);
    size += count;
    return this;
  }

  public ByteSink putVarint(long value) {
    Varints.write(value, this::put);
    return this;
  }

  private void makeRoom(long more) {
    if (more + Long.BYTES > bytes.length - size) {
      long needed = size + more + Long.BYTES;
      if (needed > Integer.MAX_VALUE - Long.BYTES) {
        throw new CoppiceException(ErrorCode.LIMIT_EXCEEDED, "a row has more than 2 GB");
      }
      bytes = Arrays.copyOf(bytes, (int) Math.max(needed, Math.min(2L * bytes.length, 1 << 30)));
    }
  }

  /** Shares the bytes so far. */
  public ByteBuffer toBuffer() {
    return ByteBuffer.wrap(bytes, 0, size);
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }
}
