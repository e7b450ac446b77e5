package dev.coppice.storage.core.vector;

/** What the codes of a {@link CompressedText} stand for: one to eight bytes each. */
public final class SymbolTable {
  /** The code after which comes one byte of text. */
  public static final int ESCAPE = 255;

  /** Is added to the byte after an escape, so that it is looked up like any code. */
  static final int ESCAPED = 256;

  /** The bytes, the first lowest. */
  final long[] words = new long[2 * ESCAPED];

  final byte[] lengths = new byte[2 * ESCAPED];

  /** How many characters start in each symbol. */
  final byte[] characters = new byte[2 * ESCAPED];

  /** The bytes of text for each code, on average. */
  final double expansion;

  /** Takes the symbols by code, as words that have the first byte lowest. */
  public SymbolTable(long[] symbols, int[] symbolLengths, double expansion) {
    this.expansion = expansion;
    for (int code = 0; code < symbols.length; code++) {
      define(code, symbols[code], symbolLengths[code]);
    }
    for (int unit = 0; unit < ESCAPED; unit++) {
      define(ESCAPED + unit, unit, 1);
    }
  }

  private void define(int code, long word, int length) {
    words[code] = word;
    lengths[code] = (byte) length;
    for (int at = 0; at < length; at++) {
      if ((byteOf(code, at) & 0xC0) != 0x80) {
        characters[code]++;
      }
    }
  }

  public int lengthOf(int code) {
    return lengths[code];
  }

  /** One byte of a symbol, unsigned. */
  public int byteOf(int code, int position) {
    return (int) (words[code] >>> (Byte.SIZE * position)) & 0xFF;
  }

  /** What to add to the next byte, given one and what was added to that. */
  static int escapeAfter(int code, int added) {
    return (code + 1) & ESCAPED & ~added;
  }
}
