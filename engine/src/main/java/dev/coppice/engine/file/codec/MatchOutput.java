package dev.coppice.engine.file.codec;

import dev.coppice.storage.core.vector.LittleEndian;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The output of a codec that writes literal bytes, and repeats earlier ones. */
final class MatchOutput {
  private final byte[] bytes;
  private int size;

  MatchOutput(byte[] bytes) {
    this.bytes = bytes;
  }

  void copy(ByteBuffer in, int length) {
    in.get(bytes, size, length);
    size += length;
  }

  void fill(byte value, int length) {
    Arrays.fill(bytes, size, size + length, value);
    size += length;
  }

  /** The source may run on into what is being written. */
  void repeat(int distance, int length) {
    ByteSource.require(
        distance > 0 && distance <= size && length >= 0 && length <= bytes.length - size);
    int from = size - distance;
    int end = size + length;
    if (length <= Long.BYTES && length <= distance && size <= bytes.length - Long.BYTES) {
      LittleEndian.set(bytes, size, LittleEndian.get(bytes, from));
    } else {
      for (int at = size; at < end; at += at - from) {
        System.arraycopy(bytes, from, bytes, at, Math.min(at - from, end - at));
      }
    }
    size = end;
  }

  int size() {
    return size;
  }

  void requireFull() {
    ByteSource.require(size == bytes.length);
  }
}
