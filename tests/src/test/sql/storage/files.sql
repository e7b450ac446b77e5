-- COPY TO, and files in FROM.
CREATE TABLE sales (day DATE, shop VARCHAR(9), amount NUMBER(10,2))
PARTITION BY RANGE (day) (PARTITION p1 VALUES LESS THAN (DATE '2024-02-01'), PARTITION p2 VALUES LESS THAN (MAXVALUE));
INSERT INTO sales VALUES (DATE '2024-01-05', 'York', 1.5), (DATE '2024-02-06', 'A, "B"', 1200), (DATE '2024-02-07', '', NULL);
CREATE TABLE shops AS SELECT 'York' AS shop, 'north' AS region;

COPY sales TO '${scratch}/sales.parquet';
--> count 3
COPY sales TO '${scratch}/sales.arrow';
COPY sales TO '${scratch}/sales.csv.gz';
SELECT * FROM '${scratch}/sales.parquet' ORDER BY day;
--| 2024-01-05 | York | 1.50
--| 2024-02-06 | A, "B" | 1200.00
--| 2024-02-07 | '' | NULL
--> plan EXTERNAL TABLE ACCESS FULL
SELECT COUNT(*) FROM '${scratch}/sales.*';
--| 9
SELECT region, SUM(f.amount) FROM '${scratch}/sales.*' f JOIN shops USING (shop) GROUP BY region;
--| north | 4.50
SELECT a, c FROM '${scratch}/sales.arrow' AS f (a, b, c) WHERE c = (SELECT MAX(amount) FROM '${scratch}/sales.csv.gz');
--| 2024-02-06 | 1200.00
SELECT shop FROM shops s WHERE EXISTS (SELECT 1 FROM '${scratch}/sales.parquet' f WHERE f.shop >= s.shop);
--| York
WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT n + 1 FROM r, '${scratch}/sales.arrow' WHERE n < 3) SELECT SUM(n) FROM r;
--| 6

