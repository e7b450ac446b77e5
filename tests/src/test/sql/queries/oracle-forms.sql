-- ROWNUM, (+), PIVOT and the other forms of Oracle and PostgreSQL.

CREATE TABLE plots (plot INTEGER, soil VARCHAR(10), quota INTEGER);
INSERT INTO plots VALUES (1, 'clay', 2), (2, 'sand', 0), (3, 'clay', 5), (4, NULL, NULL), (NULL, 'peat', 3);
CREATE TABLE cuts (id INTEGER, plot INTEGER, tree VARCHAR(10), poles INTEGER, cut DATE);
INSERT INTO cuts VALUES (1, 1, 'ash', 2, DATE '2024-01-01'), (2, 1, 'hazel', 2, DATE '2024-01-03'),
  (3, 1, 'ash', 7, DATE '2024-01-04'), (4, 3, 'hazel', NULL, DATE '2024-02-01'),
  (5, 3, 'oak', 5, NULL), (6, NULL, NULL, 3, DATE '2024-02-02');

SELECT ROWNUM, id FROM (SELECT id FROM cuts ORDER BY id DESC) WHERE id <> 5 AND ROWNUM < 4 ORDER BY id;
--| 3 | 3
--| 2 | 4
--| 1 | 6
SELECT id FROM (SELECT t.*, ROWNUM AS rn FROM (SELECT id FROM cuts ORDER BY id DESC) t WHERE ROWNUM <= 4) WHERE rn > 2;
--| 4
--| 3
-- A row that fails uses up no number.
SELECT (SELECT COUNT(*) FROM cuts WHERE ROWNUM > 1), (SELECT COUNT(*) FROM cuts WHERE ROWNUM = 2),
  (SELECT COUNT(*) FROM cuts WHERE ROWNUM BETWEEN 1 AND 2.5), (SELECT COUNT(*) FROM cuts WHERE 2.5 > ROWNUM),
  (SELECT COUNT(*) FROM cuts WHERE ROWNUM <= NULL), (SELECT MAX(ROWNUM) FROM cuts WHERE id > 2);
--| 0 | 0 | 2 | 2 | 0 | 4
SELECT MOD(ROWNUM, 2), COUNT(*) FROM cuts GROUP BY MOD(ROWNUM, 2) ORDER BY 1;
--| 0 | 3
--| 1 | 3
SELECT id FROM cuts WHERE ROWNUM = 1 OR id = 3;
--> error 0A000: line 1:27: this condition on ROWNUM is not supported
SELECT ROWNUM, COUNT(*) FROM cuts;
--> error 42000: line 1:8: ROWNUM cannot be used in the select list of a grouped query
SELECT LEVEL FROM dual CONNECT BY LEVEL <= 3;
--| 1
--| 2
--| 3
SELECT LEVEL, ROWNUM FROM dual CONNECT BY LEVEL < 0;
--| 1 | 1
SELECT id FROM cuts CONNECT BY PRIOR id = plot;
--> error 0A000: line 1:38: CONNECT BY PRIOR is not supported

SELECT p.plot, id FROM cuts c, plots p WHERE p.plot = c.plot(+) AND tree(+) = 'ash' ORDER BY 1, 2;
--| 1 | 1
--| 1 | 3
--| 2 | NULL
--| 3 | NULL
--| 4 | NULL
--| NULL | NULL
-- A condition without the mark comes after the join.
SELECT p.plot, id FROM cuts c, plots p WHERE p.plot = c.plot(+) AND tree = 'ash' ORDER BY 1, 2;
--| 1 | 1
--| 1 | 3
SELECT p.plot, c.id, q.soil FROM plots q, cuts c, plots p WHERE q.quota(+) = c.poles AND c.id(+) = p.quota ORDER BY 1;
--| 1 | 2 | clay
--| 2 | NULL | NULL
--| 3 | 5 | clay
--| 4 | NULL | NULL
--| NULL | 3 | NULL
SELECT 1 FROM cuts c, plots p WHERE p.plot = c.plot(+) OR id = 1;
--> error 42000: line 1:46: (+) cannot be used with OR
SELECT 1 FROM cuts c, plots p WHERE p.plot = c.plot(+) AND p.quota(+) = c.id;
--> error 42000: line 1:46: two tables cannot be outer-joined to each other with (+)
SELECT 1 FROM cuts c JOIN plots p ON TRUE WHERE p.plot = c.plot(+);
--> error 42000: line 1:64: (+) cannot be used in a query that has a JOIN
SELECT id(+) FROM cuts;
--> error 42000: line 1:8: (+) cannot be used in the select list

