package dev.coppice.engine.kernel.text;

import static dev.coppice.storage.core.vector.LittleEndian.EACH_BYTE;
import static dev.coppice.storage.core.vector.LittleEndian.HIGH_BITS;

import dev.coppice.storage.core.vector.LittleEndian;

/** Finds and decodes the characters in bytes of UTF-8. */
public final class CodePoints {
  private CodePoints() {}

  static int count(byte[] bytes, int from, int to) {
    int length = to - from;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = LittleEndian.getPadded(bytes, at);
      long continuing = word & ~(word << 1) & HIGH_BITS;
      long within = continuing << (Byte.SIZE * Math.max(0, at + Long.BYTES - to));
      // The product adds all the bytes up in the highest.
      length -= (int) (((within >>> 7) * EACH_BYTE) >>> 56);
    }
    return length;
  }

  /** The offset of the byte that lies some characters after another, or of the end. */
  static int advance(byte[] bytes, int from, int to, long characters) {
    if (characters >= to - from) {
      return to;
    }
    int at = from;
    for (int left = (int) Math.max(0, characters); left > 0 && at < to; ) {
      long beyondAscii = LittleEndian.getPadded(bytes, at) & HIGH_BITS;
      int ascii = Math.min(left, Long.numberOfTrailingZeros(beyondAscii) >>> 3);
      at = ascii > 0 ? at + ascii : endOfCharacter(bytes, at, to);
      left -= Math.max(1, ascii);
    }
    return Math.min(at, to);
  }

  /** The offset after the character that starts at another; at the end, one more than that. */
  public static int endOfCharacter(byte[] bytes, int start, int to) {
    int at = start + 1;
    while (at < to && !startsCharacter(bytes[at])) {
      at++;
    }
    return at;
  }

  /** The character between two offsets. */
  public static int codePoint(byte[] bytes, int start, int end) {
    int character = bytes[start] >= 0 ? bytes[start] : bytes[start] & (0x7F >> (end - start));
    for (int at = start + 1; at < end; at++) {
      character = character << 6 | (bytes[at] & 0x3F);
    }
    return character;
  }

  public static int byteCountOf(int character) {
    return character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
  }

  public static boolean startsCharacter(byte unit) {
    return (unit & 0xC0) != 0x80;
  }
}
