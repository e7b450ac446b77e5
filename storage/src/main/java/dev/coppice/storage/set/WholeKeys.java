package dev.coppice.storage.set;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.type.DataType;
import dev.coppice.storage.type.Decimals;
import dev.coppice.storage.vector.Vector;
import java.math.BigDecimal;

/**
 * Keys that are counts of their type's unit.
 *
 * @param columnIsFiner whether the column has values between two such counts, so that the keys 1
 *     and 2 do not cover the range from 1 to 2
 */
record WholeKeys(LongSet keys, DataType type, boolean columnIsFiner, boolean containsNull)
    implements KeySet {
  @Override
  public Overlap overlap(Range range) {
    BigDecimal first = NumberLine.first(range, type, type.scale());
    BigDecimal last = NumberLine.last(range, type, type.scale());
    BigDecimal from = first.max(NumberLine.LEAST_LONG);
    BigDecimal to = last.min(NumberLine.GREATEST_LONG);
    if (from.compareTo(to) > 0) {
      return Overlap.NONE;
    }
    Overlap overlap = keys.overlap(from.longValueExact(), to.longValueExact());
    boolean askedAboutAll = !columnIsFiner && from.compareTo(first) == 0 && to.compareTo(last) == 0;
    return overlap == Overlap.ALL && !askedAboutAll ? Overlap.SOME : overlap;
  }

  @Override
  public boolean contains(Vector values, int row) {
    return overlap(Range.point(requireNonNull(values.get(row)))) != Overlap.NONE;
  }

  @Override
  public LongSet atScale(int scale) {
    int shift = scale - type.scale();
    if (shift == 0) {
      return keys;
    }
    LongSet.Runs shifted = new LongSet.Runs();
    if (Math.abs(shift) > Decimals.LONG_DIGITS) {
      if (keys.contains(0)) {
        shifted.add(0, 0);
      }
      return shifted.build();
    }
    long factor = Decimals.powerOfTen(Math.abs(shift));
    long limit = shift > 0 ? factor : 1;
    keys.forEachRun(
        Long.MIN_VALUE / limit,
        Long.MAX_VALUE / limit,
        (first, last) -> {
          for (long step = 0; step <= last - first; step++) {
            long key = first + step;
            if (shift > 0) {
              shifted.add(key * factor, key * factor);
            } else if (key % factor == 0) {
              shifted.add(key / factor, key / factor);
            }
          }
          return true;
        });
    return shifted.build();
  }
}
