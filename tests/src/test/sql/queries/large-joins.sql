-- Joins that must not try every pair: each would compare billions of them.
-- Nine rows in ten have the key 0. The others have their ID as key.
CREATE TABLE t AS
SELECT n AS id, CASE WHEN MOD(n, 10) = 0 THEN n ELSE 0 END AS k, NULLIF(n, 7) AS v, 60001 - n AS back, 1 AS same
FROM generate_series(1, 60000) AS g(n);

-- NULL matches NULL, however that is written.
SELECT COUNT(*) FROM t a JOIN t b ON (a.v = b.v OR (a.v IS NULL AND b.v IS NULL)) AND ((a.k IS NULL AND b.k IS NULL) OR b.k = a.k);
--| 60000
--> explains IS NOT DISTINCT FROM
--> never NESTED LOOPS
SELECT COUNT(*) FROM t a JOIN t b ON COALESCE(a.v = b.v, a.v IS NULL AND b.v IS NULL);
--| 60000
--> explains access("A"."V" IS NOT DISTINCT FROM "B"."V")
SELECT COUNT(*) FROM t a JOIN t b ON CASE WHEN a.v = b.v OR (a.v IS NULL AND b.v IS NULL) THEN 0 ELSE 1 END = 0;
--| 60000
--> explains access("A"."V" IS NOT DISTINCT FROM "B"."V")
SELECT COUNT(*) FROM t a JOIN t b ON DECODE(a.v, b.v, 1, 0) = 1;
--| 60000
--> explains access("A"."V" IS NOT DISTINCT FROM "B"."V")

-- Each option of an OR has its own hash table. A pair that satisfies two is returned once.
SELECT COUNT(*) FROM t a JOIN t b ON a.id = b.id OR a.id = b.back OR a.v = b.v;
--| 120000
--> plan HASH JOIN
SELECT COUNT(*), COUNT(a.id), COUNT(b.id) FROM t a FULL JOIN t b ON a.k = b.k AND (a.v = b.v OR a.id = b.id + 100000);
--| 60001 | 60000 | 60000
SELECT id FROM t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE a.v = b.v OR a.id = b.k);
--| 7
SELECT COUNT(*) FROM t a JOIN t b ON a.id = COALESCE(b.v, a.id);
--| 119999

-- A term on one side, or on none, is tested once for each row.
SELECT COUNT(*) FROM t a FULL JOIN t b ON a.id = b.id AND 1 = 0;
--| 120000
SELECT COUNT(*) FROM t a FULL JOIN t b ON a.k = b.k AND a.id = 1 AND b.id < 4;
--| 119999

-- Inequalities beside a skewed key.
SELECT COUNT(*) FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE a.k = b.k AND b.id > a.id);
--| 53999
SELECT COUNT(*) FROM t a WHERE a.id <= 30000 AND NOT EXISTS (SELECT 1 FROM t b WHERE a.k = b.k AND b.id < a.id);
--| 3001
SELECT COUNT(*) FROM t a WHERE EXISTS (SELECT 1 FROM t b WHERE a.k = b.k AND b.same <> a.same);
--| 0
SELECT COUNT(*) FROM t a WHERE NOT EXISTS (SELECT 1 FROM t b WHERE b.id > a.id AND b.back > a.back);
--| 60000
SELECT COUNT(*) FROM t a JOIN t b ON a.k = b.k AND a.id >= b.id AND (a.id <= b.v OR b.v IS NULL);
--| 113993
SELECT COUNT(*) FROM t a JOIN t b ON ABS(a.id - b.id) <= 1;
--| 179998

-- IN and ALL, where NULLs make the answer unknown.
SELECT COUNT(*) FROM t WHERE (NULLIF(k, 0), id) NOT IN (SELECT k, id + 59999 FROM t);
--| 60000
SELECT COUNT(*) FROM t WHERE id + 1 NOT IN (SELECT id FROM t);
--| 1
SELECT id FROM t WHERE id >= ALL (SELECT back FROM t);
--| 60000

-- Too many scattered keys for a runtime filter: the join itself must drop the other rows.
CREATE TABLE scattered AS SELECT id, id * 1000000007 AS code, 'key ' || id AS name FROM t;
SELECT COUNT(*) FROM scattered WHERE code IN (SELECT code FROM scattered WHERE MOD(id, 6) = 0);
--| 10000
SELECT COUNT(*) FROM scattered a JOIN scattered b ON a.name = b.name WHERE MOD(b.id, 6) = 0;
--| 10000

-- A build side that all threads hash, and whose columns are fetched at random, and so are packed.
CREATE TABLE wide AS
SELECT MOD(n, 70001) * 1000000007 AS code, n - 70000 AS id, NULLIF(MOD(n, 3), 0) AS third, CAST(n AS DOUBLE) / 2 AS half,
  CASE WHEN MOD(n, 2) = 0 THEN 'even' END AS parity, n * 10000000000000000000000 AS huge
FROM generate_series(1, 140002) AS g(n);
SELECT COUNT(*), SUM(w.id), SUM(third), COUNT(third), SUM(half), COUNT(parity), MAX(huge)
FROM (SELECT MOD(n * 7919, 210003) * 1000000007 AS code FROM generate_series(1, 210003) AS g(n)) p JOIN wide w ON p.code = w.code;
--| 140002 | 210003 | 140002 | 93335 | 4.9001750015E9 | 70001 | 1400020000000000000000000000

-- What reads only the build side is computed once for each of its rows, and rounded to the other side's places.
-- The thirds are -16,666.67, 0 and 16,666.67, and each has the IDs from -29,999 to 30,000 that leave one remainder.
CREATE TABLE thirds AS SELECT n + 1 AS k, n * 50000 AS whole FROM generate_series(-1, 1) AS g(n);
CREATE TABLE centred AS SELECT n AS id, MOD(n + 30000, 3) AS k FROM generate_series(-29999, 30000) AS g(n) ORDER BY ABS(n) DESC;
SELECT COUNT(*) FROM centred c JOIN thirds t ON c.k = t.k AND c.id > t.whole / 3;
--| 30001
SELECT COUNT(*) FROM centred c JOIN thirds t ON c.k = t.k AND t.whole / 3 > c.id;
--| 29999
SELECT COUNT(*) FROM centred c JOIN thirds t ON c.k = t.k AND (c.id <> c.id OR t.whole = 0 OR c.id >= 5 / t.whole);
--| 40001

-- NOT IN cannot swap its sides, so it builds only the distinct keys.
SELECT k FROM thirds WHERE (k NOT IN (SELECT third FROM wide)) IS NULL;
--| 0
--> plan HASH UNIQUE

-- Build rows that have matched alternate with rows that never will. A probe row must not walk through them all.
CREATE TABLE alternating AS SELECT n AS id, MOD(n, 2) * 1000000 AS least FROM generate_series(1, 40000) AS g(n);
SELECT COUNT(*) FROM alternating a WHERE NOT EXISTS (SELECT 1 FROM t WHERE t.same < a.id AND t.back > a.least);
--| 20000
--> plan NESTED LOOPS ANTI
