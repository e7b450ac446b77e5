-- Window functions, their frames, and QUALIFY.

CREATE TABLE plots (plot INTEGER, soil VARCHAR(10), quota INTEGER);
INSERT INTO plots VALUES (1, 'clay', 2), (2, 'sand', 0), (3, 'clay', 5), (4, NULL, NULL), (NULL, 'peat', 3);
CREATE TABLE cuts (id INTEGER, plot INTEGER, tree VARCHAR(10), poles INTEGER, cut DATE);
INSERT INTO cuts VALUES (1, 1, 'ash', 2, DATE '2024-01-01'), (2, 1, 'hazel', 2, DATE '2024-01-03'),
  (3, 1, 'ash', 7, DATE '2024-01-04'), (4, 3, 'hazel', NULL, DATE '2024-02-01'),
  (5, 3, 'oak', 5, NULL), (6, NULL, NULL, 3, DATE '2024-02-02');

SELECT id, ROW_NUMBER() OVER (ORDER BY poles, id), RANK() OVER (ORDER BY poles), DENSE_RANK() OVER (ORDER BY poles DESC),
  NTILE(4) OVER (ORDER BY id), PERCENT_RANK() OVER (ORDER BY poles), CUME_DIST() OVER (PARTITION BY tree ORDER BY id)
FROM cuts ORDER BY id;
--| 1 | 1 | 1 | 5 | 1 | 0.0 | 0.5
--| 2 | 2 | 1 | 5 | 1 | 0.0 | 0.5
--| 3 | 5 | 5 | 2 | 2 | 0.8 | 1.0
--| 4 | 6 | 6 | 1 | 2 | 1.0 | 1.0
--| 5 | 4 | 4 | 3 | 3 | 0.6 | 1.0
--| 6 | 3 | 3 | 4 | 4 | 0.4 | 1.0
-- The default frame takes in the row's peers.
SELECT id, SUM(poles) OVER (ORDER BY poles), SUM(poles) OVER (ORDER BY poles, id ROWS UNBOUNDED PRECEDING), COUNT(*) OVER ()
FROM cuts ORDER BY id;
--| 1 | 4 | 2 | 6
--| 2 | 4 | 4 | 6
--| 3 | 19 | 19 | 6
--| 4 | 19 | 19 | 6
--| 5 | 12 | 12 | 6
--| 6 | 7 | 7 | 6
SELECT id, SUM(poles) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE CURRENT ROW),
  COUNT(*) OVER (ORDER BY poles GROUPS BETWEEN 1 PRECEDING AND CURRENT ROW EXCLUDE TIES),
  COUNT(*) OVER (ORDER BY poles DESC RANGE BETWEEN 2 PRECEDING AND 1.5 FOLLOWING),
  SUM(id) OVER (ORDER BY cut RANGE INTERVAL '2' DAY PRECEDING)
FROM cuts ORDER BY id;
--| 1 | 2 | 1 | 3 | 1
--| 2 | 9 | 1 | 3 | 3
--| 3 | 2 | 2 | 1 | 5
--| 4 | 12 | 2 | 1 | 4
--| 5 | 3 | 2 | 2 | 5
--| 6 | 5 | 3 | 4 | 10
SELECT id, LAG(poles) OVER w, LEAD(poles, 2, -1) OVER w, LAG(poles IGNORE NULLS) OVER w, FIRST_VALUE(tree) OVER w,
  NTH_VALUE(id, 2) OVER (w ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING), LAG(cut, 1, '2000-01-01') OVER w
FROM cuts WINDOW w AS (ORDER BY id) ORDER BY id;
--| 1 | NULL | 7 | NULL | ash | 2 | 2000-01-01
--| 2 | 2 | NULL | 2 | ash | 3 | 2024-01-01
--| 3 | 2 | 5 | 2 | ash | 4 | 2024-01-03
--| 4 | 7 | 3 | 7 | ash | 5 | 2024-01-04
--| 5 | NULL | -1 | 7 | ash | 6 | 2024-02-01
--| 6 | 5 | -1 | 5 | ash | NULL | NULL
SELECT id, LAST_VALUE(poles) IGNORE NULLS OVER (ORDER BY id), RATIO_TO_REPORT(poles) OVER (PARTITION BY tree = 'oak')
FROM cuts WHERE id IN (1, 2, 4, 5) ORDER BY id;
--| 1 | 2 | 0.5
--| 2 | 2 | 0.5
--| 4 | 2 | NULL
--| 5 | 5 | 1
SELECT id, COUNT(DISTINCT tree) OVER (PARTITION BY plot), SUM(14 / (poles - 2)) FILTER (WHERE poles = 3) OVER ()
FROM cuts ORDER BY id;
--| 1 | 2 | 14
--| 2 | 2 | 14
--| 3 | 2 | 14
--| 4 | 2 | 14
--| 5 | 2 | 14
--| 6 | 0 | 14
SELECT plot, SUM(poles), SUM(SUM(poles)) OVER (), RANK() OVER (ORDER BY SUM(poles) DESC)
FROM cuts GROUP BY plot HAVING COUNT(*) > 1 ORDER BY plot;
--| 1 | 11 | 16 | 1
--| 3 | 5 | 16 | 2
SELECT id FROM cuts ORDER BY COUNT(*) OVER (PARTITION BY plot), id DESC;
--| 6
--| 5
--| 4
--| 3
--| 2
--| 1

