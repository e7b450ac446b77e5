-- A WITH query over a large table is inlined where storing its rows would save little.
CREATE TABLE sales AS SELECT n AS id, MOD(n, 4) AS year, MOD(n, 7) AS shop, MOD(n, 10) AS amount FROM generate_series(1, 100000) AS g(n);

-- It only joins.
WITH pairs AS (SELECT a.id, b.amount FROM sales a JOIN sales b ON a.id = b.id)
SELECT SUM(x.amount + y.amount) FROM pairs x JOIN pairs y ON x.id = y.id + 1 WHERE x.id < 9;
--| 63
--> never LOAD AS SELECT
WITH pairs AS MATERIALIZED (SELECT a.id, b.amount FROM sales a JOIN sales b ON a.id = b.id)
SELECT SUM(x.amount + y.amount) FROM pairs x JOIN pairs y ON x.id = y.id + 1 WHERE x.id < 9;
--| 63
--> plan LOAD AS SELECT

-- Each reader wants another year, and one branch of the union.
WITH totals AS (SELECT 's' AS kind, year, shop, SUM(amount) AS total FROM sales GROUP BY year, shop
  UNION ALL SELECT 'c', year, shop, COUNT(*) FROM sales GROUP BY year, shop)
SELECT a.total, b.total FROM totals a JOIN totals b USING (shop) WHERE a.kind = 's' AND a.year = 1 AND b.kind = 'c' AND b.year = 2 AND shop = 3;
--| 17857 | 3572
--> never LOAD AS SELECT

-- The readers share rows, or pick them by a result of the grouping.
WITH totals AS (SELECT year, shop, SUM(amount) AS total FROM sales GROUP BY year, shop)
SELECT COUNT(*) FROM totals a JOIN totals b USING (shop) WHERE a.year = 1;
--| 28
--> plan LOAD AS SELECT
WITH totals AS (SELECT year, shop, COUNT(*) AS n FROM sales GROUP BY year, shop)
SELECT COUNT(*) FROM totals a JOIN totals b USING (shop) WHERE a.n = 3571 AND b.n = 3572;
--| 26
--> plan LOAD AS SELECT

-- All readers must see the same random values.
WITH dice AS (SELECT id, RANDOM() AS r FROM sales) SELECT COUNT(*) FROM dice a JOIN dice b ON a.id = b.id AND a.r = b.r;
--| 100000
--> plan LOAD AS SELECT

-- Each reader would compute the function again.
WITH codes AS (SELECT REGEXP_REPLACE('c' || id, '0+', '') AS code FROM sales) SELECT MIN(code) FROM codes UNION ALL SELECT MAX(code) FROM codes ORDER BY 1;
--| c1
--| c99999
--> plan LOAD AS SELECT
