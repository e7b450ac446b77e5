package dev.coppice.planner.estimate;

import com.google.common.base.Suppliers;
import dev.coppice.planner.plan.scan.FileRows;
import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is estimated of one column's values. The suppliers spare the work where no histogram is
 * asked.
 *
 * @param distinct at least 1, and NULL aside
 * @param range encloses the values, if known
 * @param histogram of the column in its table, before any filter
 * @param allowed what the filters so far leave of the table's values; null if that is all
 */
record ColumnEstimate(
    double distinct,
    double nullFraction,
    @Nullable Range range,
    Supplier<Optional<ColumnDistribution>> histogram,
    @Nullable Supplier<RangeSet> allowed) {
  ColumnEstimate {
    distinct = Math.max(1, distinct);
  }

  ColumnEstimate(double distinct, double nullFraction, @Nullable Range range) {
    this(distinct, nullFraction, range, Optional::empty, null);
  }

  static ColumnEstimate of(FileRows.ColumnStatistics file, double rows) {
    return new ColumnEstimate(
        Math.min(rows, file.distinct()),
        Math.min(1, file.nulls() / Math.max(1, rows)),
        file.range());
  }

  static ColumnEstimate ofDistinct(double distinct) {
    return new ColumnEstimate(distinct, 0, null);
  }

  Optional<ColumnDistribution> distribution() {
    return histogram.get();
  }

  /** Whether it has frequent values, and no filter on it may have removed them. */
  boolean isSkewed() {
    return distribution()
        .filter(
            each ->
                !each.frequentValues().isEmpty()
                    && (allowed == null || each.fraction(allowed.get()) > 0.999))
        .isPresent();
  }

  /** The values that it may have, NULL aside. */
  RangeSet possible(DataType type) {
    RangeSet enclosed = RangeSet.of(type, range == null ? Range.ALL : range);
    return allowed == null
        ? enclosed
        : RangeSet.intersection(type, List.of(enclosed, allowed.get()));
  }

  /** How many values its range has room for; for text, how many it has. */
  double span(DataType type) {
    List<Range> known = RangeSet.of(type, range == null ? Range.ALL : range).ranges();
    if (type.isText() || known.isEmpty()) {
      return distinct;
    }
    return type.isDiscrete()
            && known.get(0).low() instanceof Number least
            && known.get(0).high() instanceof Number greatest
        ? greatest.doubleValue() - least.doubleValue() + 1
        : Double.POSITIVE_INFINITY;
  }

  ColumnEstimate withHistogram(Supplier<Optional<ColumnDistribution>> next) {
    return new ColumnEstimate(distinct, nullFraction, range, next, allowed);
  }

  /** After a filter that keeps these values. */
  ColumnEstimate within(DataType type, Supplier<RangeSet> values) {
    Supplier<RangeSet> before = allowed;
    Supplier<RangeSet> both =
        before == null
            ? values
            : () -> RangeSet.intersection(type, List.of(before.get(), values.get()));
    return new ColumnEstimate(
        distinct, nullFraction, range, histogram, Suppliers.memoize(both::get));
  }

  ColumnEstimate withAtMost(double values) {
    return values >= distinct
        ? this
        : new ColumnEstimate(values, nullFraction, range, histogram, allowed);
  }

  /** After a fraction of the rows is kept at random: a value stays if any of its rows does. */
  ColumnEstimate sampled(double rows, double fraction) {
    return withAtMost(distinct * (1 - Math.pow(1 - fraction, Math.max(1, rows / distinct))));
  }
}