-- A filter above a window does not change what the window sees.
SELECT id, n FROM (SELECT id, COUNT(*) OVER (PARTITION BY plot) AS n FROM cuts) t WHERE id = 2;
--| 2 | 3
SELECT id, COUNT(*) OVER () FROM cuts QUALIFY ROW_NUMBER() OVER (PARTITION BY plot ORDER BY id DESC) = 1 ORDER BY id;
--| 3 | 6
--| 5 | 6
--| 6 | 6
SELECT DISTINCT plot, RANK() OVER (PARTITION BY plot ORDER BY poles) AS r FROM cuts QUALIFY r = 1 ORDER BY plot;
--| 1 | 1
--| 3 | 1
--| NULL | 1
SELECT plot FROM cuts GROUP BY plot QUALIFY RANK() OVER (ORDER BY SUM(poles) DESC) = 1;
--| 1

SELECT plot, MIN(id) KEEP (DENSE_RANK FIRST ORDER BY poles), SUM(id) KEEP (DENSE_RANK FIRST ORDER BY poles),
  MAX(id) KEEP (DENSE_RANK LAST ORDER BY poles)
FROM cuts GROUP BY plot ORDER BY plot;
--| 1 | 1 | 3 | 3
--| 3 | 5 | 5 | 4
--| NULL | 6 | 6 | 6
SELECT id, MAX(tree) KEEP (DENSE_RANK LAST ORDER BY id) OVER (PARTITION BY plot) FROM cuts ORDER BY id;
--| 1 | ash
--| 2 | ash
--| 3 | ash
--| 4 | oak
--| 5 | oak
--| 6 | NULL
SELECT STRING_AGG(tree, ',' ORDER BY id DESC), PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY poles),
  MODE() WITHIN GROUP (ORDER BY poles)
FROM cuts;
--| oak,hazel,ash,hazel,ash | 3 | 2

SELECT id FROM cuts WHERE RANK() OVER (ORDER BY id) = 1;
--> error 42000: line 1:27: a window function cannot be used in WHERE
SELECT RANK() OVER (ORDER BY id) AS r FROM cuts GROUP BY r;
--> error 42000: line 1:8: a window function cannot be used in GROUP BY
SELECT SUM(RANK() OVER (ORDER BY id)) FROM cuts;
--> error 42000: line 1:12: a window function cannot be used in an aggregate
SELECT SUM(RANK() OVER (ORDER BY id)) OVER () FROM cuts;
--> error 42000: line 1:12: a window function cannot be used in a window function
SELECT plot, RANK() OVER (ORDER BY id) FROM cuts GROUP BY plot;
--> error 42803: line 1:36: column ID must be in GROUP BY or inside an aggregate
SELECT plot FROM cuts GROUP BY plot QUALIFY RANK() OVER (ORDER BY id) = 1;
--> error 42803: line 1:67: column CUTS.ID must be in GROUP BY or inside an aggregate
SELECT RANK() FROM cuts;
--> error 42000: line 1:8: RANK needs an OVER clause
SELECT NTILE() OVER () FROM cuts;
--> error 42804: line 1:8: NTILE takes 1 argument, not 0
SELECT UPPER(tree) OVER () FROM cuts;
--> error 42000: line 1:8: UPPER is not an aggregate, so it takes no *, DISTINCT, ORDER BY, FILTER or OVER
SELECT SUM(id) OVER w FROM cuts;
--> error 42000: line 1:21: the WINDOW clause must define W exactly once
SELECT SUM(id) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND CURRENT ROW) FROM cuts;
--> error 42000: line 1:34: this frame ends before it starts
SELECT SUM(id) OVER (ORDER BY id, plot RANGE 1 PRECEDING) FROM cuts;
--> error 42000: line 1:46: RANGE with an offset needs exactly one key in ORDER BY
SELECT SUM(id) OVER (ORDER BY tree RANGE 1 PRECEDING) FROM cuts;
--> error 42804: line 1:42: operator - cannot take (VARCHAR(10), INTEGER)
