-- A scan sums a whole morsel at once, and no later step may cut that batch.
CREATE TABLE t AS SELECT CAST(MOD(n * 7919, 1000003) * 0.01 AS DECIMAL(12,2)) AS v FROM generate_series(1, 300000) AS g(n);
SELECT COUNT(*), SUM(v) FROM t;
--| 300000 | 1499872346.04
