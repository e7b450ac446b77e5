package dev.coppice.bench.tpc;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.StringJoiner;
import java.util.function.Function;

/** Monthly range partitions. */
final class Months {
  private Months() {}

  /**
   * A partition for each month of some years, and a last one for later keys and for NULL.
   *
   * @param literal a day as a value of the key column
   */
  static String partitioning(
      String key, int firstYear, int lastYear, Function<LocalDate, String> literal) {
    StringJoiner partitions = new StringJoiner(", ", "PARTITION BY RANGE (" + key + ") (", ")");
    for (YearMonth month = YearMonth.of(firstYear, 1);
        month.getYear() <= lastYear;
        month = month.plusMonths(1)) {
      partitions.add(
          "PARTITION p%s VALUES LESS THAN (%s)"
              .formatted(
                  month.toString().replace("-", ""), literal.apply(month.plusMonths(1).atDay(1))));
    }
    return partitions.add("PARTITION p_rest VALUES LESS THAN (MAXVALUE)").toString();
  }
}
