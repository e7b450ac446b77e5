package dev.coppice.bench.bandwidth;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import dev.coppice.bench.suite.SyntheticRows;
import java.math.BigDecimal;
import java.util.List;

/**
 * Tables of one column each, so that a table's files hold just what its scan reads. Their random
 * values fill 8, 16, 31 and 36 bits.
 */
final class BandwidthSuite extends Suite {
  private static final long ROWS = 50_000_000;
  private static final long BUFFER_BYTES = 1L << 30;
  private static final List<Integer> BITS = List.of(8, 16, 31, 36);

  BandwidthSuite(BigDecimal scale) {
    super("bandwidth", scale);
  }

  @Override
  public List<Dataset> tables() {
    return BITS.stream().map(this::table).toList();
  }

  /** Each has the name of the table that it scans. */
  @Override
  public List<SuiteQuery> queries() {
    return BITS.stream()
        .map(BandwidthSuite::nameOf)
        .map(table -> new SuiteQuery(table, "SELECT SUM(amount) FROM " + table))
        .toList();
  }

  /** How much memory to read for comparison: a gigabyte, or less below scale 1. */
  long bufferBytes() {
    return Math.min(BUFFER_BYTES, scaled(BUFFER_BYTES));
  }

  private Dataset table(int bits) {

    return Dataset.computed(
        nameOf(bits),
        List.of("amount BIGINT"),
        List.of(
            "INSERT INTO %s SELECT MOD(a * 1024 + b, %s) FROM %s"
                .formatted(nameOf(bits), 1L << bits, SyntheticRows.of(scaled(ROWS), bits))));
  }

  private static String nameOf(int bits) {
    return "bits_" + bits;
  }
}
