package dev.coppice.storage.format.encode;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.coppice.storage.core.vector.TextArray;

/**
 * A value hashes alike in every segment and release, whatever its working scale, so that sketches
 * can merge.
 */
final class SketchHashes {
  private static final Hasher64 HASHER = Hashing.komihash5_0();

  private SketchHashes() {}

  static long ofText(TextArray texts, int entry) {
    return HASHER.hashBytesToLong(texts.bytes(), texts.start(entry), texts.length(entry));
  }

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
