CREATE TABLE t (g INTEGER, n INTEGER, d DECIMAL(6,2), s VARCHAR(10), day DATE);
INSERT INTO t VALUES
  (1, 2, 1.01, 'oak', DATE '2024-01-01'), (1, 4, 1.02, 'ash', DATE '2024-01-02'), (1, 6, NULL, NULL, NULL),
  (2, 5, -3.00, 'elm', DATE '2024-03-01'), (3, NULL, NULL, NULL, NULL);

-- The sample forms need two rows.
SELECT g, STDDEV(n), VARIANCE(n), STDDEV_SAMP(n), ROUND(VAR_POP(n), 4) FROM t GROUP BY g ORDER BY g;
--| 1 | 2.0 | 4.0 | 2.0 | 2.6667
--| 2 | NULL | NULL | NULL | 0.0
--| 3 | NULL | NULL | NULL | NULL

-- A sum of squares would lose this spread.
SELECT VARIANCE(n + 1000000000000000) FROM t WHERE g = 1;
--| 4.0

SELECT VARIANCE(n * 1e300) FROM t;
--> error 22003: squares

SELECT REGR_SLOPE(3 * n + 1, n), REGR_INTERCEPT(3 * n + 1, n), REGR_R2(7, n), CORR(7, n), REGR_SLOPE(n, 7), REGR_COUNT(d, n) FROM t WHERE g = 1;
--| 3.0 | 1.0 | 1.0 | NULL | NULL | 2

-- The middle of exact numbers is exact, and that of two days is a time.
SELECT g, MEDIAN(n), MEDIAN(d), MEDIAN(day) FROM t GROUP BY g ORDER BY g;
--| 1 | 4.0 | 1.015 | 2024-01-01 12:00:00
--| 2 | 5.0 | -3.000 | 2024-03-01 00:00:00
--| 3 | NULL | NULL | NULL

SELECT STATS_MODE(g), STATS_MODE(s), MEDIAN(DISTINCT g), ANY_VALUE(s), APPROX_COUNT_DISTINCT(g) FROM t;
--| 1 | ash | 2.0 | ash | 3

SELECT BOOL_AND(n > 2), EVERY(n > 1), BOOL_OR(n > 5), COUNT_IF(n > 2), BIT_AND(n), BIT_OR(n), BIT_XOR(n) FROM t;
--| false | true | true | 3 | 0 | 7 | 5

-- The value at the greatest key may be NULL.
SELECT MIN_BY(s, n), MAX_BY(s, n), ARG_MAX(n, s), ARG_MIN(day, d) FROM t;
--| oak | NULL | 2 | 2024-03-01

SELECT LISTAGG(s, '; '), STRING_AGG(d), LISTAGG(DISTINCT g, NULL) FROM t WHERE g = 2;
--| elm | -3.00 | 2

SELECT COUNT_IF(n > 0), APPROX_COUNT_DISTINCT(n), REGR_COUNT(n, n), MEDIAN(n), LISTAGG(s), CORR(n, n), BIT_OR(n), MAX_BY(s, n) FROM t WHERE g = 9;
--| 0 | 0 | 0 | NULL | NULL | NULL | NULL | NULL

SELECT SUM(NULL), AVG(NULL), MIN(NULL), STDDEV(NULL), MEDIAN(NULL), LISTAGG(NULL), BOOL_OR(NULL) FROM t;
--| NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT MEDIAN(s) FROM t;
--> error 42804: MEDIAN & VARCHAR(10)

SELECT PERCENTILE_CONT(0.3) WITHIN GROUP (ORDER BY n), PERCENTILE_CONT(0.3) WITHIN GROUP (ORDER BY n DESC), PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY day),
  PERCENTILE_DISC(0) WITHIN GROUP (ORDER BY s DESC), MODE() WITHIN GROUP (ORDER BY s DESC) FROM t;
--| 3.8 | 5.1 | 2024-01-02 | oak | oak

SELECT PERCENTILE_CONT(1.5) WITHIN GROUP (ORDER BY n) FROM t;
--> error 22023: 0 to 1

-- Numbers are ordered as numbers, and DISTINCT keeps a text's first place.
SELECT LISTAGG(n * 2, '-') WITHIN GROUP (ORDER BY n * 2), LISTAGG(DISTINCT g, '-') WITHIN GROUP (ORDER BY n DESC), STRING_AGG(s ORDER BY d) FROM t;
--| 4-8-10-12 | 3-1-2 | elm,oak,ash

SELECT g, MEDIAN(n), STDDEV(n) > 1.9, LISTAGG(s) WITHIN GROUP (ORDER BY s) FROM t WHERE g < 3 GROUP BY ROLLUP (g) ORDER BY g;
--| 1 | 4.0 | true | ashoak
--| 2 | 5.0 | NULL | elm
--| NULL | 4.5 | false | ashelmoak

SELECT STRING_AGG(n) OVER (ORDER BY n DESC), MEDIAN(n) OVER (ORDER BY n ROWS 1 PRECEDING) FROM t WHERE n > 0 ORDER BY n;
--| 6,5,4,2 | 2.0
--| 6,5,4 | 3.0
--| 6,5 | 4.5
--| 6 | 5.5
