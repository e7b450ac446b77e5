package dev.coppice.bench.everyday;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import dev.coppice.bench.suite.SyntheticRows;
import java.math.BigDecimal;
import java.util.List;

/** A web shop's tables, with a million orders for each unit of scale. */
final class ShopSuite extends Suite {
  private static final int DAYS = 1096;
  private static final int PRODUCTS = 20_000;
  private static final int STORES = 200;

  /**
   * Days rise. The product of two draws skews a key, and one customer has a tenth of all orders.
   */
  private static final String ORDERS =
      """
      SELECT n + 1, day, CAST(day AS TIMESTAMP) + MOD(b, 86400) * INTERVAL '1' SECOND,
        CASE WHEN MOD(a, 10) = 0 THEN 1 ELSE 1 + MOD(b, %2$s) END,
        1 + FLOOR(MOD(a, 1009) * MOD(b, 20011) / 1010), 1 + MOD(c, 200), 1 + MOD(b, 47),
        (99 + MOD(c, 49999)) * 0.01, CASE WHEN MOD(c, 7) > 0 THEN MOD(a, 31) * 0.01 END,
        CAST(MOD(c, 1000003) AS DOUBLE) / 977,
        CASE WHEN MOD(b, 100) < 80 THEN 'delivered' WHEN MOD(b, 100) < 90 THEN 'shipped'
          WHEN MOD(b, 100) < 96 THEN 'returned' WHEN MOD(b, 100) < 99 THEN 'cancelled' ELSE 'lost' END,
        CASE MOD(a, 3) WHEN 0 THEN 'web' WHEN 1 THEN 'app' ELSE 'phone' END,
        CASE WHEN MOD(c, 11) < 3 THEN 'SAVE-' || CAST(MOD(a, 997) AS VARCHAR) END,
        MD5(CAST(MOD(c, %3$s) AS VARCHAR)),
        'https://' || CASE MOD(page, 4) WHEN 0 THEN 'www.' WHEN 1 THEN 'shop.' ELSE '' END || 'site'
          || CAST(MOD(page, 499) AS VARCHAR) || '.example/catalog/item/' || CAST(page AS VARCHAR)
          || '?source=' || CASE WHEN MOD(page, 13) = 0 THEN 'newsletter' ELSE 'search' END,
        MOD(b, 17) = 0, a * 1000003 + c,
        CASE WHEN MOD(a, 19) > 0 THEN day + CAST(MOD(c, 13) AS INTEGER) END,
        CASE WHEN MOD(b, 5) = 0 THEN 'Please ' || CASE MOD(c, 3) WHEN 0 THEN 'leave the parcel with a neighbour'
          WHEN 1 THEN 'ring twice and wait at the side door' ELSE 'do not bend, it is a présent' END
          || ' at number ' || CAST(MOD(a, 307) AS VARCHAR) || ', or call 0' || CAST(b AS VARCHAR)
          || ' before ' || CAST(8 + MOD(c, 12) AS VARCHAR) || ' o''clock. Thank you.' END
      FROM (SELECT n, a, b, MOD(b * 40692 + a, 2147483399) AS c, MOD(a, %4$s) AS page,
          DATE '2022-01-01' + CAST(FLOOR(n * %5$s / %1$s) AS INTEGER) AS day
        FROM %6$s) w""";

  private static final String CUSTOMERS =
      """
      SELECT n + 1, 'Customer ' || SUBSTR(MD5(CAST(n AS VARCHAR)), 1, CAST(6 + MOD(a, 9) AS INTEGER)),
        'user.' || CAST(a AS VARCHAR) || '@mail' || CAST(MOD(b, 53) AS VARCHAR) || '.example',
        CASE WHEN MOD(a, 23) > 0 THEN 'City ' || CAST(MOD(b, 1999) AS VARCHAR) END,
        'Country ' || CAST(MOD(MOD(b, 1999), 40) AS VARCHAR),
        DATE '1950-01-01' + CAST(MOD(a, 20000) AS INTEGER), (MOD(b, 1000003) - 100000) * 0.01,
        CASE WHEN n > 0 THEN 1 + FLOOR((n - 1) / 3) END""";

  ShopSuite(BigDecimal scale) {
    super("everyday", scale);
  }

