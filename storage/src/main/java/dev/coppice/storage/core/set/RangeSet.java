package dev.coppice.storage.core.set;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.core.vector.Vector;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The values of one type that lie in some ranges.
 *
 * <p>The ends may be of any type that mixes with the set's, and are never narrowed: {@code > 19.5}
 * over INTEGER is the integers from 20 up. A DOUBLE end is exact only for types of at most 15
 * digits, since longer numbers that differ can be equal as doubles.
 */
public final class RangeSet implements ValueSet {
  private final DataType type;

  /** Ascending, with gaps between them. For a discrete type they are closed, and count its unit. */
  private final List<Range> ranges;

  private final boolean containsNull;
  private final Map<Integer, LongSet> byScale = new ConcurrentHashMap<>();
  private final Map<DataType, RangeEnds> ends = new ConcurrentHashMap<>();

  private RangeSet(DataType type, List<Range> ranges, boolean containsNull) {
    this.type = type;
    this.ranges = merged(ranges, type.isDiscrete());
    this.containsNull = containsNull;
  }

  /** The values in any of the ranges, without NULL. */
  public static RangeSet of(DataType type, List<Range> ranges) {
    List<Range> inUnits = new ArrayList<>(ranges);
    inUnits.replaceAll(range -> canonical(range, type));
    return new RangeSet(type, inUnits, false);
  }

  public static RangeSet of(DataType type, Range range) {
    return of(type, List.of(range));
  }

  public static RangeSet none(DataType type) {
    return of(type, List.of());
  }

  /** Every value, and NULL. */
  public static RangeSet all(DataType type) {
    return none(type).complement();
  }

  public RangeSet withNull(boolean contained) {
    return new RangeSet(type, ranges, contained);
  }

  public static RangeSet union(DataType type, List<RangeSet> sets) {
    List<Range> ranges = new ArrayList<>();
    boolean containsNull = false;
    for (RangeSet set : sets) {
      ranges.addAll(set.ranges);
      containsNull |= set.containsNull;
    }
    return new RangeSet(type, ranges, containsNull);
  }

  public static RangeSet intersection(DataType type, List<RangeSet> sets) {
    List<RangeSet> complements = new ArrayList<>(sets);
    complements.replaceAll(RangeSet::complement);
    return union(type, complements).complement();
  }

  /** Everything else, NULL included if this set lacks it. SQL's NOT is not the complement. */
  public RangeSet complement() {
    List<Range> gaps = new ArrayList<>();
    Range after = Range.ALL;
    for (Range range : ranges) {
      if (range.low() != null) {
        gaps.add(new Range(after.low(), after.includesLow(), range.low(), !range.includesLow()));
      }
      after = new Range(range.high(), !range.includesHigh(), null, false);
    }
    if (ranges.isEmpty() || after.low() != null) {
      gaps.add(after);
    }
    if (type.isDiscrete()) {
      gaps.replaceAll(gap -> DiscreteRanges.inUnits(gap, DataType.BIGINT));
    }
    return new RangeSet(type, gaps, !containsNull);
  }

  public boolean isEmpty() {
    return ranges.isEmpty() && !containsNull;
  }

  /**
   * The set's ranges, ascending. For a discrete type the ends are included, and are {@link
   * BigDecimal} counts of its unit.
   */
  public List<Range> ranges() {
    return ranges;
  }

  @Override
  public boolean containsNull() {
    return containsNull;
  }

  @Override
  public Overlap overlap(Range range) {
    Range asked = canonical(range, type);
    int first = BinarySearch.first(ranges.size(), at -> !ranges.get(at).endsBefore(asked));
    if (asked.isEmpty() || first == ranges.size() || asked.endsBefore(ranges.get(first))) {
      return Overlap.NONE;
    }
    return ranges.get(first).encloses(asked) ? Overlap.ALL : Overlap.SOME;
  }

  @Override
  public boolean contains(Vector values, int row) {
    if (type.isDiscrete() && !values.type().isDecimal()) {
      return overlap(Range.point(requireNonNull(values.get(row)))) != Overlap.NONE;
    }
    RangeEnds known = ends.get(values.type());
    if (known == null) {
      known = new RangeEnds(values.type(), rangesIn(values.type()));
      ends.put(values.type(), known);
    }
    return known.contain(values, row);
  }

  /** The set's ranges, ascending, between values that a working type of its type holds. */
  public List<Range> rangesIn(DataType working) {
    return type.isDiscrete()
        ? ranges.stream()
            .flatMap(range -> DiscreteRanges.inValues(range, type.scale(), working).stream())
            .toList()
        : ranges;
  }

  @Override
  public LongSet atScale(int scale) {
    return byScale.computeIfAbsent(scale, this::rescale);
  }

  @Override
  public Optional<List<Object>> members(int limit) {
    List<Object> members = new ArrayList<>();
    for (Range range : ranges) {
      if (type.isDiscrete()
          && range.low() instanceof BigDecimal low
          && range.high() instanceof BigDecimal high
          && high.subtract(low).compareTo(BigDecimal.valueOf((long) limit - members.size())) < 0) {
        for (BigDecimal units = low;
            units.compareTo(high) <= 0;
            units = units.add(BigDecimal.ONE)) {
          members.add(
              type.isExactNumber()
                  ? Values.asDeclared(units.movePointLeft(type.scale()), type)
                  : Values.fromUnits(units.longValueExact(), type));
        }
      } else if (!type.isDiscrete() && range.isPoint() && members.size() < limit) {
        Object point = requireNonNull(range.low());
        members.add(point instanceof Number number ? (Object) number.doubleValue() : point);
      } else {
        return Optional.empty();
      }
    }
    return Optional.of(members);
  }

  private LongSet rescale(int scale) {
    LongSet.Runs runs = new LongSet.Runs();
    for (Range range : ranges) {
      BigDecimal first =
          DiscreteRanges.first(range, DataType.BIGINT, scale - type.scale())
              .max(DiscreteRanges.LEAST_LONG);
      BigDecimal last =
          DiscreteRanges.last(range, DataType.BIGINT, scale - type.scale())
              .min(DiscreteRanges.GREATEST_LONG);
      if (first.compareTo(last) <= 0) {
        runs.add(first.longValueExact(), last.longValueExact());
      }
    }
    return runs.build();
  }

  @Override
  public String toString() {
    return ranges + (containsNull ? " or NULL" : "");
  }

  private static Range canonical(Range range, DataType type) {
    return type.isDiscrete() ? DiscreteRanges.inUnits(range, type) : range;
  }

  private static List<Range> merged(List<Range> ranges, boolean discrete) {
    List<Range> sorted = new ArrayList<>(ranges);
    sorted.removeIf(Range::isEmpty);
    sorted.sort(Range::compareLows);
    List<Range> merged = new ArrayList<>();
    for (Range range : sorted) {
      Range last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
      if (last == null || !(discrete ? upToNextUnit(last) : last).reaches(range)) {
        merged.add(range);
      } else if (range.compareHighs(last) > 0) {
        merged.set(
            merged.size() - 1,
            new Range(last.low(), last.includesLow(), range.high(), range.includesHigh()));
      }
    }
    return List.copyOf(merged);
  }

  private static Range upToNextUnit(Range range) {
    return range.high() instanceof BigDecimal high
        ? Range.lessThan(high.add(BigDecimal.ONE))
        : range;
  }
}
