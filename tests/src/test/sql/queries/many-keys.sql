-- Keys so many, or so far apart, that joins rank them and groupings deal them into buckets.
CREATE TABLE visit AS
SELECT MOD(n * 7919, 400000) * 1000003 AS visitor, MOD(n, 3) AS kind, n,
       CASE WHEN MOD(n, 5) > 0 THEN 'page ' || MOD(n * 7919, 400000) END AS page
FROM generate_series(1, 1200000) AS g(n);

SELECT COUNT(*), MIN(c), MAX(c), SUM(s), MIN(kinds), MAX(spread), COUNT(last_page), MAX(middle - first)
FROM (SELECT visitor, COUNT(*) AS c, SUM(n) AS s, COUNT(DISTINCT kind) AS kinds, MAX(n) - MIN(n) AS spread,
             MAX(page) AS last_page, MEDIAN(n) AS middle, MIN(n) AS first
      FROM visit GROUP BY visitor) v;
--| 400000 | 3 | 3 | 720000600000 | 3 | 800000 | 320000 | 400000.0
--> once

-- Text, NULL, a double and a decimal of which only some need 128 bits, as keys.
SELECT COUNT(*), SUM(c), MAX(c) FROM (SELECT page, COUNT(*) AS c FROM visit GROUP BY page) v;
--| 320001 | 1200000 | 240000
--> once

SELECT COUNT(*), MIN(c), MAX(c)
FROM (SELECT COUNT(*) AS c FROM visit
      GROUP BY CAST(visitor AS DOUBLE) / 7, CAST(visitor AS DECIMAL(38, 0)) * CASE WHEN MOD(n, 400000) < 5000 THEN 10000000000000 ELSE 1 END) v;
--| 400000 | 3 | 3
--> once

CREATE TABLE spread AS
SELECT 1000000 - 37 * n AS k, n FROM generate_series(1, 20000) AS g(n);

-- Unique keys in descending order, probed from beyond both ends, with NULLs.
SELECT COUNT(*), COUNT(s.n), SUM(s.n), SUM(CASE WHEN s.k = p.k THEN 1 END)
FROM (SELECT NULLIF(n, 999963) AS k FROM generate_series(200000, 1100000) AS g(n)) p LEFT JOIN spread s ON s.k = p.k;
--| 900001 | 19999 | 200009999 | 19999

-- Keys that repeat.
SELECT COUNT(*), SUM(s.n)
FROM generate_series(1, 1000000) AS g(k)
JOIN (SELECT k, n FROM spread UNION ALL SELECT k, 1 FROM spread WHERE n <= 100) s ON s.k = g.k;
--| 20100 | 200010100

-- A probe value of 128 bits whose lower half equals a key.
SELECT COUNT(s.n)
FROM (SELECT CAST(n AS DECIMAL(38, 0)) + MOD(n, 2) * 18446744073709551616 AS k FROM generate_series(1, 1000000) AS g(n)) p
LEFT JOIN spread s ON s.k = p.k;
--| 10000

-- So many keys that rows are set aside; each comes twice, far apart.
SELECT COUNT(*), MIN(c), MAX(c), MAX(spread)
FROM (SELECT COUNT(*) AS c, MAX(n) - MIN(n) AS spread FROM generate_series(1, 3000000) AS g(n)
      GROUP BY MOD(n, 1500000) * 1000003) v;
--| 1500000 | 2 | 2 | 1500000
--> once