-- Columns, a partition, a query, and a format that the name does not tell.
COPY sales PARTITION (p2) (amount, day) TO '${scratch}/part.dat' (FORMAT PARQUET, COMPRESSION GZIP);
--> count 2
SELECT * FROM '${scratch}/part.dat' (FORMAT PARQUET) ORDER BY day;
--| 1200.00 | 2024-02-06
--| NULL | 2024-02-07
COPY (SELECT day, amount, CAST(day AS TIMESTAMP) AS t, shop FROM sales WHERE amount > 2) TO '${scratch}/german.txt'
(DELIMITER ';', QUOTE '''', DECIMAL_SEPARATOR ',', DATEFORMAT 'DD.MM.YYYY', TIMESTAMPFORMAT 'YYYY/MM/DD HH24', HEADER FALSE);
SELECT * FROM '${scratch}/german.txt' (DELIMITER '#', QUOTE '', HEADER FALSE);
--| 06.02.2024;'1200,00';2024/02/06 00;'A, "B"'
COPY (SELECT * FROM sales WHERE 1 = 0) TO '${scratch}/none.parquet';
--> count 0
SELECT COUNT(*), MAX(amount) FROM '${scratch}/none.parquet';
--| 0 | NULL

-- Plain names need no quotes, and others keep their spelling.
COPY (SELECT 1 AS "id", 2 AS "Id", 3 AS "net price", NULL AS nothing) TO '${scratch}/names.arrow';
SELECT id, id_2, "net price", nothing FROM '${scratch}/names.arrow';
--| 1 | 2 | 3 | NULL

-- The files of a pattern get types that hold them all, whatever the order of their columns.
COPY (SELECT 1 AS n, 'x' AS s, NULL AS d) TO '${scratch}/g1.csv';
COPY (SELECT DATE '2024-01-31' AS d, 7 AS s, 2.25 AS n) TO '${scratch}/g2.csv';
SELECT n * 2, s, d + 1 FROM '${scratch}/g?.csv';
--| 2 | x | NULL
--| 4.5 | 7 | 2024-02-01
COPY (SELECT 1 AS other) TO '${scratch}/g3.csv';
SELECT s, other FROM '${scratch}/g?.csv';
--| x | NULL
--| 7 | NULL
--| NULL | 1
COPY (SELECT 1 AS n) TO '${scratch}/h1.parquet';
COPY (SELECT 'one' AS n) TO '${scratch}/h2.parquet';
SELECT * FROM '${scratch}/h?.parquet';
--> error 42804: h2.parquet & column N is VARCHAR & INTEGER

-- The same text meets a changed file, also through a view.
CREATE VIEW latest AS SELECT * FROM '${scratch}/h1.parquet';
SELECT * FROM latest;
--| 1
COPY (SELECT n || 'x' AS n FROM '${scratch}/h1.parquet') TO '${scratch}/h1.parquet' (OVERWRITE);
SELECT * FROM latest;
--| 1x
SELECT column_name FROM user_tab_columns WHERE table_name = 'LATEST';
--| N
CREATE MATERIALIZED VIEW kept AS SELECT COUNT(*) AS n FROM latest;
--> error 42P16: cannot use the file & h1.parquet

-- Columns are matched by name, and values converted as INSERT does.
CREATE TABLE narrow (amount NUMBER(4,1), note VARCHAR(9) DEFAULT 'new', shop VARCHAR(9), day TIMESTAMP);
COPY narrow FROM '${scratch}/sales.parquet';
--> error 22003: sales.parquet, row 2 & AMOUNT & 1200.00
COPY narrow FROM '${scratch}/sales.arrow' (REJECTS bad);
--> count 2
SELECT * FROM narrow ORDER BY day;
--| 1.5 | new | York | 2024-01-05 00:00:00
--| NULL | new | '' | 2024-02-07 00:00:00
SELECT line, column_name, raw_text FROM bad;
--| 2 | AMOUNT | DATE '2024-02-06', 'A, "B"', 1200.00
COPY shops FROM '${scratch}/sales.parquet';
--> error 22P04: sales.parquet & 'DAY' is not one of the columns
CREATE TABLE keyed (day INTEGER, amount NUMBER);
COPY keyed FROM '${scratch}/part.dat' (FORMAT PARQUET);
--> error 42804: part.dat & DAY is DATE & INTEGER
INSERT INTO sales SELECT * FROM '${scratch}/sales.csv.gz';
--> count 3

COPY sales TO '${scratch}/sales.parquet';
--> error 58030: sales.parquet exists & OVERWRITE
COPY sales TO '${scratch}/missing/x.csv';
--> error 58030: no directory
COPY sales TO '${scratch}';
--> error 58030: not a regular file
COPY sails TO '${scratch}/x.csv';
--> error 42S02: line 1:6 & SALES
COPY sales TO '${scratch}/x.parquet' (DELIMITER ';');
--> error 22023: writing PARQUET has no option DELIMITER
COPY sales TO '${scratch}/x.parquet' (COMPRESSION LZO);
--> error 22023: SNAPPY, GZIP or NONE
COPY sales TO '${scratch}/x.csv' (NULL 'a,b');
--> error 22023: NULL cannot be
COPY sales TO '${scratch}/x.csv' (QUOTE '');
--> error 22018: column SHOP & needs quotes
COPY (SELECT 'a€' AS s) TO '${scratch}/x.csv' (ENCODING 'ISO-8859-1');
--> error 22018: U+20AC & ENCODING
COPY (SELECT INTERVAL '1' DAY AS i) TO '${scratch}/x.arrow';
--> error 0A000: column I & CAST
COPY (SELECT day, day FROM sales) TO '${scratch}/x.csv';
--> error 42S21: two columns named DAY
SELECT * FROM '${scratch}/x.*';
--> error 58030: no file matches
SELECT * FROM '${scratch}/sales.arrow' (FORMAT PARQUET);
--> error 22P04: sales.arrow is not a Parquet file
SELECT * FROM '${scratch}/sales.parquet' (REJECTS bad);
--> error 22023: no option REJECTS
