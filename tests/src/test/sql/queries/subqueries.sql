-- Correlated and quantified subqueries, LATERAL, and rows of values.

CREATE TABLE plots (plot INTEGER, soil VARCHAR(10), quota INTEGER);
INSERT INTO plots VALUES (1, 'clay', 2), (2, 'sand', 0), (3, 'clay', 5), (4, NULL, NULL), (NULL, 'peat', 3);
CREATE TABLE cuts (id INTEGER, plot INTEGER, tree VARCHAR(10), poles INTEGER, cut DATE);
INSERT INTO cuts VALUES (1, 1, 'ash', 2, DATE '2024-01-01'), (2, 1, 'hazel', 2, DATE '2024-01-03'),
  (3, 1, 'ash', 7, DATE '2024-01-04'), (4, 3, 'hazel', NULL, DATE '2024-02-01'),
  (5, 3, 'oak', 5, NULL), (6, NULL, NULL, 3, DATE '2024-02-02');

SELECT plot, (SELECT COUNT(*) + COALESCE(SUM(poles), 100) FROM cuts c WHERE c.plot = p.plot),
  (SELECT COUNT(*) FROM cuts c WHERE c.poles > p.quota), (SELECT COUNT(*) FROM cuts c WHERE c.plot = p.plot GROUP BY c.plot),
  (SELECT MAX(id) FROM cuts c WHERE c.plot = p.plot AND c.id = p.plot), (SELECT p.quota + 1)
FROM plots p ORDER BY plot;
--| 1 | 14 | 3 | 3 | 1 | 3
--| 2 | 100 | 5 | NULL | NULL | 1
--| 3 | 7 | 1 | 2 | NULL | 6
--| 4 | 100 | 0 | NULL | NULL | NULL
--| NULL | 100 | 2 | NULL | NULL | 4
SELECT plot FROM plots p WHERE EXISTS (SELECT COUNT(*) FROM cuts c WHERE c.plot = p.plot HAVING COUNT(*) = 0) ORDER BY 1;
--| 2
--| 4
--| NULL
SELECT plot FROM plots p WHERE EXISTS (SELECT 1 FROM cuts c GROUP BY c.plot HAVING SUM(poles) = p.quota) ORDER BY 1;
--| 3
--| NULL
-- Only a value that is asked about fails for its second row.
SELECT (SELECT tree FROM cuts c WHERE c.poles = p.quota) FROM plots p WHERE plot = 3;
--| oak
SELECT (SELECT tree FROM cuts c WHERE c.poles = p.quota) FROM plots p WHERE plot = 1;
--> error 21000: a subquery that is used as a value returned more than one row

SELECT plot, (SELECT id FROM cuts c WHERE c.plot = p.plot ORDER BY poles DESC, id LIMIT 1),
  (SELECT id FROM cuts c WHERE c.poles >= p.quota ORDER BY id LIMIT 1 OFFSET 1),
  (SELECT MAX(r) FROM (SELECT RANK() OVER (ORDER BY poles) AS r FROM cuts c WHERE c.plot = p.plot) t),
  (SELECT COUNT(*) FROM (SELECT poles FROM cuts c WHERE c.plot = p.plot UNION SELECT p.quota) t),
  (SELECT COUNT(*) FROM (SELECT poles FROM cuts EXCEPT SELECT p.quota) t)
