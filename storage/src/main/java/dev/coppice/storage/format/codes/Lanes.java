package dev.coppice.storage.format.codes;

import dev.coppice.storage.core.vector.LittleEndian;
import org.jspecify.annotations.Nullable;

/**
 * Room to unpack a run of codes, each into a lane of 1, 2 or 4 bytes, so that a loop can work on a
 * long of them at a time. It belongs to one thread.
 */
public final class Lanes {
  /** Loops write whole words, and fill a short run in one go. */
  private static final int SLACK = 64;

  private byte[] bytes = new byte[0];
  private byte[] flags = bytes;
  private @Nullable Lanes nested;

  /** The lane for codes of so many bits. Those that may not fit an int take a long. */
  static int bytesFor(int bits) {
    return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 31 ? 4 : 8;
  }

  /** A 1 in each lane of a long. */
  static long ones(int laneBytes) {
    return laneBytes == 1
        ? LittleEndian.EACH_BYTE
        : laneBytes == 2 ? 0x1_0001_0001_0001L : 0x1_0000_0001L;
  }

  byte[] room(int count, int laneBytes) {
    bytes = atLeast(bytes, count * laneBytes);
    return bytes;
  }

  /** Room for a bit for each code. */
  byte[] flags(int count) {
    flags = atLeast(flags, count / 8);
    return flags;
  }

  /** For the codes that another encoding is built on. */
  Lanes nested() {
    nested = nested == null ? new Lanes() : nested;
    return nested;
  }

  private static byte[] atLeast(byte[] array, int length) {
    return array.length < length + SLACK ? new byte[length + length / 4 + SLACK] : array;
  }
}
