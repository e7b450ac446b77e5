-- Each row has a bit of its own, so a sum tells which rows were counted.
CREATE TABLE visits (week INTEGER, room INTEGER, bit INTEGER) PARTITION BY RANGE (week) (
  PARTITION q1 VALUES LESS THAN (14), PARTITION q2 VALUES LESS THAN (27),
  PARTITION q3 VALUES LESS THAN (40), PARTITION q4 VALUES LESS THAN (53),
  PARTITION later VALUES LESS THAN (MAXVALUE));
INSERT INTO visits VALUES (1, 1, 1), (13, 2, 2), (14, 1, 4), (26, 3, 8), (27, 2, 16),
  (39, NULL, 32), (40, 1, 64), (52, 3, 128), (60, 2, 256), (NULL, 1, 512);

-- A bound belongs to the partition above it.
SELECT SUM(bit) FROM visits WHERE week = 14;
--| 4
--> plan PARTITION RANGE SINGLE||2|2
--> plan TABLE ACCESS FULL|VISITS|2|2
--> reads VISITS: Q2

SELECT SUM(bit) FROM visits WHERE week < 27;
--| 15
--> plan PARTITION RANGE ITERATOR||1|2
--> reads VISITS: Q1 Q2

SELECT SUM(bit) FROM visits WHERE 27 >= week;
--| 31
--> plan PARTITION RANGE ITERATOR||1|3

-- Q3 holds nothing above 39, and the NULL key in LATER is not above it either.
SELECT SUM(bit) FROM visits WHERE week > 39;
--| 448
--> plan PARTITION RANGE ITERATOR||4|5
--> reads VISITS: Q4 LATER

-- A literal is never rounded to the column's type.
SELECT SUM(bit) FROM visits WHERE week BETWEEN 13.2 AND 26.7;
--| 12
--> reads VISITS: Q2

SELECT COUNT(*) FROM visits WHERE week = 13.6;
--| 0
--> reads VISITS:

SELECT SUM(bit) FROM visits WHERE week < 99999999999999999999;
--| 511

SELECT SUM(bit) FROM visits WHERE week = 4 * 13;
--| 128
--> plan PARTITION RANGE SINGLE||4|4

SELECT SUM(bit) FROM visits WHERE week IN (52, 1, NULL);
--| 129
--> plan PARTITION RANGE INLIST||KEY(I)|KEY(I)
--> reads VISITS: Q1 Q4

SELECT SUM(bit) FROM visits WHERE week NOT BETWEEN 14 AND 52;
--| 259
--> plan PARTITION RANGE OR||KEY(OR)|KEY(OR)
--> reads VISITS: Q1 LATER

SELECT COUNT(*) FROM visits WHERE week NOT IN (1, NULL);
--| 0

SELECT SUM(bit) FROM visits WHERE week IS NULL;
--| 512
--> plan PARTITION RANGE SINGLE||5|5

SELECT SUM(bit) FROM visits WHERE week IS NULL OR week = 13;
--| 514
--> reads VISITS: Q1 LATER

SELECT SUM(bit) FROM visits WHERE week <> 26;
--| 503
--> plan PARTITION RANGE ALL||1|5

-- The other column can admit a row of any partition.
SELECT SUM(bit) FROM visits WHERE week = 1 OR room = 3;
--| 137
--> plan PARTITION RANGE ALL||1|5

SELECT SUM(bit) FROM visits WHERE MOD(week, 13) = 0;
--| 170
--> plan PARTITION RANGE ALL||1|5
--> explains Note & WEEK

-- A filter above a LIMIT must not choose the rows that the LIMIT sees.
SELECT SUM(bit) FROM (SELECT * FROM visits ORDER BY bit LIMIT 3) first WHERE week > 13;
--| 4

SELECT bit FROM visits PARTITION (later) ORDER BY bit;
--| 256
--| 512
--> reads VISITS: LATER

SELECT COUNT(*) FROM visits PARTITION (q1) WHERE week = 14;
--| 0

-- Binds choose their partitions when the query runs.
SELECT bit FROM visits WHERE week = :week;
--> unbound
--> plan PARTITION RANGE SINGLE||KEY|KEY

SELECT bit FROM visits WHERE week >= ? AND week < 40;
--> unbound
--> plan PARTITION RANGE ITERATOR||KEY|3

ALTER SESSION SET partition_pruning_enabled = FALSE;

SELECT SUM(bit) FROM visits WHERE week = 14;
--| 4
--> plan PARTITION RANGE ALL||1|5
--> reads VISITS: Q1 Q2 Q3 Q4 LATER