FROM plots p ORDER BY plot;
--| 1 | 3 | 2 | 3 | 2 | 4
--| 2 | NULL | 2 | NULL | 1 | 5
--| 3 | 4 | 5 | 2 | 2 | 4
--| 4 | NULL | NULL | NULL | 1 | 4
--| NULL | NULL | 5 | NULL | 1 | 4
SELECT plot, (SELECT id FROM (SELECT id FROM cuts c WHERE c.plot = p.plot ORDER BY -id) WHERE ROWNUM = 1) FROM plots p ORDER BY plot;
--| 1 | 3
--| 2 | NULL
--| 3 | 5
--| 4 | NULL
--| NULL | NULL
SELECT plot FROM plots p
WHERE EXISTS (SELECT 1 FROM cuts c WHERE c.plot = p.plot AND c.id > (SELECT MIN(id) FROM cuts d WHERE d.tree = c.tree AND d.poles <= p.quota))
ORDER BY 1;
--| 1
--| 3
SELECT plot, (SELECT COUNT(*) FROM (SELECT id FROM cuts WHERE poles > p.quota) a FULL JOIN (SELECT id FROM cuts WHERE plot = p.plot) b ON a.id = b.id)
FROM plots p ORDER BY plot;
--| 1 | 5
--| 2 | 5
--| 3 | 3
--| 4 | 0
--| NULL | 2
SELECT soil, (SELECT COUNT(*) FROM plots q WHERE q.soil < p.soil) FROM plots p GROUP BY soil
HAVING COUNT(*) >= (SELECT COUNT(*) FROM plots q WHERE q.soil = p.soil AND q.quota > 0)
ORDER BY (SELECT MAX(quota) FROM plots q WHERE q.soil = p.soil);
--| sand | 3
--| peat | 2
--| clay | 0
--| NULL | 0
SELECT SUM((SELECT COUNT(*) FROM cuts c WHERE c.poles > p.quota)) FROM plots p;
--| 11
SELECT plot, (SELECT COUNT(*) FROM cuts c WHERE c.poles > p.quota) FROM (SELECT * FROM plots ORDER BY plot LIMIT 2) p ORDER BY 1;
--| 1 | 3
--| 2 | 5
SELECT plot FROM plots JOIN cuts USING (plot) WHERE id = (SELECT plot + 1 FROM dual) ORDER BY 1;
--| 1
--| 3

SELECT plot, quota IN (SELECT poles FROM cuts c WHERE c.plot = p.plot), 3 NOT IN (SELECT poles FROM cuts c WHERE c.plot < p.plot),
  quota < ALL (SELECT poles FROM cuts WHERE poles > 2), quota > ANY (SELECT poles FROM cuts),
  quota <> ANY (SELECT poles FROM cuts WHERE id < 3), quota = ALL (SELECT poles FROM cuts WHERE id > 9),
  quota >= ALL (SELECT poles FROM cuts c WHERE c.plot = p.plot)
FROM plots p ORDER BY plot;
--| 1 | true | true | true | NULL | false | true | false
--| 2 | false | true | true | NULL | true | true | true
--| 3 | true | true | false | true | true | true | NULL
--| 4 | false | NULL | NULL | NULL | NULL | true | true
--| NULL | false | true | false | true | true | true | true
SELECT plot, quota > ALL (0, 2), quota = ANY (0, NULL), quota < SOME (1, 3) FROM plots ORDER BY plot;
--| 1 | false | NULL | true
--| 2 | false | true | true
--| 3 | true | NULL | false
--| 4 | NULL | NULL | NULL
--| NULL | true | NULL | false

SELECT p.plot, c.id FROM plots p LEFT JOIN cuts c ON c.plot = p.plot AND c.id = (SELECT MAX(id) FROM cuts d WHERE d.plot = p.plot) ORDER BY 1;
--| 1 | 3
--| 2 | NULL
--| 3 | 5
--| 4 | NULL
--| NULL | NULL
SELECT p.plot, c.id FROM cuts c RIGHT JOIN plots p
  ON c.plot = p.plot AND NOT EXISTS (SELECT 1 FROM cuts d WHERE d.plot = p.plot AND d.id > c.id)
ORDER BY 1;
--| 1 | 3
--| 2 | NULL
--| 3 | 5
--| 4 | NULL
--| NULL | NULL
SELECT p.plot, c.id FROM plots p LEFT JOIN cuts c ON c.plot = p.plot AND (p.plot, c.id) NOT IN (SELECT 1, 2) ORDER BY 1, 2;
--| 1 | 1
--| 1 | 3
--| 2 | NULL
--| 3 | 4
--| 3 | 5
--| 4 | NULL
--| NULL | NULL
SELECT 1 FROM plots p FULL JOIN cuts c ON EXISTS (SELECT 1 FROM cuts d WHERE d.plot = p.plot AND d.id > c.id);
--> error 0A000: line 1:43: a subquery that reads both sides of a FULL JOIN in its ON is not supported

