package dev.coppice.storage.column;

import java.util.HexFormat;

/**
 * One to eight bytes of text that a single code stands for.
 *
 * @param word the bytes, the first lowest, and zeros above them
 */
record Symbol(long word, int length) {
  static final int MAX_LENGTH = Long.BYTES;

  static Symbol fromHex(String hex) {
    long bytes = HexFormat.fromHexDigitsToLong(hex) << (Long.SIZE - 4 * hex.length());
    return new Symbol(Long.reverseBytes(bytes), hex.length() / 2);
  }

  String toHex() {
    return HexFormat.of().toHexDigits(Long.reverseBytes(word)).substring(0, 2 * length);
  }

  /** The bits of a word that the symbol fills. */
  long mask() {
    return -1L >>> (Long.SIZE - Byte.SIZE * length);
  }

  /** This symbol and as much of another as fits. */
  Symbol followedBy(Symbol next) {
    return length == MAX_LENGTH
        ? this
        : new Symbol(
            word | (next.word << (Byte.SIZE * length)), Math.min(MAX_LENGTH, length + next.length));
  }
}
