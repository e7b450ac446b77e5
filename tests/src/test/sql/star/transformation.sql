-- Every combination of 20 days, 50 items and 10 shops, twice over: two segments with index files.
CREATE TABLE sales (day INTEGER, item INTEGER, shop INTEGER, units INTEGER) PARTITION BY RANGE (day) (
  PARTITION early VALUES LESS THAN (11), PARTITION late VALUES LESS THAN (21));
CREATE BITMAP INDEX sales_item ON sales (item) LOCAL;
INSERT INTO sales SELECT d, i, s, u
FROM generate_series(1, 20) AS a(d), generate_series(1, 50) AS b(i),
     generate_series(1, 10) AS c(s), generate_series(1, 2) AS e(u);
--> count 20000

-- These two are built over rows that are already there, and kept up by the next insert.
CREATE BITMAP INDEX sales_day ON sales (day) LOCAL;
CREATE BITMAP INDEX sales_shop ON sales (shop) LOCAL;
INSERT INTO sales VALUES (20, 7, 1, 1000), (20, NULL, 1, 5000), (20, 7, NULL, 9000);

CREATE TABLE items (item INTEGER, kind VARCHAR(5));
INSERT INTO items SELECT n, CASE WHEN n = 7 THEN 'rare' ELSE 'plain' END FROM generate_series(1, 50) AS g(n);
CREATE TABLE shops (shop INTEGER, town VARCHAR(5));
INSERT INTO shops VALUES (1, 'Ely'), (2, 'Ely'), (2, 'Ely'), (NULL, 'Ely'), (3, 'Rye');
CREATE TABLE days (day INTEGER, open BOOLEAN);
INSERT INTO days SELECT n, n < 19 FROM generate_series(1, 20) AS g(n);
--> restart

SELECT s.shop, SUM(units) FROM sales s, items i, shops h
WHERE s.item = i.item AND s.shop = h.shop AND kind = 'rare' AND town = 'Ely'
GROUP BY s.shop ORDER BY s.shop;
--| 1 | 1060
--| 2 | 120
--> plan TABLE ACCESS BY LOCAL INDEX ROWID|SALES|1|2
--> plan BITMAP CONVERSION TO ROWIDS
--> plan BITMAP AND
--> plan BITMAP MERGE
--> plan BITMAP MERGE
--> plan BITMAP KEY ITERATION
--> plan BITMAP KEY ITERATION
--> plan BITMAP INDEX RANGE SCAN|SALES_ITEM|1|2
--> plan BITMAP INDEX RANGE SCAN|SALES_SHOP|1|2
--> explains star transformation

SELECT SUM(units) FROM sales s, items i, days d
WHERE s.item = i.item AND s.day = d.day AND kind = 'rare' AND NOT open;
--| 10060
--> plan PARTITION RANGE SUBQUERY||KEY(SQ)|KEY(SQ)
--> plan BITMAP INDEX RANGE SCAN|SALES_ITEM|KEY(SQ)|KEY(SQ)
--> reads SALES: LATE

-- The optional side of an outer join filters nothing, so its index has no part.
SELECT SUM(units), COUNT(town) FROM sales s JOIN items i ON s.item = i.item
LEFT JOIN shops h ON s.shop = h.shop AND town = 'Rye' WHERE kind = 'rare';
--| 10600 | 40
--> never BITMAP INDEX*|SALES_SHOP

-- Indexes answer literals too, NULL among them.
SELECT SUM(units) FROM sales WHERE item = 7 AND shop = 1;
--| 1060
--> plan BITMAP INDEX*|SALES_ITEM

SELECT units FROM sales WHERE item IS NULL;
--| 5000

SELECT COUNT(*) FROM sales WHERE item <> 7;
--| 19600

-- Hints and switches.
SELECT /*+ NO_STAR_TRANSFORMATION */ SUM(units) FROM sales s, items i, shops h
WHERE s.item = i.item AND s.shop = h.shop AND kind = 'rare' AND town = 'Rye';
--| 60
--> never BITMAP*

SELECT /*+ FULL(s) PARALLEL(1) */ SUM(units) FROM sales s, items i, shops h
WHERE s.item = i.item AND s.shop = h.shop AND kind = 'rare' AND town = 'Rye';
--| 60
--> plan TABLE ACCESS FULL|SALES
--> never BITMAP*

SELECT /*+ FULL(elsewhere) NO_SUCH_HINT */ SUM(units) FROM sales s, items i, shops h
WHERE s.item = i.item AND s.shop = h.shop AND kind = 'rare' AND town = 'Rye';
--| 60
--> plan BITMAP AND

SELECT /*+ STAR_TRANSFORMATION */ COUNT(*) FROM sales s JOIN items i ON s.item = i.item WHERE kind = 'plain';
--| 19600
--> plan BITMAP INDEX RANGE SCAN|SALES_ITEM

DROP INDEX sales_shop;

SELECT SUM(units) FROM sales s, items i, shops h
WHERE s.item = i.item AND s.shop = h.shop AND kind = 'rare' AND town = 'Rye';
--| 60
--> never BITMAP INDEX*|SALES_SHOP

ALTER SESSION SET star_transformation_enabled = FALSE;

SELECT SUM(units) FROM sales s, items i, days d
WHERE s.item = i.item AND s.day = d.day AND kind = 'rare' AND NOT open;
--| 10060
--> never BITMAP*
--> reads SALES: LATE
