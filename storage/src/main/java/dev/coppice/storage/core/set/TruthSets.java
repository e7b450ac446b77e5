package dev.coppice.storage.core.set;

import dev.coppice.storage.core.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a column for which a condition is true, or else those for which it is false.
 *
 * <p>For the rest it is unknown, so NOT is not the complement: neither {@code k = 1} nor {@code NOT
 * k = 1} admits NULL. The set for NOT is the operand's set under the {@link #negated} truth.
 *
 * <pre>
 * condition                   true for            false for
 * k &lt; 5                       below 5             from 5 up
 * k IN (1, NULL)              1                   nothing
 * k IS NOT DISTINCT FROM 1    1                   all but 1, NULL included
 * a AND b                     both true sets      either false set
 * a OR b                      either true set     both false sets
 * </pre>
 */
public record TruthSets(DataType type, boolean truth) {
  public TruthSets negated() {
    return new TruthSets(type, !truth);
  }

  public RangeSet and(List<RangeSet> terms) {
    return truth ? RangeSet.intersection(type, terms) : RangeSet.union(type, terms);
  }

  public RangeSet or(List<RangeSet> terms) {
    return negated().and(terms);
  }

  /** For a comparison that is true in the range. */
  public RangeSet within(Range range) {
    return twoValued(RangeSet.of(type, range)).withNull(false);
  }

  /** For a list of these values, and perhaps of NULL too. */
  public RangeSet in(List<Object> values, boolean hasNull) {
    return hasNull && !truth
        ? RangeSet.none(type)
        : twoValued(RangeSet.of(type, values.stream().map(Range::point).toList())).withNull(false);
  }

  /** For IS NOT DISTINCT FROM, and so for IS NULL too. */
  public RangeSet notDistinctFrom(@Nullable Object value) {
    return twoValued(
        value == null ? RangeSet.none(type).withNull(true) : RangeSet.of(type, Range.point(value)));
  }

  private RangeSet twoValued(RangeSet whereTrue) {
    return truth ? whereTrue : whereTrue.complement();
  }
}
