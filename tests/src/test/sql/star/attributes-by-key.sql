-- Once many facts have each found one row of a dimension, a join fetches the columns straight by key.
-- Each query compares the fetched columns with what the fact's key implies.
CREATE TABLE shops AS
SELECT 3 * n - 500 AS id,
  CASE WHEN MOD(n, 11) > 0 THEN 'town ' || CAST(MOD(n, 7) AS VARCHAR) END AS town,
  'shop ' || CAST(n AS VARCHAR) AS name,
  CASE WHEN MOD(n, 5) > 0 THEN n * 1000 - 70000 END AS area,
  CAST(n AS BIGINT) * 100000000000 AS licence
FROM generate_series(0, 999) AS g(n);
CREATE TABLE sales AS SELECT n, MOD(n * 37, 1000) AS shop_number, 3 * MOD(n * 37, 1000) - 500 AS shop FROM generate_series(1, 200000) AS g(n);

SELECT COUNT(*), COUNT(town), COUNT(area),
  COUNT(*) FILTER (WHERE town = 'town ' || CAST(MOD(shop_number, 7) AS VARCHAR)),
  COUNT(*) FILTER (WHERE name = 'shop ' || CAST(shop_number AS VARCHAR)),
  COUNT(*) FILTER (WHERE area = shop_number * 1000 - 70000)
FROM sales JOIN shops ON shop = id;
--| 200000 | 181800 | 160000 | 181800 | 200000 | 160000

-- Too far apart for codes.
SELECT COUNT(*) FILTER (WHERE licence = shop_number * 100000000000) FROM sales JOIN shops ON shop = id;
--| 200000

-- Late facts have keys in a gap, below, above, far away and NULL.
INSERT INTO sales
SELECT 200000 + n, MOD(n, 1000),
  CASE n WHEN 5000 THEN -499 WHEN 15000 THEN -503 WHEN 25000 THEN 2500 WHEN 35000 THEN 2147483647 WHEN 45000 THEN NULL
    ELSE 3 * MOD(n, 1000) - 500 END
FROM generate_series(1, 50000) AS g(n);
--> count 50000
SELECT COUNT(*), COUNT(*) FILTER (WHERE name = 'shop ' || CAST(shop_number AS VARCHAR)) FROM sales JOIN shops ON shop = id;
--| 249995 | 249995
SELECT COUNT(*), COUNT(name), COUNT(*) FILTER (WHERE name = 'shop ' || CAST(shop_number AS VARCHAR))
FROM sales LEFT JOIN shops ON shop = id;
--| 250000 | 249995 | 249995

-- Keys with other places are not the same codes.
CREATE TABLE halves AS SELECT CAST(n * 0.5 AS DECIMAL(6,1)) AS id, n FROM generate_series(0, 1999) AS g(n);
SELECT COUNT(*) FILTER (WHERE h.n = 2 * shop_number) FROM sales JOIN halves h ON shop_number = h.id;
--| 250000

-- A key that repeats gives two rows, however late its facts come.
INSERT INTO shops VALUES (2500, NULL, 'twin', NULL, NULL), (2500, NULL, 'twin', NULL, NULL);
--> count 2
SELECT COUNT(*), COUNT(*) FILTER (WHERE name = 'twin') FROM sales JOIN shops ON shop = id;
--| 249997 | 2
