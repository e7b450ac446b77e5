-- IN with constants, as a value, for each kind of vector.
CREATE TABLE t (k INTEGER, n BIGINT, w DECIMAL(38,2), f NUMBER, x DOUBLE, s VARCHAR(9), d DATE, b BOOLEAN);
INSERT INTO t VALUES
  (1, -9223372036854775808, 18446744073709551617, 1e-30, -0.0e0, 'ash', DATE '2024-01-01', TRUE),
  (2, 9223372036854775807, 1, 1e20, CAST('NaN' AS DOUBLE), '', DATE '2024-01-02', FALSE),
  (3, 2, 0.25, 2, 2.5, 'elm ', DATE '2024-01-03', TRUE),
  (4, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
--> count 4
SELECT n IN (-9223372036854775808, 2.5, 9223372036854775808), n IN (9223372036854775807, 2.0, NULL), n IN (NULL, NULL)
FROM t ORDER BY k;
--| true | NULL | NULL
--| false | true | NULL
--| false | true | NULL
--| NULL | NULL | NULL
SELECT w IN (1, 0.251), w IN (18446744073709551617, 0.25), f IN (2, 0.000000000000000000000000000001) FROM t ORDER BY k;
--| false | true | true
--| true | false | false
--| false | true | true
--| NULL | NULL | NULL
SELECT x IN (0, 7), x IN (CAST('NaN' AS DOUBLE), 2.5), x IN (NULL, NULL) FROM t ORDER BY k;
--| true | false | NULL
--| false | true | NULL
--| false | true | NULL
--| NULL | NULL | NULL
SELECT s IN ('', 'elm'), s IN ('a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'ash', 'elm '), s IN (NULL, NULL) FROM t ORDER BY k;
--| false | true | NULL
--| true | false | NULL
--| false | true | NULL
--| NULL | NULL | NULL
SELECT d IN (DATE '2024-01-01', TIMESTAMP '2024-01-02 00:00:01', TIMESTAMP '2024-01-03 00:00:00'), b IN (FALSE, NULL),
  k * INTERVAL '1' DAY IN (INTERVAL '48' HOUR, INTERVAL '4' DAY)
FROM t ORDER BY k;
--| true | NULL | false
--| false | true | true
--| true | NULL | false
--| NULL | NULL | true
