package dev.coppice.planner.estimate;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.set.Range;
import dev.coppice.storage.core.set.RangeSet;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.type.Values;
import dev.coppice.storage.statistics.TableHistogram;
import dev.coppice.storage.statistics.histogram.Bucket;
import dev.coppice.storage.statistics.histogram.Histogram;
import dev.coppice.storage.statistics.histogram.HistogramValues;
import java.math.BigDecimal;
import java.util.List;

/** The distribution of a column's non-NULL values, according to its histogram. */
final class ColumnDistribution {
  /** A value with this many times the average's rows is worth matching by itself in a join. */
  private static final double FREQUENT = 2;

  private final DataType type;
  private final Histogram histogram;
  private final boolean isFrequency;
  private final double step;

  /** The rows of a value that the histogram does not list. */
  private final double usualRows;

  /** The values that lie inside buckets, for each row that does. */
  private final double valuesPerRow;

  private final List<Bucket> frequent;

  /** The rows that the histogram knows nothing of, which are taken to be even. */
  private final ColumnEstimate rest;

  private final double restFraction;

  ColumnDistribution(DataType type, TableHistogram gathered, ColumnEstimate rest) {
    this.type = type;
    this.rest = rest;
    histogram = gathered.histogram();
    isFrequency = histogram.isFrequency();
    step = type.isDiscrete() ? Math.pow(10, -type.scale()) : 0;
    double restRows = (double) gathered.restRows() * (1 - rest.nullFraction());
    restFraction = restRows / (restRows + histogram.rows());
    double average = histogram.rows() / gathered.distinct();
    frequent =
        histogram.buckets().stream().filter(bucket -> bucket.atEnd() > FREQUENT * average).toList();
    double inside = histogram.buckets().stream().mapToDouble(Bucket::inside).sum();
    valuesPerRow =
        inside == 0 ? 0 : Math.max(0, gathered.distinct() - histogram.buckets().size()) / inside;
    if (!isFrequency) {
      usualRows =
          (histogram.rows() - frequent.stream().mapToDouble(Bucket::atEnd).sum())
              / Math.max(1, gathered.distinct() - frequent.size());
    } else {
      // What a sample missed is rarer than what it found.
      usualRows =
          (double) gathered.sampleRows() < histogram.rows() + histogram.nulls() - 0.5
              ? (histogram.rows() + histogram.nulls()) / (double) gathered.sampleRows() / 2
              : 0;
    }
  }

  /** The fraction of the values that lie in a set of the column's type. */
  double fraction(RangeSet values) {
    List<Range> gaps = values.complement().ranges();
    double known =
        gaps.stream().allMatch(Range::isPoint)
            ? histogram.rows() - rowsIn(gaps)
            : rowsIn(values.ranges());
    double fraction = Math.max(0, Math.min(1, known / histogram.rows()));
    return restFraction == 0
        ? fraction
        : fraction * (1 - restFraction)
            + restFraction * Selectivity.ofEvenValues(values, type, rest);
  }

  /** How many different values lie in a set. */
  double distinct(RangeSet values) {
    double known = 0;
    for (Range range : values.ranges()) {
      int first = range.low() == null ? 0 : histogram.bucketOf(histogramValueOf(range.low()));
      int last =
          range.high() == null
              ? histogram.buckets().size()
              : endsUpTo(histogramValueOf(range.high()));
      double atEnds = 0;
      for (int at = first; at < last; at++) {
        atEnds += histogram.buckets().get(at).atEnd();
      }
      double inside = Math.max(0, rowsBetweenEnds(range) - atEnds);
      known += range.isPoint() ? 1 : Math.max(0, last - first) + inside * valuesPerRow;
    }
    return restFraction == 0
        ? known
        : Math.max(known, rest.distinct() * Selectivity.ofEvenValues(values, type, rest));
  }

  /** The values that have far more rows than most. */
  List<Object> frequentValues() {
    return frequent.stream().map(Bucket::end).toList();
  }

  double fractionAt(Object value) {
    return rowsAt(value) / histogram.rows();
  }

  /** An end of one of a set's ranges, in the form that the histogram stores. */
  private Object histogramValueOf(Object end) {
    if (end instanceof String text) {
      return HistogramValues.ofText(text);
    }
    return type.isDiscrete() ? ((BigDecimal) end).movePointLeft(type.scale()) : end;
  }

  private int endsUpTo(Object value) {
    int at = histogram.bucketOf(value);
    return isEnd(at, value) ? at + 1 : at;
  }

  private boolean isEnd(int at, Object value) {
    return at < histogram.buckets().size()
        && Values.compare(histogram.buckets().get(at).end(), value) == 0;
  }

  private double rowsIn(List<Range> ranges) {
    double rows = 0;
    for (Range range : ranges) {
      rows +=
          range.isPoint()
              ? rowsAt(histogramValueOf(requireNonNull(range.low())))
              : Math.max(rowsBetweenEnds(range), isFrequency ? 0 : usualRows);
    }
    return rows;
  }

  private double rowsBetweenEnds(Range range) {
    double below =
        range.low() == null
            ? 0
            : histogram.rowsBefore(histogramValueOf(range.low()), !range.includesLow(), step);
    double upTo =
        range.high() == null
            ? histogram.rows()
            : histogram.rowsBefore(histogramValueOf(range.high()), range.includesHigh(), step);
    return Math.max(0, upTo - below);
  }

  private double rowsAt(Object value) {
    int at = histogram.bucketOf(value);
    if (at == histogram.buckets().size()) {
      return isFrequency ? usualRows : Math.min(1, usualRows);
    }
    Bucket bucket = histogram.buckets().get(at);
    if (isEnd(at, value)) {
      return isFrequency ? bucket.atEnd() : Math.max(bucket.atEnd(), usualRows);
    }
    return isFrequency
        ? usualRows
        : Math.min(
            bucket.inside(), Math.max(usualRows, bucket.inside() / histogram.roomInside(at, step)));
  }
}
