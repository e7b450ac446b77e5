package dev.coppice.storage.core.set;

/** Operations on the bits of an int that Java 17 lacks, or does slowly. */
public final class Bits {
  /**
   * There, each count waits for the last one's vector register, and takes three times as long as
   * three look-ups.
   */
  private static final boolean COUNTS_SLOWLY =
      "aarch64".equals(System.getProperty("os.arch")) && Runtime.version().feature() < 21;

  private static final byte[] COUNTS = new byte[1 << 11];

  /** For each byte of a mask: its count, at bit 8 as many ones, and at 16 its place in DEPOSITS. */
  private static final int[] MASKS = new int[256];

  /**
   * The subsets of each byte, ascending. They are 3^8, but a power of two spares the bounds check.
   */
  private static final byte[] DEPOSITS = new byte[8192];

  static {
    for (int bits = 1; bits < COUNTS.length; bits++) {
      COUNTS[bits] = (byte) (COUNTS[bits >> 1] + (bits & 1));
    }
    for (int mask = 0, at = 0; mask < MASKS.length; mask++) {
      MASKS[mask] = at << 16 | ((1 << COUNTS[mask]) - 1) << 8 | COUNTS[mask];
      int subset = 0;
      do {
        DEPOSITS[at++] = (byte) subset;
        subset = (subset - mask) & mask;
      } while (subset != 0);
    }
  }

  private Bits() {}

  /** As {@link Integer#bitCount}, for a loop that counts for each row. */
  public static int count(int bits) {
    return COUNTS_SLOWLY
        ? COUNTS[bits & 2047] + COUNTS[(bits >>> 11) & 2047] + COUNTS[bits >>> 22]
        : Integer.bitCount(bits);
  }

  /** Moves the lowest bits to the places of a mask, as Java 19's {@code Integer.expand} does. */
  public static int deposit(int bits, int mask) {
    int deposited = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      int entry = MASKS[(mask >>> shift) & 0xFF];
      int at = (entry >>> 16) + (bits & (entry >>> 8) & 0xFF);
      deposited |= (DEPOSITS[at & (DEPOSITS.length - 1)] & 0xFF) << shift;
      bits >>>= entry;
    }
    return deposited;
  }
}
