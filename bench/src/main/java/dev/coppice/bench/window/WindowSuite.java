package dev.coppice.bench.window;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import dev.coppice.bench.suite.SyntheticRows;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A sales warehouse of 48 months, with as many million rows in each as the scale says. */
public final class WindowSuite extends Suite {

  static final YearMonth FIRST_MONTH = YearMonth.of(2005, 1);
  static final int MONTHS = 48;

  static final List<String> COLUMNS =
      List.of(
          "calendar_key DECIMAL(8)",
          "transaction_detail_key DECIMAL(5)",
          "product_key DECIMAL(6)",
          "sales_org_key DECIMAL(5)",
          "transaction_number VARCHAR(20)",
          "transaction_line DECIMAL(4)",
          "dollar_retail_amount DECIMAL(10,2)",
          "dollar_discount_amount DECIMAL(10,2)",
          "dollar_tax_amount DECIMAL(10,2)",
          "cost_of_goods_sold DECIMAL(10,2)",
          "insert_date DATE");

  static final List<String> INDEXED =
      List.of("calendar_key", "transaction_detail_key", "product_key", "sales_org_key");

  private static final String QUARTER =
      """
      SELECT SUM(s.dollar_retail_amount), SUM(s.cost_of_goods_sold)
      FROM sales_transaction s
      JOIN calendar c ON s.calendar_key = c.calendar_key
      JOIN transaction_detail t ON s.transaction_detail_key = t.transaction_detail_key
      WHERE c.quarter = '2007Q2' AND t.transaction_type = '1-Regular'""";

  /** Both engines compute the same rows: days rise, and all else follows two squared residues. */
  private static final String MONTH =
      """
      INSERT INTO %1$s
      SELECT %2$s + FLOOR(n * %3$s / %4$s), 1 + MOD(a, 20), 1 + MOD(b, 50000), 1 + MOD(a, 997),
        'T' || CAST(n - MOD(n, 4) AS VARCHAR), 1 + MOD(n, 4), MOD(b, 20011) * 0.01, MOD(a, 499) * 0.01,
        MOD(b, 1601) * 0.01, MOD(a, 12007) * 0.01, DATE '%5$s'
      FROM %6$s""";

  public WindowSuite(BigDecimal scale) {
    super("window", scale);
  }

  @Override
  public List<Dataset> tables() {
    return List.of(
        Dataset.plain(
            "calendar",
            List.of("calendar_key DECIMAL(8)", "quarter VARCHAR(6)"),
            WindowSuite::addDays),
        Dataset.plain(
            "transaction_detail",
            List.of("transaction_detail_key DECIMAL(5)", "transaction_type VARCHAR(20)"),
            WindowSuite::addDetails),
        Dataset.computed(
                "sales_transaction",
                COLUMNS,
                months().map(month -> insert("sales_transaction", month)).toList())
            .asFacts(partitions(), INDEXED));
  }

  private static Stream<YearMonth> months() {
    return IntStream.range(0, MONTHS).mapToObj(FIRST_MONTH::plusMonths);
  }

  private static String partitions() {
    return months()
        .map(WindowSuite::partitionOf)
        .collect(Collectors.joining(", ", "PARTITION BY RANGE (calendar_key) (", ")"));
  }

  /** The statements that make a copy of the fact table, without its indexes. */
  public String[] createAndFill(String table) {
    String create =
        "CREATE TABLE %s (%s) %s".formatted(table, String.join(", ", COLUMNS), partitions());
    return Stream.concat(Stream.of(create), months().map(month -> insert(table, month)))
        .toArray(String[]::new);
  }

  /** The statements that write one month of such a copy anew. */
  public String[] reloadFirstMonth(String table) {
    String truncate = "ALTER TABLE %s TRUNCATE PARTITION %s".formatted(table, nameOf(FIRST_MONTH));
    return new String[] {truncate, insert(table, FIRST_MONTH)};
  }

  @Override
  public List<SuiteQuery> queries() {
    return List.of(new SuiteQuery("quarter", QUARTER));
  }

  String insert(String table, YearMonth month) {
    long rows = scaled(1_000_000);
    return MONTH.formatted(
        table,
        keyOf(month.atDay(1)),
        month.lengthOfMonth(),
        rows,
        month.plusMonths(1).atDay(1),
        SyntheticRows.of(rows, keyOf(month.atDay(1))));
  }

  static String partitionOf(YearMonth month) {
    return "PARTITION %s VALUES LESS THAN (%s)"
        .formatted(nameOf(month), keyOf(month.plusMonths(1).atDay(1)));
  }

  static String nameOf(YearMonth month) {
    return "sales_" + keyOf(month.atDay(1)) / 100;
  }

  static int keyOf(LocalDate day) {
    return day.getYear() * 10_000 + day.getMonthValue() * 100 + day.getDayOfMonth();
  }

  private static void addDays(Dataset.RowSink sink) {
    LocalDate first = FIRST_MONTH.atDay(1);
    first
        .datesUntil(first.plusYears(10))
        .forEach(day -> sink.add(keyOf(day), day.getYear() + "Q" + (day.getMonthValue() + 2) / 3));
  }

  /** Eight of the twenty kinds of transaction are regular sales. */
  private static void addDetails(Dataset.RowSink sink) {
    List<String> types = List.of("1-Regular", "2-Return", "1-Regular", "3-Void", "4-Layaway");
    for (int key = 1; key <= 20; key++) {
      sink.add(key, types.get(key % types.size()));
    }
  }
}
