-- Joins and aggregates that run partition by partition. Each query also runs with pruning off, which runs it whole.
CREATE TABLE src AS SELECT n, CASE WHEN MOD(n, 17) > 0 THEN MOD(n * 7, 60) END AS k, MOD(n, 5) AS j FROM generate_series(1, 200) AS g(n);
CREATE TABLE kinds AS SELECT n AS j, 'kind ' || n AS name FROM generate_series(0, 3) AS g(n);
CREATE TABLE h4 (k INTEGER, j INTEGER, v NUMBER) PARTITION BY HASH (k) PARTITIONS 4;
INSERT INTO h4 SELECT k, j, n FROM src;
INSERT INTO h4 VALUES (70, 1, 0.25);
CREATE TABLE h7 (k DECIMAL(9, 2), j INTEGER, v INTEGER) PARTITION BY HASH (k) PARTITIONS 7;
INSERT INTO h7 SELECT k + 20, j, n FROM src WHERE n < 40;
INSERT INTO h7 VALUES (21.5, 1, 1);

-- Hash partitions, of other counts and types.
SELECT COUNT(*), SUM(a.v), SUM(b.v) FROM h4 a JOIN h7 b ON a.k = b.k;
--| 74 | 7386 | 1466
--> plan PARTITION HASH ALL||1|7
--> never PARTITION HASH ALL||1|4
--> never PARTITION HASH SUBQUERY
SELECT COUNT(*), COUNT(a.k), COUNT(b.k), SUM(a.v), SUM(b.v) FROM h4 a LEFT JOIN h7 b ON a.k = b.k AND a.j <> b.j;
--| 201 | 190 | 0 | 20100.25 | NULL
SELECT COUNT(*), COUNT(a.k), COUNT(b.k), SUM(a.v), SUM(b.v) FROM h4 a RIGHT JOIN h7 b ON a.k = b.k AND a.j <> b.j;
--| 40 | 0 | 38 | NULL | 781
SELECT COUNT(*), COUNT(a.k), COUNT(b.k), SUM(a.v), SUM(b.v) FROM h4 a FULL JOIN h7 b ON a.k = b.k AND a.j <> b.j;
--| 241 | 190 | 38 | 20100.25 | 781
SELECT COUNT(*), SUM(a.v) FROM h4 a JOIN h7 b ON a.k IS NOT DISTINCT FROM b.k;
--| 96 | 9630
--> never PARTITION HASH ALL||1|4
SELECT COUNT(*), SUM(v) FROM h4 a WHERE EXISTS (SELECT 1 FROM h7 b WHERE a.k = b.k);
--| 74 | 7386
SELECT COUNT(*), SUM(v) FROM h4 a WHERE NOT EXISTS (SELECT 1 FROM h7 b WHERE a.k = b.k);
--| 127 | 12714.25
SELECT COUNT(*), SUM(v) FROM h7 a WHERE EXISTS (SELECT 1 FROM h4 b WHERE a.k = b.k);
--| 27 | 540
SELECT COUNT(*), SUM(v) FROM h7 a WHERE NOT EXISTS (SELECT 1 FROM h4 b WHERE a.k = b.k);
--| 13 | 241
SELECT COUNT(*) FROM h4 a WHERE j = 0 OR EXISTS (SELECT 1 FROM h7 b WHERE a.k = b.k);
--| 101
--> never PARTITION HASH ALL||1|7

-- One NULL in any partition makes NOT IN unknown.
SELECT COUNT(*) FROM h4 WHERE k NOT IN (SELECT k FROM h7);
--| 0
--> plan PARTITION HASH ALL||1|4
--> plan PARTITION HASH ALL||1|7

