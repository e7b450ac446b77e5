package dev.coppice.engine.file.csv.detect;

import com.google.common.base.CharMatcher;
import dev.coppice.engine.file.csv.value.NumberNotation;
import java.util.List;
import java.util.stream.IntStream;

/** The sums of some rows' fields, under each convention of numbers. */
final class ColumnSums {
  /** Totals may have been added up before their parts were rounded. */
  private static final int ROUNDING_UNITS = 2;

  private final double[][] sums;
  private long rows;

  ColumnSums(int width) {
    sums = new double[2][width];
  }

  /** Adds a row so many times; -1 takes it out again. */
  void add(List<String> row, int times) {
    rows += times;
    for (int convention = 0; convention < sums.length; convention++) {
      for (int field = 0; field < row.size(); field++) {
        double number = numberIn(row.get(field), convention);
        sums[convention][field] += Double.isNaN(number) ? 0 : times * number;
      }
    }
  }

  long rows() {
    return rows;
  }

  /** The fields of a row that are the sums of their columns, and not zero. */
  IntStream shownIn(List<String> row) {
    return IntStream.range(0, row.size())
        .filter(field -> isSum(row.get(field), field, 1) && sizeOf(row.get(field)) > 0);
  }

  /** Whether all of a row's numbers are the sums of rows that were added so many times. */
  boolean makeUp(List<String> row, int times) {
    return row.stream().anyMatch(value -> sizeOf(value) > 0)
        && IntStream.range(0, row.size())
            .allMatch(field -> !isNumber(row.get(field)) || isSum(row.get(field), field, times));
  }

  private boolean isSum(String value, int field, int times) {
    for (int convention = 0; convention < sums.length; convention++) {
      NumberNotation.NumberParts parts = NumberNotation.partsOf(value, convention);
      if (parts != null) {
        double total = Double.parseDouble(parts.canonical());
        double slack =
            parts.fraction().length() < 2
                ? 0
                : ROUNDING_UNITS * Math.pow(10, -parts.fraction().length());
        if (Math.abs(total - sums[convention][field] / times) <= slack + 1e-10 * Math.abs(total)) {
          return true;
        }
      }
    }
    return false;
  }

  static boolean isNumber(String value) {
    return !Double.isNaN(sizeOf(value));
  }

  static boolean isWord(String value) {
    return !value.isEmpty() && !isNumber(value);
  }

  /** A number without its sign, under the first convention that reads it; or NaN. */
  static double sizeOf(String value) {
    double number = numberIn(value, 0);
    return Math.abs(Double.isNaN(number) ? numberIn(value, 1) : number);
  }

  /** NaN if it is none under this convention. */
  static double numberIn(String value, int convention) {
    if (value.isEmpty() || Character.isLetter(value.charAt(0))) {
      return Double.NaN;
    } else if (CharMatcher.inRange('0', '9').matchesAllOf(value)) {
      return Double.parseDouble(value);
    }
    NumberNotation.NumberParts parts = NumberNotation.partsOf(value, convention);
    return parts == null ? Double.NaN : Double.parseDouble(parts.canonical());
  }
}