SELECT * FROM (SELECT plot, tree, poles FROM cuts) PIVOT (SUM(poles) AS s, COUNT(*) AS n FOR tree IN ('ash' AS ash, 'oak' AS oak)) ORDER BY plot;
--| 1 | 9 | 2 | NULL | 0
--| 3 | NULL | 0 | 5 | 1
--| NULL | NULL | 0 | NULL | 0
SELECT t."'ash'_1", t.other FROM (SELECT plot, tree, poles FROM cuts) PIVOT (MAX(poles) FOR (tree, plot) IN (('ash', 1), (NULL, NULL) AS other)) t;
--| 7 | 3
SELECT * FROM plots UNPIVOT (n FOR kind IN (plot, quota AS 'limit')) WHERE soil IS NULL OR soil = 'peat' ORDER BY n;
--| peat | limit | 3
--| NULL | PLOT | 4
SELECT COUNT(*) FROM plots UNPIVOT INCLUDE NULLS (n FOR kind IN (plot, quota));
--| 10
SELECT * FROM cuts PIVOT (poles FOR tree IN ('ash'));
--> error 42000: line 1:27: PIVOT needs an aggregate here

SELECT poles FROM cuts ORDER BY poles FETCH FIRST 1 ROW WITH TIES;
--| 2
--| 2
SELECT id FROM cuts ORDER BY id OFFSET 1 ROW FETCH FIRST 40 PERCENT ROWS ONLY;
--| 2
--| 3
--| 4
SELECT id FROM cuts FETCH FIRST 1 ROW WITH TIES;
--> error 42000: line 1:44: WITH TIES needs an ORDER BY
SELECT DISTINCT ON (plot) plot, id FROM cuts ORDER BY plot, poles DESC, id LIMIT 2;
--| 1 | 3
--| 3 | 4
SELECT DISTINCT ON (1, odd) plot, id % 2 AS odd, id FROM cuts ORDER BY id DESC;
--| NULL | 0 | 6
--| 3 | 1 | 5
--| 3 | 0 | 4
--| 1 | 1 | 3
--| 1 | 0 | 2

SELECT id, DECODE(tree, 'ash', 1, NULL, 2), DECODE(id, 1, 0, 5 / (id - 1)), NVL2(poles, 'y', 'n'), IIF(poles > 2, 1, 0), LNNVL(poles > 2)
FROM cuts WHERE id IN (1, 6) ORDER BY id;
--| 1 | 1 | 0 | y | 0 | true
--| 6 | 2 | 1 | y | 1 | false
SELECT 'Ash' ILIKE 'a%', 'ash' ~ '^a', 'Ash' !~* '^a', OVERLAY('hazel' PLACING 'X' FROM 2 FOR 3), CURRENT_SCHEMA,
  DATEDIFF(day, DATE '2024-01-01', DATE '2024-01-05'), q'[it's]', U&'\00e9\+01F333';
--| true | true | false | hXl | MAIN | 4 | it's | é🌳
SELECT COUNT(DISTINCT x), COUNT(*) FILTER (WHERE x = y), MIN(z) >= 5 AND MAX(z) < 6
FROM (SELECT x, x AS y, z FROM (SELECT RANDOM() AS x, DBMS_RANDOM.VALUE(5, 6) AS z FROM cuts));
--| 6 | 6 | true

CREATE SEQUENCE tags;
SELECT COUNT(DISTINCT a), COUNT(*) FILTER (WHERE a = b) FROM (SELECT tags.NEXTVAL AS a, nextval('tags') AS b FROM cuts);
--| 6 | 6
SELECT id FROM cuts WHERE id = tags.NEXTVAL;
--> error 42000: line 1:32: NEXTVAL cannot be used in WHERE
SELECT labels.NEXTVAL FROM dual;
--> error 42P01: line 1:8: there is no sequence LABELS

CREATE VIEW tall(n, kind) AS SELECT id, tree FROM cuts WHERE poles > 4;
CREATE VIEW both_tall AS SELECT a.n, b.kind FROM tall a, tall b WHERE a.n < b.n;
WITH cuts AS (SELECT 1) SELECT main.both_tall.n, kind FROM main.both_tall;
--| 3 | oak
SELECT other.tall.n FROM tall;
--> error 42S02: line 1:8: no table OTHER.TALL in FROM

-- ROWNUM keeps to the order of a view, also past a subquery and inside one.
CREATE VIEW latest AS SELECT id, plot FROM cuts ORDER BY cut DESC NULLS LAST;
SELECT id FROM latest l WHERE EXISTS (SELECT 1 FROM plots p WHERE p.plot = l.plot) AND ROWNUM <= 2;
--| 4
--| 3
SELECT plot, (SELECT id FROM latest l WHERE l.plot = p.plot AND ROWNUM = 1) FROM plots p WHERE plot < 4 ORDER BY plot;
--| 1 | 3
--| 2 | NULL
--| 3 | 4
SELECT COUNT(*) FROM cuts WHERE cut > ? + 1 AND ROWNUM <= ?;
--> unbound
--> explains CUT

CREATE SCHEMA old;
CREATE TABLE old.cuts (id INTEGER);
SELECT id FROM main.cuts WHERE EXISTS (SELECT 1 FROM old.cuts WHERE old.cuts.id = main.cuts.id);
--> error 42702: two tables called CUTS
