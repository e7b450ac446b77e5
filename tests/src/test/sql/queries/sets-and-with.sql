-- Set operations, and WITH.

CREATE TABLE plots (plot INTEGER, soil VARCHAR(10), quota INTEGER);
INSERT INTO plots VALUES (1, 'clay', 2), (2, 'sand', 0), (3, 'clay', 5), (4, NULL, NULL), (NULL, 'peat', 3);
CREATE TABLE cuts (id INTEGER, plot INTEGER, tree VARCHAR(10), poles INTEGER, cut DATE);
INSERT INTO cuts VALUES (1, 1, 'ash', 2, DATE '2024-01-01'), (2, 1, 'hazel', 2, DATE '2024-01-03'),
  (3, 1, 'ash', 7, DATE '2024-01-04'), (4, 3, 'hazel', NULL, DATE '2024-02-01'),
  (5, 3, 'oak', 5, NULL), (6, NULL, NULL, 3, DATE '2024-02-02');

SELECT plot FROM plots INTERSECT SELECT plot FROM cuts ORDER BY 1;
--| 1
--| 3
--| NULL
SELECT plot FROM plots EXCEPT SELECT plot FROM cuts ORDER BY 1;
--| 2
--| 4
SELECT plot FROM cuts MINUS SELECT 1.0 FROM dual ORDER BY 1;
--| 3.0
--| NULL
SELECT plot FROM cuts EXCEPT ALL SELECT plot FROM plots ORDER BY 1;
--| 1
--| 1
--| 3
SELECT plot, plot FROM cuts INTERSECT ALL SELECT plot, plot FROM cuts WHERE id > 1 ORDER BY 1;
--| 1 | 1
--| 1 | 1
--| 3 | 3
--| 3 | 3
--| NULL | NULL
-- INTERSECT binds tighter; the others run from left to right.
SELECT 1 UNION SELECT 2 INTERSECT SELECT 3;
--| 1
SELECT 1 UNION ALL SELECT 1 EXCEPT ALL SELECT 1 UNION ALL SELECT 1;
--| 1
--| 1
SELECT 1 UNION SELECT 1 UNION ALL SELECT 1 EXCEPT ALL SELECT 2;
--| 1
--| 1
(SELECT id, id FROM cuts ORDER BY 1 LIMIT 3) ORDER BY 2 DESC LIMIT 1;
--| 3 | 3
SELECT 1, 2 INTERSECT SELECT 1;
--> error 42000: line 1:23: the queries of INTERSECT must have the same number of columns
SELECT tree FROM cuts EXCEPT SELECT id FROM cuts;
--> error 42804: line 1:8: the types in column 1 of the EXCEPT do not mix

WITH t AS (SELECT plot, SUM(poles) AS n FROM cuts GROUP BY plot)
SELECT a.plot, b.plot FROM t a, t b WHERE a.n > b.n AND a.plot = 1 ORDER BY 2;
--| 1 | 3
--| 1 | NULL
WITH a(x) AS (SELECT id FROM cuts), b AS (SELECT x FROM a WHERE x > 4), unused AS (SELECT 1)
SELECT x FROM b WHERE x = (SELECT MAX(x) FROM a);
--| 6
-- Two readers see the same rows, unless the query says otherwise.
WITH r AS (SELECT RANDOM() AS x) SELECT a.x = b.x FROM r a, r b;
--| true
WITH r AS NOT MATERIALIZED (SELECT RANDOM() AS x) SELECT a.x = b.x FROM r a, r b;
--| false
WITH cuts AS MATERIALIZED (SELECT id FROM cuts WHERE id < 3) SELECT COUNT(*) FROM cuts;
--| 2
SELECT plot, (WITH own AS (SELECT id FROM cuts c WHERE c.plot = p.plot) SELECT COUNT(*) FROM own a, own b) FROM plots p ORDER BY 1;
--| 1 | 9
--| 2 | 0
--| 3 | 4
--| 4 | 0
--| NULL | 0
WITH t(a, b) AS (SELECT 1) SELECT * FROM t;
--> error 42000: line 1:6: the list must have one name for each column

WITH RECURSIVE r(n, path, x) AS (SELECT 1, 'a', 1 UNION ALL SELECT n + 1, path || 'b', x + 0.5 FROM r WHERE n < 3)
SELECT * FROM r ORDER BY n;
--| 1 | a | 1.0
--| 2 | ab | 1.5
--| 3 | abb | 2.0
WITH r(n) AS (SELECT 1 FROM dual UNION ALL SELECT n + 1 FROM r WHERE n < 4) SELECT SUM(a.n * b.n) FROM r a, r b;
--| 100
WITH RECURSIVE r AS (SELECT 1 AS n UNION SELECT (n + 1) % 3 FROM r) SELECT n FROM r ORDER BY n;
--| 0
--| 1
--| 2
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT c.id FROM r JOIN cuts c ON c.id = r.n + 2
  WHERE r.n < (SELECT MAX(id) FROM cuts))
SELECT n FROM r ORDER BY n;
--| 1
--| 3
--| 5
WITH RECURSIVE r(n) AS (SELECT n FROM r) SELECT * FROM r;
--> error 42000: line 1:16: R is recursive, so it must be a query that does not read it, then UNION or UNION ALL, then the one that does
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT 'a' || n FROM r) SELECT * FROM r;
--> error 42804: line 1:44: column N starts as BIGINT, which does not mix with VARCHAR

-- A view, or a WITH with one reader, is pruned like its table.
CREATE TABLE yields (season INTEGER, poles INTEGER) PARTITION BY RANGE (season)
  (PARTITION early VALUES LESS THAN (10), PARTITION late VALUES LESS THAN (MAXVALUE));
INSERT INTO yields VALUES (1, 4), (11, 6);
CREATE VIEW totals AS SELECT season, SUM(poles) AS poles FROM yields GROUP BY season;
WITH t AS (SELECT * FROM totals) SELECT poles FROM t WHERE season = 11;
--| 6
--> reads YIELDS: LATE
