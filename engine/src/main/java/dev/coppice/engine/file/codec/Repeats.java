package dev.coppice.engine.file.codec;

/** Repeats earlier bytes of an output, for the cases that a codec's own loop leaves over. */
final class Repeats {
  private Repeats() {}

  /** The source may run on into what is being written. It writes nothing beyond the length. */
  static void copy(byte[] bytes, int to, int distance, int length) {
    ByteSource.require(distance > 0 && distance <= to);
    int from = to - distance;
    int end = to + length;
    if (length <= 2 * Long.BYTES) {
      for (int at = to; at < end; at++) {
        bytes[at] = bytes[at - distance];
      }
      return;
    }
    for (int at = to; at < end; at += at - from) {
      System.arraycopy(bytes, from, bytes, at, Math.min(at - from, end - at));
    }
  }
}
