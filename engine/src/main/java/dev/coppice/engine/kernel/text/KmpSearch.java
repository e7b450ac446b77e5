package dev.coppice.engine.kernel.text;

/**
 * A search in linear time, by Knuth, Morris and Pratt. Comparing at each place is faster for a
 * short needle, but for a long one in repetitive text it takes the product of the two lengths.
 */
final class KmpSearch {
  static final int LEAST_BYTES = 256;

  private final Utf8 needle;

  /** For each length of a prefix, that of its longest end which is a shorter prefix too. */
  private final int[] borders;

  private int matched;

  KmpSearch(Utf8 needle) {
    this.needle = needle;
    borders = new int[needle.byteCount() + 1];
    for (int length = 2; length < borders.length; length++) {
      borders[length] = extended(borders[length - 1], needle.bytes[needle.from + length - 1]);
    }
  }

  /** Reads on in a text, and returns where the next occurrence starts, or -1. They may overlap. */
  int next(byte[] text, int from, int to) {
    for (int at = from; at < to; at++) {
      matched = extended(matched, text[at]);
      if (matched == needle.byteCount()) {
        matched = borders[matched];
        return at + 1 - needle.byteCount();
      }
    }
    return -1;
  }

  private int extended(int prefix, byte unit) {
    int length = prefix;
    while (length > 0 && needle.bytes[needle.from + length] != unit) {
      length = borders[length];
    }
    return needle.bytes[needle.from + length] == unit ? length + 1 : 0;
  }
}
