package dev.coppice.storage.format.codec;

import java.nio.ByteBuffer;
import java.util.function.IntConsumer;

/** Numbers as seven bits to a byte, the lowest first, as the log, Parquet and Snappy write them. */
public final class Varints {
  private Varints() {}

  public static void write(long unsigned, IntConsumer out) {
    long rest = unsigned;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out.accept((int) rest | 0x80);
    }
    out.accept((int) rest);
  }

  public static long read(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new IllegalArgumentException("malformed data");
  }

  /** A signed number, in the zigzag order 0, -1, 1, -2 that keeps small ones short. */
  public static void writeSigned(long number, IntConsumer out) {
    write((number << 1) ^ (number >> 63), out);
  }

  public static long readSigned(ByteBuffer in) {
    long zigzag = read(in);
    return (zigzag >>> 1) ^ -(zigzag & 1);
  }
}
