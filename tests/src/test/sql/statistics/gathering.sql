CREATE TABLE sales (month INTEGER, note VARCHAR(9), shop INTEGER, amount INTEGER, serial BIGINT)
PARTITION BY LIST (month) (PARTITION jan VALUES (1), PARTITION feb VALUES (2), PARTITION mar VALUES (3), PARTITION apr VALUES (4));
CREATE BITMAP INDEX sales_shop ON sales (shop) LOCAL;
INSERT INTO sales
SELECT MOD(n, 3) + 1, 'n', CASE WHEN n <= 27000 THEN 1 WHEN n <= 29700 THEN 2 ELSE 3 END, FLOOR(30000 / n) * 1000 + MOD(n, 500), n
FROM generate_series(1, 30000) AS g(n);

EXPLAIN PLAN FOR SELECT * FROM sales WHERE shop = 3;
SELECT cardinality FROM plan_table WHERE id = 0 ORDER BY plan_id DESC LIMIT 1;
--| 10000
--> once

EXEC DBMS_STATS.GATHER_TABLE_STATS(USER, 'sales', method_opt => 'for all indexed columns');
--> reads SALES: JAN FEB MAR

SELECT column_name, histogram, num_buckets, sample_size FROM user_tab_col_statistics WHERE histogram <> 'NONE';
--| SHOP | FREQUENCY | 3 | 30000

-- The cached plan is made anew.
EXPLAIN PLAN FOR SELECT * FROM sales WHERE shop = 3;
SELECT cardinality FROM plan_table WHERE id = 0 ORDER BY plan_id DESC LIMIT 1;
--| 300
--> once

-- Nothing has changed, so nothing is read; but a leaf that lacks a column is.
CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'sales', method_opt => 'FOR COLUMNS shop SIZE 10');
SELECT COUNT(*) FROM v$sql_partitions;
--| 0
--> once

CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'sales', 'feb');
--> reads SALES: FEB

CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'sales');
--> reads SALES: JAN MAR
--> restart

-- SIZE AUTO shows no histogram for even numbers.
SELECT column_name, histogram FROM user_tab_columns ORDER BY column_id;
--| MONTH | FREQUENCY
--| NOTE | FREQUENCY
--| SHOP | FREQUENCY
--| AMOUNT | HYBRID
--| SERIAL | NONE

CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'sales', method_opt => 'FOR ALL COLUMNS SIZE REPEAT FOR COLUMNS SIZE 20 amount, serial, month SIZE 1');
SELECT column_name, histogram, num_buckets <= 20 FROM user_tab_columns ORDER BY column_id;
--| MONTH | NONE | true
--| NOTE | FREQUENCY | true
--| SHOP | FREQUENCY | true
--| AMOUNT | HYBRID | true
--| SERIAL | HYBRID | true

-- Any change has a leaf read again, though it counts as stale only past STALE_PERCENT.
INSERT INTO sales VALUES (1, 'n', 3, 0, 0);
UPDATE sales SET shop = 4 WHERE month = 2 AND serial <= 3000;
SELECT partition_name, stale_stats, changed_rows FROM user_tab_statistics WHERE object_type = 'PARTITION' ORDER BY partition_position;
--| JAN | NO | 1
--| FEB | YES | 2000
--| MAR | NO | 0
--| APR | NO | 0

CALL DBMS_STATS.GATHER_SCHEMA_STATS(USER, method_opt => 'FOR ALL COLUMNS SIZE REPEAT', options => 'GATHER STALE');
--> reads SALES: FEB

CALL DBMS_STATS.GATHER_SCHEMA_STATS(USER, method_opt => 'FOR ALL COLUMNS SIZE REPEAT');
--> reads SALES: JAN

-- Histograms outlast changes of columns, names and segments.
ALTER TABLE sales DROP COLUMN note;
ALTER TABLE sales ADD (extra INTEGER DEFAULT 7);
ALTER TABLE sales MODIFY (shop DECIMAL(12,2));
ALTER TABLE sales RENAME PARTITION mar TO march;
ALTER TABLE sales MOVE PARTITION feb;
--> restart

