-- A top-N, a MIN or a MAX reads the best partitions first, and stops when the others cannot win.

CREATE TABLE f (k INTEGER, v INTEGER, name VARCHAR(80)) PARTITION BY RANGE (k) (
  PARTITION a VALUES LESS THAN (10), PARTITION b VALUES LESS THAN (20),
  PARTITION c VALUES LESS THAN (30), PARTITION d VALUES LESS THAN (40));
INSERT INTO f SELECT n, NULLIF(MOD(n, 13), 12), 'row ' || (90 - n) FROM generate_series(0, 39) AS g(n);
CREATE TABLE labels AS SELECT n AS v, 'v' || n AS label FROM generate_series(5, 9) AS g(n);

SELECT k FROM f ORDER BY k DESC LIMIT 2;
--| 39
--| 38
--> reads F: D
--> explains F is pruned by order: the greatest "K" first

SELECT k FROM f ORDER BY k LIMIT 2 OFFSET 9;
--| 9
--| 10
--> reads F: A B

SELECT k FROM f WHERE v = 1 ORDER BY k DESC LIMIT 2;
--| 27
--| 14
--> reads F: B C D

SELECT name FROM f ORDER BY name LIMIT 1;
--| row 51
--> reads F: D

SELECT k FROM (SELECT k FROM f ORDER BY k DESC) WHERE ROWNUM <= 1;
--| 39
--> reads F: D

-- Later rows lose their ties, so they need not be read.
SELECT k FROM f ORDER BY v NULLS FIRST LIMIT 2;
--| 12
--| 25
--> reads F: B C

SELECT k FROM f ORDER BY v NULLS FIRST, k DESC LIMIT 1;
--| 38
--> reads F: B C D

SELECT f.k, label FROM f JOIN labels ON f.v = labels.v ORDER BY f.k DESC LIMIT 1;
--| 35 | v9
--> reads F: D

-- Without the other rows of f, some labels would seem to have no match.
SELECT f.k FROM f FULL JOIN labels ON f.k = labels.v ORDER BY f.k DESC NULLS FIRST LIMIT 1;
--| 39
--> reads F: A B C D

SELECT k FROM (SELECT k FROM f UNION ALL SELECT k FROM f WHERE v = 2) u ORDER BY k LIMIT 4;
--| 0
--| 1
--| 2
--| 2
--> reads F: A

SELECT k, COUNT(*) OVER () FROM f ORDER BY k LIMIT 1;
--| 0 | 40
--> reads F: A B C D

SELECT MIN(k), MAX(k) FROM f WHERE v = 5;
--| 5 | 31
--> reads F: A D

SELECT MAX(k), COUNT(*) FROM f WHERE v = 5;
--| 31 | 3
--> reads F: A B C D

-- Zone maps answer for whole segments.
SELECT MAX(k), MIN(name) FROM f;
--| 39 | row 51
--> reads F: D

SELECT COUNT(*), COUNT(v), MIN(k), MAX(v) FROM f WHERE k >= 15;
--| 25 | 23 | 15 | 11
--> once

SELECT partition_name, rows_read FROM v$sql_partitions ORDER BY 1;
--| B | 10
--| C | 0
--| D | 0
--> once

-- They still count deleted rows, and keep only the start of a long text.
DELETE FROM f WHERE k >= 38;
--> count 2
INSERT INTO f VALUES (1, 1, RPAD('a', 70, 'a')), (11, 1, RPAD('z', 71, 'z'));

SELECT MAX(k), COUNT(*), COUNT(v), LENGTH(MIN(name)), LENGTH(MAX(name)) FROM f;
--| 37 | 40 | 38 | 70 | 71
