-- An update of many rows writes only the columns that it sets, and leaves the segments as many.
CREATE TABLE f (k INTEGER, n INTEGER NOT NULL, d NUMBER, c CHAR(4), s VARCHAR(9), CHECK (n < 1000))
PARTITION BY RANGE (k) (PARTITION low VALUES LESS THAN (100), PARTITION high VALUES LESS THAN (200));
INSERT INTO f SELECT n, n, n, 'c', 's' || n FROM generate_series(0, 199) AS g(n);
UPDATE f SET d = d + 0.25 WHERE MOD(k, 2) = 0;
--> count 100
UPDATE f SET c = CASE WHEN k < 50 THEN 'x ' END WHERE MOD(k, 2) = 1;
--> count 100
SELECT partition_name, segments FROM user_segments WHERE segment_name = 'F' ORDER BY 1;
--| HIGH | 1
--| LOW | 1
SELECT SUM(d), COUNT(c), COUNT(*) FILTER (WHERE c = 'x'), MAX(s) FROM f;
--| 19925 | 125 | 25 | s99

-- Zone maps follow the new values.
UPDATE f SET n = n + 500 WHERE k < 60;
SELECT COUNT(*), MAX(n) FROM f WHERE n > 199;
--| 60 | 559
UPDATE f SET n = NULL WHERE k >= 100;
--> error 23502: F.N
UPDATE f SET n = n + 900 WHERE k >= 100;
--> error 23514: N = 1000

-- A few rows go to a new segment, with the columns that were updated before.
UPDATE f SET s = 'few' WHERE k = 2;
SELECT * FROM f WHERE k = 2;
--| 2 | 502 | 2.25 | c | few
SELECT segments FROM user_segments WHERE partition_name = 'LOW';
--| 2

-- Updated and inserted rows share a segment, though their numbers have other scales.
MERGE INTO f USING (VALUES (4), (-1)) u (k) ON f.k = u.k
WHEN MATCHED THEN UPDATE SET s = 'met' WHEN NOT MATCHED THEN INSERT (k, n, d) VALUES (u.k, 0, 7);
MERGE INTO f USING (VALUES (6), (-2)) u (k) ON f.k = u.k
WHEN MATCHED THEN UPDATE SET s = 'met' WHEN NOT MATCHED THEN INSERT (k, n, d) VALUES (u.k, 0, 1e-20);
SELECT k, d, s FROM f WHERE k IN (-2, -1, 4, 6) ORDER BY k;
--| -2 | 0.00000000000000000001 | NULL
--| -1 | 7 | NULL
--| 4 | 4.25 | met
--| 6 | 6.25 | met

-- One statement deletes some rows of a segment and updates others.
MERGE INTO f USING generate_series(100, 199) AS u(k) ON f.k = u.k
WHEN MATCHED AND u.k >= 190 THEN DELETE WHEN MATCHED THEN UPDATE SET n = 1;
--> count 100
SELECT COUNT(*), SUM(n) FROM f PARTITION (high);
--| 90 | 90

-- A column that was added can be filled, and the columns' positions can change.
ALTER TABLE f ADD (extra INTEGER DEFAULT 3);
UPDATE f SET extra = k WHERE k >= 150;
ALTER TABLE f DROP COLUMN d;
UPDATE f SET extra = extra + 1 WHERE k >= 100;
SELECT SUM(extra), SUM(n), COUNT(c) FROM f PARTITION (high);
--| 7020 | 90 | 45

-- The segments move, split and get indexes like any others.
CREATE TABLE stage FOR EXCHANGE WITH TABLE f;
ALTER TABLE f EXCHANGE PARTITION high WITH TABLE stage;
UPDATE stage SET n = 2;
CREATE BITMAP INDEX by_n ON f (n) LOCAL;
ALTER TABLE f EXCHANGE PARTITION high WITH TABLE stage;
ALTER TABLE f SPLIT PARTITION high AT (150) INTO (PARTITION middle, PARTITION top);
UPDATE f SET n = 3 WHERE k >= 170;
ALTER TABLE f MOVE PARTITION top;
SELECT n, COUNT(*), SUM(extra) FROM f WHERE n IN (2, 3) GROUP BY n ORDER BY n;
--| 2 | 70 | 3410
--| 3 | 20 | 3610

-- A view goes stale, though the partition has as many rows as before.
CREATE MATERIALIZED VIEW totals ENABLE QUERY REWRITE AS SELECT c, SUM(extra) AS extra FROM f GROUP BY c;
UPDATE f SET extra = 0 WHERE k >= 100;
SELECT SUM(extra) FROM f;
--| 306

-- Keys are checked among the updated rows and the others.
CREATE TABLE keyed (id INTEGER PRIMARY KEY, s VARCHAR(9));
CREATE TABLE child (id INTEGER REFERENCES keyed);
INSERT INTO keyed SELECT n, 's' FROM generate_series(1, 100) AS g(n);
INSERT INTO child VALUES (1);
UPDATE keyed SET id = id - 1 WHERE id > 50;
--> error 23505: ID = 50
UPDATE keyed SET id = id + 1;
--> error 23503: ID = 1
UPDATE keyed SET id = 101 - id;
--> count 100
