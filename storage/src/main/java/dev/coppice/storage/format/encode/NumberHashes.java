package dev.coppice.storage.format.encode;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;

/** A number hashes alike in every segment, whatever its working scale, so sketches can merge. */
final class NumberHashes {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private NumberHashes() {}

  static long ofBits(long bits) {
    return HASHER.hashLongToLong(bits);
  }

  /** Of a count of {@code 10^-scale}. */
  static long ofUnits(long units, int scale) {
    return ofBits(withoutTrailingZeros(units, scale));
  }

  static long ofUnits(long high, long low, int scale) {
    return ofBits(withoutTrailingZeros(low, scale) + 31 * (high ^ (low >> 63)));
  }

  private static long withoutTrailingZeros(long units, int scale) {
    for (; scale > 0 && units % 10 == 0; scale--) {
      units /= 10;
    }
    return units ^ ((long) scale << 56);
  }
}
