package dev.coppice.engine.kernel.text;

import static dev.coppice.storage.core.vector.LittleEndian.EACH_BYTE;

import dev.coppice.storage.core.vector.LittleEndian;

/** Writes digits, eight at a time. */
public final class Digits {
  private static final int EIGHT_DIGITS = 100_000_000;
  private static final long ZEROS = EACH_BYTE * '0';

  private Digits() {}

  /**
   * Writes a number that is not negative, and returns where it ends. The array must have seven
   * bytes more, which may be spoilt.
   *
   * @param least how many digits it has at least, with zeros before it; 1 or more
   */
  public static int write(long number, int least, byte[] out, int at) {
    if (number >= EIGHT_DIGITS || least > Long.BYTES) {
      int end = write(number / EIGHT_DIGITS, Math.max(1, least - Long.BYTES), out, at);
      LittleEndian.set(out, end, spread((int) (number % EIGHT_DIGITS)) | ZEROS);
      return end + Long.BYTES;
    }
    long digits = spread((int) number);
    // The bit stops the count of leading zeros at the first digit that must be shown.
    int dropped = Long.numberOfTrailingZeros(digits | 1L << (Long.SIZE - Byte.SIZE * least)) >>> 3;
    LittleEndian.set(out, at, (digits | ZEROS) >>> (Byte.SIZE * dropped));
    return at + Long.BYTES - dropped;
  }

  /** Writes two hexadecimal digits in lower case for each byte. The bytes must fill whole words. */
  public static void writeHex(byte[] bytes, byte[] out) {
    for (int at = 0; at < bytes.length; at += Long.BYTES) {
      long word = LittleEndian.get(bytes, at);
      LittleEndian.set(out, 2 * at, hexOf(word & 0xFFFFFFFFL));
      LittleEndian.set(out, 2 * at + Long.BYTES, hexOf(word >>> 32));
    }
  }

  private static long hexOf(long fourBytes) {
    long halves = (fourBytes | fourBytes << 16) & 0x0000FFFF0000FFFFL;
    long apart = (halves | halves << 8) & 0x00FF00FF00FF00FFL;
    long digits = (apart >>> 4 | apart << 8) & (EACH_BYTE * 0x0F);
    long letters = ((digits + EACH_BYTE * 6) >>> 4) & EACH_BYTE;
    return digits + ZEROS + letters * ('a' - '9' - 1);
  }

  /** A byte for each digit, the first lowest. All parts of a word are divided by one product. */
  private static long spread(int number) {
    long fours = number / 10_000 | (long) (number % 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007F0000007FL;
    long twos = hundreds | (fours - 100 * hundreds) << 16;
    long tens = ((twos * 103) >>> 10) & 0x000F000F000F000FL;
    return tens | (twos - 10 * tens) << 8;
  }
}
