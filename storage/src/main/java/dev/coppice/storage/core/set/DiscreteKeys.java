package dev.coppice.storage.core.set;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Decimals;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/** Keys that are counts of their type's unit. */
final class DiscreteKeys implements KeySet {
  private final LongSet keys;
  private final DataType type;
  private final boolean containsNull;

  private final int columnScale;

  private final Map<Integer, LongSet> byScale = new ConcurrentHashMap<>();

  DiscreteKeys(LongVector keys, DataType column, boolean containsNull) {
    this.keys = LongSet.of(keys.values(), keys.size());
    this.type = keys.type();
    this.containsNull = containsNull;
    this.columnScale = column.scale();
  }

  @Override
  public int size() {
    return (int) keys.count(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  @Override
  public boolean containsNull() {
    return containsNull;
  }

  @Override
  public Overlap overlap(Range range) {
    BigDecimal first = DiscreteRanges.first(range, type, type.scale());
    BigDecimal last = DiscreteRanges.last(range, type, type.scale());
    BigDecimal from = first.max(DiscreteRanges.LEAST_LONG);
    BigDecimal to = last.min(DiscreteRanges.GREATEST_LONG);
    if (from.compareTo(to) > 0) {
      return Overlap.NONE;
    }
    Overlap overlap = keys.overlap(from.longValueExact(), to.longValueExact());
    // A finer column has values between two counts, so that keys 1 and 2 do not cover [1, 2].
    boolean columnIsFiner = columnScale > type.scale();
    boolean askedAboutAll = !columnIsFiner && from.compareTo(first) == 0 && to.compareTo(last) == 0;
    return overlap == Overlap.ALL && !askedAboutAll ? Overlap.SOME : overlap;
  }

  @Override
  public boolean contains(Vector values, int row) {
    return overlap(Range.point(requireNonNull(values.get(row)))) != Overlap.NONE;
  }

  @Override
  public LongSet atScale(int scale) {
    return scale == type.scale() ? keys : byScale.computeIfAbsent(scale, this::rescale);
  }

  @Override
  public Optional<List<Object>> members(int limit) {
    if (size() > limit) {
      return Optional.empty();
    }
    // A key with more places than the column has matches no row.
    int scale = Math.min(type.scale(), columnScale);
    List<Object> members = new ArrayList<>();
    atScale(scale)
        .forEachRun(
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            (first, last) -> {
              LongStream.rangeClosed(first, last)
                  .forEach(
                      key ->
                          members.add(
                              type.isDecimal()
                                  ? BigDecimal.valueOf(key, scale)
                                  : Values.fromUnits(key, type)));
              return true;
            });
    return Optional.of(members);
  }

  private LongSet rescale(int scale) {
    int shift = scale - type.scale();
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
