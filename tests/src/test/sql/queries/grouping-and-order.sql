CREATE TABLE t (g VARCHAR(1), n BIGINT);
INSERT INTO t VALUES ('a', 1), ('a', 2), ('a', 2), ('b', NULL), (NULL, 9223372036854775807), (NULL, 1);

-- NULLs make one group, which sorts last, and a sum widens.
SELECT g, COUNT(*), COUNT(n), SUM(n), MIN(n) FROM t GROUP BY g ORDER BY g;
--| a | 3 | 3 | 5 | 1
--| b | 1 | 0 | NULL | NULL
--| NULL | 2 | 2 | 9223372036854775808 | 1

SELECT AVG(n) FROM t WHERE g = 'a';
--| 1.6666666666666667

SELECT COUNT(*), SUM(n), MAX(g) FROM t WHERE n < 0;
--| 0 | NULL | NULL

SELECT g, COUNT(*) FROM t WHERE n < 0 GROUP BY g;
--> no rows

SELECT g AS letter FROM t GROUP BY letter HAVING COUNT(*) > 1 ORDER BY letter DESC;
--| NULL
--| a

SELECT DISTINCT n FROM t ORDER BY n NULLS FIRST LIMIT 3;
--| NULL
--| 1
--| 2

SELECT COUNT(*) FROM t a CROSS JOIN t b;
--| 36

SELECT COUNT(*) FROM t a JOIN t b ON a.g = b.g AND a.n = b.n;
--| 5

SELECT COUNT(*) FROM generate_series(5, 4) AS g(n);
--| 0

-- Several morsels, and more groups than an array would hold.
SELECT MOD(n, 100000) * 1000003 AS k, SUM(n) FROM generate_series(1, 400000) AS g(n)
GROUP BY k ORDER BY 2 DESC LIMIT 2;
--| 0 | 1000000
--| 99999299997 | 999996
