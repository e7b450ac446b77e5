package dev.coppice.engine.statistics;

import static java.util.Objects.requireNonNull;

import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.format.column.CodedColumn;
import dev.coppice.storage.format.column.SelectionVector;
import dev.coppice.storage.statistics.histogram.Histogram;
import dev.coppice.storage.statistics.histogram.HistogramValues;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Counts the rows of each code of one segment's column, and decodes each code only once. */
final class CodeCounts {
  private static final int MOST_CODES = 1 << 14;

  private final CodedColumn column;
  private final long least;
  private final int[] counts;
  private final int[] firstRows;
  private int nulls;

  CodeCounts(CodedColumn column) {
    this.column = column;
    least = column.extent().least();
    counts = new int[(int) (column.extent().greatest() - least) + 1];
    firstRows = new int[counts.length];
  }

  /** Whether there are few enough codes, also for the rows that will be read. */
  static boolean suit(CodedColumn column, long rows) {
    return !column.extent().isEmpty()
        && column.extent().spansAtMost(Math.min(MOST_CODES, 4 * rows));
  }

  void add(SelectionVector rows) {
    LongVector numbers = column.numbers(rows);
    long[] values = numbers.values();
    for (int at = 0; at < numbers.size(); at++) {
      if (numbers.isNull(at)) {
        nulls++;
      } else if (counts[(int) (values[at] - least)]++ == 0) {
        firstRows[(int) (values[at] - least)] = rows.row(at);
      }
    }
  }

  Histogram histogram(DataType type, int buckets) {
    int[] used = IntStream.range(0, counts.length).filter(code -> counts[code] > 0).toArray();
    SelectionVector row = new SelectionVector(Long.SIZE);
    return Histogram.ofCounts(
        rank -> {
          row.setRun(firstRows[used[rank]], 1);
          return HistogramValues.of(requireNonNull(column.read(row, type).get(0)), type);
        },
        Arrays.stream(used).mapToDouble(code -> counts[code]).toArray(),
        nulls,
        buckets);
  }
}