SELECT p.plot, t.* FROM plots p, LATERAL (SELECT id, poles + p.quota FROM cuts c WHERE c.plot = p.plot ORDER BY id DESC LIMIT 2) t ORDER BY 1, 2;
--| 1 | 2 | 4
--| 1 | 3 | 9
--| 3 | 4 | NULL
--| 3 | 5 | 10
SELECT p.plot, t.* FROM plots p LEFT JOIN LATERAL (SELECT 1 AS one, p.quota FROM cuts c WHERE c.poles = p.quota) t ON TRUE ORDER BY 1;
--| 1 | 1 | 2
--| 1 | 1 | 2
--| 2 | NULL | NULL
--| 3 | 1 | 5
--| 4 | NULL | NULL
--| NULL | 1 | 3
SELECT p.plot, n, m FROM plots p CROSS APPLY (SELECT COUNT(*) AS n FROM cuts c WHERE c.plot = p.plot)
  OUTER APPLY (SELECT id AS m FROM cuts WHERE id = n + p.quota)
ORDER BY 1;
--| 1 | 3 | 5
--| 2 | 0 | NULL
--| 3 | 2 | NULL
--| 4 | 0 | NULL
--| NULL | 0 | 3
SELECT 1 FROM plots p RIGHT JOIN LATERAL (SELECT p.plot) t ON TRUE;
--> error 0A000: line 1:50: a LATERAL subquery that reads the left side of a RIGHT or FULL JOIN is not supported

SELECT id, (plot, poles) = (1, 2), (plot, poles) < (3, 5), (plot, poles) IN ((1, 7), (3, 5)) FROM cuts WHERE id NOT IN (4, 6) ORDER BY id;
--| 1 | true | true | false
--| 2 | true | true | false
--| 3 | false | true | true
--| 5 | false | false | true
SELECT (1, NULL) = (2, 2), (1, NULL) = (1, 2), (1, NULL) < (2, 0), (1, NULL) IS DISTINCT FROM (1, NULL);
--| false | NULL | true | false
-- A row is unknown only beside one that agrees with it in all that is known.
SELECT plot, (plot, quota) IN (SELECT plot, poles FROM cuts), (plot, quota) NOT IN (SELECT plot, poles FROM cuts WHERE id < 5) FROM plots ORDER BY plot;
--| 1 | true | false
--| 2 | false | true
--| 3 | true | NULL
--| 4 | NULL | true
--| NULL | NULL | NULL
SELECT 1 FROM cuts WHERE (id, plot) = (1, 2, 3);
--> error 21S01: line 1:37: a row of 2 values cannot be matched with one of 3
SELECT 1 FROM cuts WHERE (id, plot) IN (SELECT plot FROM plots);
--> error 21S01: line 1:37: this subquery must return 2 columns, not 1
SELECT (id, plot) FROM cuts;
--> error 21S01: line 1:8: a row of several values can only be compared with another
SELECT (SELECT SUM(p.quota) FROM cuts) FROM plots p;
--> error 0A000: line 1:16: an aggregate of the outer query's columns is not supported in a subquery
SELECT (SELECT MAX(id) FROM cuts WHERE poles = quota) FROM plots GROUP BY soil;
--> error 42803: line 1:48: column PLOTS.QUOTA must be in GROUP BY or inside an aggregate

SELECT p.plot, c.id, n FROM plots p, cuts c JOIN LATERAL (SELECT p.quota + c.poles AS n) t ON n = 12 ORDER BY 1;
--| 3 | 3 | 12
-- The inner subquery needs the rows of the outer one twice, and a limit may not give the same ones again.
SELECT plot, (SELECT COUNT(*) FROM (SELECT poles FROM cuts c WHERE c.plot = p.plot ORDER BY id DESC LIMIT 2) l
  WHERE (SELECT COUNT(*) FROM cuts d WHERE d.poles > l.poles) > 0)
FROM plots p ORDER BY plot;
--| 1 | 1
--| 2 | 0
--| 3 | 1
--| 4 | 0
--| NULL | 0
SELECT * FROM plots p, LATERAL (SELECT COUNT(*) FROM cuts c WHERE c.plot = p.plot GROUP BY ROLLUP (tree)) t;
--> error 0A000: line 1:76 & a grand total
SELECT (SELECT 1), (SELECT 1, 2);
--> error 21S01: line 1:20: this subquery must return one column
