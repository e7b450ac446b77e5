-- The texts of one batch of these rows come to more than can be computed at once.
CREATE TABLE t AS SELECT n AS id, MD5(MOD(n, 1700)) AS s, 40000 AS size FROM generate_series(1, 1800) AS g(n);

SELECT COUNT(*) FROM t a JOIN t b ON RPAD(a.s, 40000, 'x') = RPAD(b.s, 40000, 'x');
--| 2000

SELECT COUNT(*), COUNT(b.id) FROM t a LEFT JOIN t b ON RPAD(a.id, a.size) = RPAD(b.id + 1000, b.size);
--| 1800 | 800

SELECT COUNT(*) FROM t WHERE RPAD(id, 40000) NOT IN (SELECT RPAD(id + 5, 40000) FROM t);
--| 5

SELECT COUNT(*) FROM (SELECT 1 FROM t GROUP BY RPAD(s, 40000)) g;
--| 1700

SELECT id FROM t ORDER BY LPAD(id, 40000, '0') DESC LIMIT 1;
--| 1800

SELECT COUNT(*) FROM t WHERE RPAD(s, 40000) = RPAD(MD5(7), 40000);
--| 2
