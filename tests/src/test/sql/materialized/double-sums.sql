-- A view stores sums of doubles unrounded, so it gives what the table gives.

CREATE TABLE readings (day INTEGER, probe INTEGER, x DOUBLE) PARTITION BY RANGE (day) (
  PARTITION p1 VALUES LESS THAN (10), PARTITION p2 VALUES LESS THAN (20));
INSERT INTO readings VALUES
  (1, 1, 4e17), (2, 1, 3), (11, 1, -4e17),
  (1, 2, 1e200), (2, 2, 1e100), (3, 2, 6), (11, 2, -1e200), (12, 2, -1e100),
  (1, 3, 1.5e308), (2, 3, 1.5e308), (3, 3, 5), (11, 3, -1.5e308), (12, 3, -1.5e308),
  (1, 4, NULL);
CREATE MATERIALIZED VIEW by_probe AS SELECT probe, SUM(x) AS total FROM readings GROUP BY probe;

SELECT probe, CAST(total AS INTEGER) FROM by_probe ORDER BY probe;
--| 1 | 3
--| 2 | 6
--| 3 | 5
--| 4 | NULL
--> explains BY_PROBE used

SELECT probe, CAST(SUM(NVL(x, 0)) AS INTEGER), CAST(AVG(x) AS DECIMAL(4, 2)), CAST(SUM(CASE WHEN probe < 3 THEN x END) AS INTEGER)
FROM readings GROUP BY ROLLUP (probe) ORDER BY probe;
--| 1 | 3 | 1.00 | 3
--| 2 | 6 | 1.20 | 6
--| 3 | 5 | 1.00 | NULL
--| 4 | 0 | NULL | NULL
--| NULL | 14 | 1.08 | 9
--> explains BY_PROBE used

SELECT SUM(x) FROM readings WHERE day < 10;
--> error 22003: too large for DOUBLE

INSERT INTO readings VALUES (13, 1, 1);
SELECT CAST(SUM(x) AS INTEGER) FROM readings;
--| 15
--> explains BY_PROBE used & stale (P2)

SELECT "$TOTAL_SUM"('text');
--> error 42883: there is no function
