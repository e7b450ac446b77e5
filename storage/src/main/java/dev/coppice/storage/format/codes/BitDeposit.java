package dev.coppice.storage.format.codes;

/** Moves the lowest bits of an int to the places of a mask, as Java 19's Integer.expand does. */
final class BitDeposit {
  /**
   * For each byte of a mask: its count of bits, their mask at bit 8, and at 16 where its results
   * begin.
   */
  private static final int[] MASKS = new int[256];

  /** There are 3^8. A power of two spares the bounds check. */
  private static final byte[] RESULTS = new byte[8192];

  static {
    int at = 0;
    for (int mask = 0; mask < MASKS.length; mask++) {
      int count = Integer.bitCount(mask);
      MASKS[mask] = at << 16 | ((1 << count) - 1) << 8 | count;
      // The subsets of the mask, ascending.
      int subset = 0;
      do {
        RESULTS[at++] = (byte) subset;
        subset = (subset - mask) & mask;
      } while (subset != 0);
    }
  }

  private BitDeposit() {}

  static int of(int bits, int mask) {
    int deposited = 0;
    for (int shift = 0; shift < Integer.SIZE; shift += Byte.SIZE) {
      int entry = MASKS[(mask >>> shift) & 0xFF];
      int at = (entry >>> 16) + (bits & (entry >>> 8) & 0xFF);
      deposited |= (RESULTS[at & (RESULTS.length - 1)] & 0xFF) << shift;
      bits >>>= entry;
    }
    return deposited;
  }
}