-- Groups. The NULLs that an outer join adds come from every partition, and are one group.
SELECT COUNT(*), MAX(total), MAX(js) FROM (SELECT k, SUM(v) AS total, COUNT(DISTINCT j) AS js FROM h4 GROUP BY k);
--| 62 | 1122 | 5
--> explains |   PARTITION HASH ALL & |    HASH GROUP BY
SELECT COUNT(*) FROM (SELECT DISTINCT j, k FROM h4);
--| 66
--> explains |   PARTITION HASH ALL & |    HASH UNIQUE
SELECT COUNT(*), MAX(n) FROM (SELECT b.k, COUNT(*) AS n FROM h4 a LEFT JOIN h7 b ON a.k = b.k GROUP BY b.k);
--| 28 | 127
--> explains |   HASH GROUP BY
SELECT COUNT(*), MAX(n) FROM (SELECT a.k, COUNT(*) AS n FROM h4 a FULL JOIN h7 b ON a.k = b.k GROUP BY a.k);
--| 62 | 24
--> explains |   HASH GROUP BY
SELECT COUNT(*), MAX(n) FROM (SELECT a.k, COUNT(b.v) AS n FROM h4 a LEFT JOIN h7 b ON a.k = b.k GROUP BY a.k);
--| 62 | 3
--> explains |   PARTITION HASH ALL

-- Another table is built once, for all partitions.
SELECT COUNT(*), MAX(total) FROM (SELECT k, name, SUM(v) AS total FROM h4 JOIN kinds USING (j) WHERE name > 'kind 0' GROUP BY k, name);
--| 40 | 432
--> explains |   PARTITION HASH ALL
SELECT name, COUNT(*), SUM(a.v) FROM h4 a JOIN h7 b ON a.k = b.k JOIN kinds c ON c.j = b.j JOIN h4 d ON d.k = a.k GROUP BY name ORDER BY 1;
--| kind 0 | 35 | 3405
--| kind 1 | 49 | 5019
--| kind 2 | 40 | 3990
--| kind 3 | 40 | 3915
SELECT COUNT(*), SUM(a.v) FROM h4 a JOIN src s ON s.k = a.k AND s.n < 9 JOIN h7 b ON a.k = b.k WHERE b.v > 3;
--| 0 | NULL

-- Ranges beside intervals, whose bounds meet at 20, 40 and 60.
CREATE TABLE tens (k INTEGER, j INTEGER, v INTEGER) PARTITION BY RANGE (k) INTERVAL (10) (PARTITION p0 VALUES LESS THAN (10));
INSERT INTO tens SELECT k, j, n FROM src WHERE k NOT BETWEEN 20 AND 39;
CREATE TABLE twenties (k BIGINT, j INTEGER, v INTEGER) PARTITION BY RANGE (k) (
  PARTITION a VALUES LESS THAN (20), PARTITION b VALUES LESS THAN (40), PARTITION c VALUES LESS THAN (55),
  PARTITION d VALUES LESS THAN (60), PARTITION e VALUES LESS THAN (MAXVALUE));
INSERT INTO twenties SELECT k, j, n FROM src WHERE n < 90;
SELECT COUNT(*), SUM(a.v) FROM tens a JOIN twenties b ON a.k = b.k;
--| 175 | 17124
--> reads TWENTIES: A C D
SELECT COUNT(*), SUM(a.v), SUM(b.v) FROM tens a FULL JOIN twenties b ON a.k = b.k;
--| 214 | 17654 | 9352
--> reads TWENTIES: A B C D E
SELECT COUNT(*), SUM(b.v) FROM tens PARTITION (p0) a LEFT JOIN twenties b ON a.k = b.k;
--| 51 | 2324
--> reads TWENTIES: A
SELECT COUNT(*), SUM(b.v) FROM twenties b WHERE NOT EXISTS (SELECT 1 FROM tens a WHERE a.k = b.k AND a.j = 1);
--| 77 | 3508

-- A cached plan meets new partitions.
INSERT INTO tens VALUES (25, 1, 1000), (500, 1, 1000);
--> count 2
SELECT COUNT(*), SUM(a.v) FROM tens a JOIN twenties b ON a.k = b.k;
--| 176 | 18124
--> reads TWENTIES: A B C D E

