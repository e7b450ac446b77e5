package dev.coppice.engine.file.parquet;

import dev.coppice.engine.file.codec.ByteSink;
import java.util.function.IntUnaryOperator;

/** Writes what {@link RleDecoder} reads. */
final class RleEncoder {
  private static final int SHORTEST_REPEAT = 16;

  private RleEncoder() {}

  /** Packed runs come in eights, so a repeat is looked for at every eighth value. */
  static void write(int[] values, int from, int to, int width, ByteSink out) {
    int done = from;
    int at = from;
    while (at < to) {
      int end = at + 1;
      while (end < to && values[end] == values[at]) {
        end++;
      }
      if (end - at < SHORTEST_REPEAT) {
        at += 8;
        continue;
      }
      packedRun(values, done, at, width, out);
      out.putVarint((long) (end - at) << 1).putLow(values[at], (width + 7) / 8);
      done = end;
      at = end;
    }
    packedRun(values, done, to, width, out);
  }

  private static void packedRun(int[] values, int from, int to, int width, ByteSink out) {
    if (from < to) {
      out.putVarint((long) ((to - from + 7) / 8) << 1 | 1);
      pack(at -> values[at], from, to, width, out);
    }
  }

  /** Pads with zeros to a multiple of eight values. */
  static void pack(IntUnaryOperator values, int from, int to, int width, ByteSink out) {
    long bits = 0;
    int count = 0;
    for (int at = from, end = to + ((from - to) & 7); at < end; at++) {
      bits |= at < to ? (long) values.applyAsInt(at) << count : 0;
      count += width;
      if (count >= Integer.SIZE) {
        out.putLow(bits, Integer.BYTES);
        bits >>>= Integer.SIZE;
        count -= Integer.SIZE;
      }
    }
    out.putLow(bits, count / 8);
  }
}
