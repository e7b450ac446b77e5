package dev.coppice.bench.suite;

/** Numbered rows with random-looking values, which both engines compute alike. */
public final class SyntheticRows {
  private SyntheticRows() {}

  /**
   * A subquery whose {@code n} counts from 0. Its {@code a} and {@code b} are squared residues
   * below 2³¹.
   */
  public static String of(long rows, long seed) {
    return """
        (SELECT n, a, MOD(a * a, 2147483629) AS b
          FROM (SELECT n, MOD(seed * seed, 2147483647) AS a
            FROM (SELECT n, MOD(n * 48271 + %s, 2147483647) AS seed
              FROM generate_series(0, %s - 1) AS g(n)) x) y) z"""
        .formatted(seed, rows);
  }
}