-- Lists that overlap, with DEFAULT and NULL in different places.
CREATE TABLE l1 (j INTEGER, v INTEGER) PARTITION BY LIST (j) (
  PARTITION a VALUES (0, 1), PARTITION b VALUES (2), PARTITION c VALUES (3, NULL), PARTITION d VALUES (DEFAULT));
INSERT INTO l1 SELECT NULLIF(MOD(n, 8), 7), n FROM src;
CREATE TABLE l2 (j INTEGER, v INTEGER) PARTITION BY LIST (j) (
  PARTITION a VALUES (0), PARTITION b VALUES (1), PARTITION c VALUES (2), PARTITION d VALUES (4), PARTITION e VALUES (DEFAULT));
INSERT INTO l2 SELECT NULLIF(MOD(n, 8), 6), n FROM src WHERE n < 20;
SELECT COUNT(*), SUM(a.v), SUM(b.v) FROM l1 a JOIN l2 b ON a.j IS NOT DISTINCT FROM b.j;
--| 425 | 42450 | 4200
--> never PARTITION LIST ALL||1|4
SELECT COUNT(*), SUM(a.v), SUM(b.v) FROM l1 a FULL JOIN l2 b ON a.j = b.j;
--| 429 | 42425 | 3742

-- Subpartitions: one level, or both.
CREATE TABLE both1 (k INTEGER, j INTEGER, v INTEGER) PARTITION BY LIST (j) AUTOMATIC SUBPARTITION BY HASH (k) SUBPARTITIONS 3 (PARTITION p0 VALUES (0));
INSERT INTO both1 SELECT k, j, n FROM src;
CREATE TABLE both2 (k INTEGER, j INTEGER, v INTEGER) PARTITION BY HASH (k) SUBPARTITION BY LIST (j)
  SUBPARTITION TEMPLATE (SUBPARTITION s VALUES (0, 1), SUBPARTITION t VALUES (DEFAULT)) PARTITIONS 2;
INSERT INTO both2 SELECT k, j, n FROM src WHERE n < 70;
SELECT COUNT(*), SUM(a.v) FROM both1 a JOIN h7 b ON a.k = b.k;
--| 74 | 7386
--> plan PARTITION LIST ALL||1|5
--> never PARTITION HASH ALL||1|3
SELECT COUNT(*), SUM(a.v), SUM(b.v) FROM both1 a LEFT JOIN both2 b ON a.k = b.k AND a.j = b.j;
--| 231 | 22941 | 7138
--> never PARTITION HASH ALL||1|2
SELECT COUNT(*) FROM (SELECT DISTINCT k FROM both1);
--| 61
--> explains |   PARTITION HASH ALL & |    HASH UNIQUE & |     PARTITION LIST ALL

-- Equal values that hash apart, and keys that are joined only in part.
CREATE TABLE days (k DATE) PARTITION BY HASH (k) PARTITIONS 4;
CREATE TABLE times (k TIMESTAMP) PARTITION BY HASH (k) PARTITIONS 5;
INSERT INTO days SELECT DATE '2024-01-01' + n FROM src;
INSERT INTO times SELECT k FROM days;
CREATE TABLE pairs (k INTEGER, j INTEGER) PARTITION BY HASH (k, j) PARTITIONS 4;
INSERT INTO pairs SELECT k, j FROM src;
SELECT COUNT(*) FROM days a JOIN times b ON a.k = b.k;
--| 200
SELECT COUNT(*) FROM pairs a JOIN pairs b ON a.k = b.j AND a.j = b.k;
--| 9
SELECT COUNT(*) FROM pairs a JOIN pairs b ON a.k = b.k AND a.j = b.j;
--| 617
--> explains |   PARTITION HASH ALL & |    HASH JOIN
SELECT COUNT(*) FROM (SELECT DISTINCT j FROM pairs);
--| 5
--> explains |   HASH UNIQUE
