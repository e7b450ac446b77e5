-- A column that is only added up is totalled where it lies, whatever the width of its codes.
CREATE TABLE kind AS SELECT n AS id, MOD(n, 5) AS class FROM generate_series(0, 19) AS g(n);

CREATE TABLE sale AS
SELECT MOD(n * 7, 20) AS kind_id, CAST(MOD(n, 256) - 100 AS SMALLINT) AS tiny, MOD(n * 13, 65536) * 0.25 AS small,
       CAST(2147483647 - MOD(n, 2) * 2147483646 AS INTEGER) AS large, 9000000000000000000 + MOD(n, 3) AS huge,
       NULLIF(MOD(n, 4), 0) AS sparse, MOD(n, 7) * 1000 AS round
FROM generate_series(1, 65536) AS g(n);

SELECT COUNT(*), SUM(tiny), SUM(small), SUM(large), SUM(huge), SUM(sparse), COUNT(sparse), SUM(round), AVG(tiny)
FROM sale;
--| 65536 | 1802240 | 536862720.00 | 70368744177664 | 589824000000000000065536 | 98304 | 49152 | 196605000 | 27.5

-- Through a join that its scan finishes, beside the same rows added up one by one.
SELECT x.total - y.total, x.n - y.n, x.n
FROM (SELECT SUM(tiny) + SUM(small) + SUM(large) + SUM(round) AS total, COUNT(tiny) AS n
      FROM sale JOIN kind ON kind_id = id WHERE class < 2) x,
     (SELECT SUM(tiny + small + large + round) AS total, COUNT(*) AS n FROM sale WHERE MOD(kind_id, 5) < 2) y;
--| 0.00 | 0 | 26214

-- Single values matter to other calls, to a filter, to groups, and to a join that repeats rows.
SELECT SUM(tiny), MAX(tiny), SUM(DISTINCT round), SUM(small) FILTER (WHERE tiny = 0) FROM sale;
--| 1802240 | 155 | 21000 | 2090240.00

SELECT SUM(round) FROM sale GROUP BY sparse HAVING sparse IS NULL;
--| 49152000

SELECT SUM(tiny) - (SELECT SUM(tiny * CASE WHEN kind_id < 5 THEN 4 ELSE 0 END) FROM sale) FROM sale JOIN kind ON kind_id = class;
--| 0