EXPLAIN PLAN FOR SELECT * FROM sales WHERE shop = 4;
SELECT cardinality FROM plan_table WHERE id = 0 ORDER BY plan_id DESC LIMIT 1;
--| 1000
--> once

SELECT COUNT(*) FROM user_tab_statistics WHERE changed_rows = 0;
--| 5

-- They come with an exchanged table, and leave with one.
CREATE TABLE arriving (m INTEGER, s DECIMAL(12,2), a INTEGER, n BIGINT, e INTEGER);
INSERT INTO arriving SELECT 4, CASE WHEN n <= 77 THEN 9 ELSE 1 END, 0, n, 7 FROM generate_series(1, 5000) AS g(n);
EXEC DBMS_STATS.GATHER_TABLE_STATS(USER, 'arriving');
ALTER TABLE sales EXCHANGE PARTITION apr WITH TABLE arriving;
EXPLAIN PLAN FOR SELECT * FROM sales WHERE shop = 9;
SELECT cardinality FROM plan_table WHERE id = 0 ORDER BY plan_id DESC LIMIT 1;
--| 77
--> once

CALL DBMS_STATS.GATHER_TABLE_STATS(USER, 'sales', method_opt => 'FOR ALL INDEXED COLUMNS');
SELECT COUNT(*) FROM v$sql_partitions;
--| 0
--> once

ALTER TABLE sales EXCHANGE PARTITION feb WITH TABLE arriving WITHOUT VALIDATION;
SELECT table_name, num_buckets FROM user_tab_col_statistics WHERE column_name IN ('S', 'SHOP') ORDER BY 1;
--| ARRIVING | 4
--| SALES | 4

ALTER TABLE sales DROP PARTITION apr;
ALTER TABLE sales TRUNCATE PARTITION jan;
SELECT num_buckets, sample_size FROM user_tab_col_statistics WHERE column_name = 'SHOP';
--| 3 | 10000

EXEC DBMS_STATS.DELETE_TABLE_STATS(USER, 'sales');
SELECT num_rows, last_analyzed, (SELECT MAX(histogram) = MIN(histogram) FROM user_tab_columns WHERE table_name = 'SALES')
FROM user_tables WHERE table_name = 'SALES';
--| 10000 | NULL | true

-- A sample is as large as estimate_percent says, and a larger one is read anew.
CREATE TABLE wide (n BIGINT);
INSERT INTO wide SELECT n * n FROM generate_series(1, 100000) AS g(n);
EXEC DBMS_STATS.GATHER_TABLE_STATS(USER, 'wide', estimate_percent => 5);
SELECT sample_size FROM user_tables WHERE table_name = 'WIDE';
--| 5000

EXEC DBMS_STATS.GATHER_TABLE_STATS(USER, 'wide', estimate_percent => NULL);
SELECT sample_size FROM user_tables WHERE table_name = 'WIDE';
--| 100000

-- An emptied column may take another type, which its old histogram would not suit.
DELETE FROM wide;
ALTER TABLE wide MODIFY (n VARCHAR(9));
INSERT INTO wide VALUES ('a');
SELECT COUNT(*) FROM wide WHERE n > 'A';
--| 1

CREATE TABLE both_ways (a INTEGER, b INTEGER) PARTITION BY RANGE (a) SUBPARTITION BY LIST (b)
SUBPARTITION TEMPLATE (SUBPARTITION x VALUES (1), SUBPARTITION y VALUES (2)) (PARTITION p VALUES LESS THAN (9));
INSERT INTO both_ways VALUES (1, 1), (1, 2), (2, 2);
EXEC DBMS_STATS.GATHER_TABLE_STATS(USER, 'both_ways', 'p_y');
SELECT object_type, subpartition_name, num_rows, stale_stats FROM user_tab_statistics WHERE table_name = 'BOTH_WAYS' ORDER BY 1, 2;
--| PARTITION | NULL | 3 | YES
--| SUBPARTITION | P_X | 1 | NULL
--| SUBPARTITION | P_Y | 2 | NO
--| TABLE | NULL | 3 | YES
