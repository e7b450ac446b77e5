package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSink;
import dev.coppice.storage.core.vector.LittleEndian;
import java.util.Arrays;

/** Writes what {@link RleDecoder} reads. */
final class RleEncoder {
  private static final int SHORTEST_REPEAT = 16;

  private RleEncoder() {}

  /** Packed runs come in eights, so a repeat is looked for at every eighth value. */
  static void write(int[] values, int from, int to, int width, ByteSink out) {
    int done = from;
    int at = from;
    while (at < to) {
      if (at + SHORTEST_REPEAT > to || values[at + SHORTEST_REPEAT - 1] != values[at]) {
        at += 8;
        continue;
      }
      int end = at + 1;
      while (end < to && values[end] == values[at]) {
        end++;
      }
      if (end - at < SHORTEST_REPEAT) {
        at += 8;
        continue;
      }
      packedRun(values, done, at, width, out);
      repeatedRun(values[at], end - at, width, out);
      done = end;
      at = end;
    }
    packedRun(values, done, to, width, out);
  }

  static void repeatedRun(int value, int count, int width, ByteSink out) {
    out.putVarint((long) count << 1).putLow(value, (width + 7) / 8);
  }

  private static void packedRun(int[] values, int from, int to, int width, ByteSink out) {
    if (from < to) {
      out.putVarint((long) ((to - from + 7) / 8) << 1 | 1);
      pack(values, from, to, width, out);
    }
  }

  /** Pads with zeros to a multiple of eight values. */
  static void pack(int[] values, int from, int to, int width, ByteSink out) {
    int length = (to - from + 7) / 8 * width;
    byte[] bytes = out.reserve(length);
    int end = out.size();
    long bits = 0;
    int count = 0;
    for (int at = from; at < to; at++) {
      bits |= (long) values[at] << count;
      count += width;
      LittleEndian.set(bytes, end, bits);
      end += count >>> 3;
      bits >>>= count & ~7;
      count &= 7;
    }
    out.resize(out.size() + length);
    Arrays.fill(bytes, Math.min(out.size(), end + Integer.signum(count)), out.size(), (byte) 0);
  }
}
