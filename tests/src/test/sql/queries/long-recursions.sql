-- A recursion computes a round only when its rows are read, so a filter and a limit can end it.
WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r WHERE MOD(n, 40) = 0 LIMIT 2;
--| 40
--| 80

-- A chain of 60 links, beside three trees of rows that it never reaches.
CREATE TABLE links AS
SELECT n AS id, CASE WHEN n <= 60 THEN n - 1 ELSE 100 + MOD(n, 3) END AS parent, 'link ' || n AS name
FROM generate_series(1, 2000) AS g(n);
CREATE TABLE tolls AS SELECT n AS id, n * 0.5 AS toll FROM generate_series(1, 70) AS g(n);

-- The tables are the same in each round, and are soon read no more.
WITH RECURSIVE r (id, paid) AS (
  SELECT 0, 0.0 UNION ALL
  SELECT l.id, paid + toll FROM r JOIN links l ON l.parent = r.id JOIN tolls t ON t.id = l.id)
SELECT COUNT(*), MAX(paid) FROM r;
--| 61 | 915.0

-- Here the unchanging side is a grouping, and the join is an outer one.
WITH RECURSIVE r (id, children) AS (
  SELECT 55, 0 UNION ALL
  SELECT r.id + 1, c.n FROM r LEFT JOIN (SELECT parent, COUNT(*) AS n FROM links GROUP BY parent) c ON c.parent = r.id
  WHERE r.id < 102)
SELECT COUNT(*), SUM(children) FROM r;
--| 48 | 1298

-- UNION ends on a cycle. With little memory, the rows that it has seen go to disk.
WITH RECURSIVE r (n, tag) AS (
  SELECT 1, CAST(NULL AS VARCHAR) UNION
  SELECT MOD(n * f, 101), CASE WHEN n > 1000 THEN 'never' END FROM r, (VALUES (2), (3), (7)) AS v (f))
SELECT COUNT(*), SUM(n), COUNT(tag) FROM r;
--| 100 | 5050 | 0