  long orders() {
    return scaled(1_000_000);
  }

  @Override
  public List<Dataset> tables() {
    long customers = scaled(100_000);
    long sessions = scaled(200_000);
    return List.of(
        table(
            "calendar",
            "day DATE, month_name VARCHAR(7), quarter VARCHAR(7), is_weekend BOOLEAN",
            """
            SELECT day, SUBSTR(CAST(day AS VARCHAR), 1, 7),
              CAST(YEAR(day) AS VARCHAR) || '-Q' || CAST(QUARTER(day) AS VARCHAR), MOD(n, 7) < 2
            FROM (SELECT n, DATE '2022-01-01' + CAST(n AS INTEGER) AS day FROM %s) w"""
                .formatted(SyntheticRows.of(DAYS, 1))),
        numbered(
            "stores",
            "id INTEGER, name VARCHAR(20), region VARCHAR(10)",
            "SELECT n + 1, 'Store ' || CAST(n AS VARCHAR), 'Region ' || CAST(MOD(a, 8) AS VARCHAR)",
            STORES),
        numbered(
            "products",
            "id INTEGER, name VARCHAR(40), category VARCHAR(20), list_price DECIMAL(10,2)",
            """
            SELECT n + 1, 'Product ' || CAST(a AS VARCHAR), 'Category ' || CAST(MOD(b, 30) AS VARCHAR),
              (99 + MOD(a, 49999)) * 0.01""",
            PRODUCTS),
        numbered(
            "costs",
            "product_id INTEGER, valid_from DATE, valid_to DATE, cost DECIMAL(10,2)",
            """
            SELECT 1 + FLOOR(n / 8), DATE '2022-01-01' + CAST(MOD(n, 8) * 137 AS INTEGER),
              DATE '2022-01-01' + CAST(MOD(n, 8) * 137 + 136 AS INTEGER), MOD(a, 20011) * 0.01""",
            PRODUCTS * 8),
        numbered(
            "bands",
            "id INTEGER, low DECIMAL(10,2), high DECIMAL(10,2)",
            "SELECT n + 1, n * 10, n * 10 + 10",
            51),
        numbered(
            "customers",
            """
            id INTEGER, name VARCHAR(30), email VARCHAR(50), city VARCHAR(20), country VARCHAR(20), \
            born DATE, balance DECIMAL(12,2), referrer_id INTEGER""",
            CUSTOMERS,
            customers),
        numbered(
            "sessions",
            "session_key VARCHAR(32), device VARCHAR(10), seconds INTEGER",
            "SELECT MD5(CAST(n AS VARCHAR)), 'Device ' || CAST(MOD(a, 6) AS VARCHAR), MOD(b, 3600)",
            sessions),
        table(
                "orders",
                """
                id BIGINT, order_date DATE, ordered_at TIMESTAMP, customer_id INTEGER, product_id INTEGER, \
                store_id INTEGER, quantity INTEGER, price DECIMAL(10,2), discount DECIMAL(4,2), weight DOUBLE, \
                status VARCHAR(10), channel VARCHAR(5), coupon VARCHAR(10), session_key VARCHAR(32), \
                url VARCHAR(120), is_gift BOOLEAN, tracking BIGINT, shipped_date DATE, note VARCHAR(200)""",
                ORDERS.formatted(
                    orders(),
                    customers,
                    sessions,
                    scaled(20_000),
                    DAYS,
                    SyntheticRows.of(orders(), 7)))
            .asFacts(
                """
                PARTITION BY RANGE (order_date) INTERVAL (INTERVAL '1' MONTH)
                (PARTITION first_month VALUES LESS THAN (DATE '2022-02-01'))""",
                List.of("product_id", "store_id")));
  }

  /** The work is in {@link Piece}s, which need not be queries. */
  @Override
  public List<SuiteQuery> queries() {
    return List.of();
  }

  private static Dataset numbered(String name, String columns, String select, long rows) {
    return table(
        name, columns, select + " FROM " + SyntheticRows.of(rows, name.hashCode() & 0xffff));
  }

  private static Dataset table(String name, String columns, String query) {
    return Dataset.computed(
        name, List.of(columns.split(", ")), List.of("INSERT INTO %s %s".formatted(name, query)));
  }
}
