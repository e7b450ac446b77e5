-- Each row has a bit of its own, so a sum tells which rows were counted.
CREATE TABLE visits (week INTEGER, room INTEGER, bit INTEGER) PARTITION BY RANGE (week) (
  PARTITION q1 VALUES LESS THAN (14), PARTITION q2 VALUES LESS THAN (27),
  PARTITION q3 VALUES LESS THAN (40), PARTITION q4 VALUES LESS THAN (53),
  PARTITION later VALUES LESS THAN (MAXVALUE));
INSERT INTO visits VALUES (1, 1, 1), (13, 2, 2), (14, 1, 4), (26, 3, 8), (27, 2, 16),
  (39, NULL, 32), (40, 1, 64), (52, 3, 128), (60, 2, 256), (NULL, 1, 512);
CREATE BITMAP INDEX visits_room ON visits (room) LOCAL;
CREATE TABLE rooms (room INTEGER);

SELECT table_name, partitioned FROM user_tables ORDER BY table_name;
--| ROOMS | NO
--| VISITS | YES

SELECT partition_position, partition_name, high_value FROM user_tab_partitions
WHERE table_name = 'VISITS' AND partition_position > 3 ORDER BY 1;
--| 4 | Q4 | 53
--| 5 | LATER | MAXVALUE

SELECT index_name, index_type, table_name FROM user_indexes;
--| VISITS_ROOM | BITMAP | VISITS

SELECT SUM(bit) FROM visits WHERE week BETWEEN 20 AND 30;
--| 24
--> explains Predicate Information & "WEEK"

SELECT SUM(bit) FROM visits WHERE week BETWEEN 14 AND 39;
--| 60

-- A query on the dictionary leaves the record of the statement before it alone.
SELECT COUNT(*) FROM user_tables;
--| 2

SELECT table_name, partition_name, rows_read FROM v$sql_partitions ORDER BY 2;
--| VISITS | Q2 | 2
--| VISITS | Q3 | 2
--> once

EXPLAIN PLAN FOR SELECT SUM(bit) FROM visits WHERE week < 27;

SELECT id, operation, options, object_name, partition_start, partition_stop FROM plan_table ORDER BY id;
--| 0 | SELECT STATEMENT | NULL | NULL | NULL | NULL
--| 1 | SORT | AGGREGATE | NULL | NULL | NULL
--| 2 | PARTITION RANGE | ITERATOR | NULL | 1 | 2
--| 3 | TABLE ACCESS | FULL | VISITS | 1 | 2
--> once

SELECT COUNT(*) FROM TABLE(DBMS_XPLAN.DISPLAY) WHERE plan_table_output LIKE '%RANGE ITERATOR%';
--| 1
--> once

-- DISPLAY shows the latest plan alone.
EXPLAIN PLAN FOR SELECT bit FROM visits WHERE week = ?;

SELECT COUNT(*) FROM TABLE(DBMS_XPLAN.DISPLAY) WHERE plan_table_output LIKE '%RANGE ITERATOR%';
--| 0
--> once

DROP TABLE visits;

SELECT COUNT(*) FROM user_indexes;
--| 0

SELECT COUNT(*) FROM user_tab_partitions;
--| 0
