package dev.coppice.storage.format.fsst;

import java.util.HexFormat;

/**
 * One to eight bytes of text that a single code stands for.
 *
 * @param word the bytes, the first lowest, and zeros above them
 */
public record FsstSymbol(long word, int length) {
  public static final int MAX_LENGTH = Long.BYTES;

  public static FsstSymbol fromHex(String hex) {
    long bytes = HexFormat.fromHexDigitsToLong(hex) << (Long.SIZE - 4 * hex.length());
    return new FsstSymbol(Long.reverseBytes(bytes), hex.length() / 2);
  }

  public String toHex() {
    return HexFormat.of().toHexDigits(Long.reverseBytes(word)).substring(0, 2 * length);
  }

  /** This symbol and as much of another as fits. */
  FsstSymbol followedBy(FsstSymbol next) {
    return length == MAX_LENGTH
        ? this
        : new FsstSymbol(
            word | (next.word << (Byte.SIZE * length)), Math.min(MAX_LENGTH, length + next.length));
  }
}
