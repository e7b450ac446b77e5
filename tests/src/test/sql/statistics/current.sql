-- What the segments know needs no gathering.
CREATE TABLE visits (day DATE, gate INTEGER, guide VARCHAR(9), ticket BIGINT, fee DECIMAL(6,2))
PARTITION BY RANGE (day) (
  PARTITION may VALUES LESS THAN (DATE '2025-06-01'), PARTITION june VALUES LESS THAN (DATE '2025-07-01'));

SELECT num_distinct, num_nulls, low_value, histogram FROM user_tab_col_statistics WHERE column_name = 'GATE';
--| 0 | 0 | NULL | NONE

INSERT INTO visits
SELECT DATE '2025-05-01' + MOD(n, 61), MOD(n, 200), CASE WHEN MOD(n, 4) > 0 THEN 'g' || MOD(n, 13) END, n, MOD(n, 3) * 2.25
FROM generate_series(1, 61000) AS g(n);

SELECT column_name, num_distinct, num_nulls, low_value, high_value, num_buckets, last_analyzed, histogram
FROM user_tab_col_statistics WHERE column_name <> 'TICKET' ORDER BY 1;
--| DAY | 61 | 0 | 2025-05-01 | 2025-06-30 | 1 | NULL | NONE
--| FEE | 3 | 0 | 0.00 | 4.50 | 1 | NULL | NONE
--| GATE | 200 | 0 | 0 | 199 | 1 | NULL | NONE
--| GUIDE | 13 | 15250 | g0 | g9 | 1 | NULL | NONE

SELECT num_distinct BETWEEN 58000 AND 61000 FROM user_tab_columns WHERE column_name = 'TICKET';
--| true

SELECT object_type, partition_name, partition_position, num_rows, last_analyzed, stale_stats FROM user_tab_statistics ORDER BY 3;
--| PARTITION | MAY | 1 | 31000 | NULL | NULL
--| PARTITION | JUNE | 2 | 30000 | NULL | NULL
--| TABLE | NULL | NULL | 61000 | NULL | NULL

CREATE VIEW gates AS SELECT gate FROM visits;
SELECT num_distinct, histogram FROM user_tab_columns WHERE table_name = 'GATES';
--| NULL | NULL

-- Rows are counted exactly at once. What deleted rows held lingers until a gather or a merge.
BEGIN;
DELETE FROM visits WHERE gate = 0;
--> count 305

SELECT num_rows FROM user_tab_statistics WHERE object_type = 'TABLE';
--| 60695
--> once

SELECT num_distinct FROM user_tab_col_statistics WHERE column_name = 'GATE';
--| 200
--> once

EXEC DBMS_STATS.GATHER_TABLE_STATS(NULL, 'visits');
SELECT column_name, num_distinct, num_nulls FROM user_tab_col_statistics WHERE column_name IN ('GATE', 'GUIDE') ORDER BY 1;
--| GATE | 199 | 0
--| GUIDE | 13 | 14945
--> once

ROLLBACK;
SELECT num_rows, last_analyzed FROM user_tables;
--| 61000 | NULL

ALTER TABLE visits DROP PARTITION may;
SELECT num_distinct, low_value FROM user_tab_col_statistics WHERE column_name = 'DAY';
--| 30 | 2025-06-01

-- The NULLs that a gather has counted are not forgotten at the next change.
CREATE TABLE tickets AS SELECT n, NULLIF(MOD(n, 10), 0) AS row_no FROM generate_series(1, 1000) AS g(n);
DELETE FROM tickets WHERE row_no IS NULL;
EXEC DBMS_STATS.GATHER_TABLE_STATS(NULL, 'tickets');
DELETE FROM tickets WHERE n = 1;
SELECT num_nulls FROM user_tab_col_statistics WHERE column_name = 'ROW_NO';
--| 0
