-- ROLLUP, CUBE, GROUPING SETS and GROUP BY ALL.

CREATE TABLE plots (plot INTEGER, soil VARCHAR(10), quota INTEGER);
INSERT INTO plots VALUES (1, 'clay', 2), (2, 'sand', 0), (3, 'clay', 5), (4, NULL, NULL), (NULL, 'peat', 3);
CREATE TABLE cuts (id INTEGER, plot INTEGER, tree VARCHAR(10), poles INTEGER, cut DATE);
INSERT INTO cuts VALUES (1, 1, 'ash', 2, DATE '2024-01-01'), (2, 1, 'hazel', 2, DATE '2024-01-03'),
  (3, 1, 'ash', 7, DATE '2024-01-04'), (4, 3, 'hazel', NULL, DATE '2024-02-01'),
  (5, 3, 'oak', 5, NULL), (6, NULL, NULL, 3, DATE '2024-02-02');

SELECT plot, tree, SUM(poles), GROUPING(plot), GROUPING_ID(plot, tree) FROM cuts GROUP BY ROLLUP (plot, tree) ORDER BY 5, 1, 2;
--| 1 | ash | 9 | 0 | 0
--| 1 | hazel | 2 | 0 | 0
--| 3 | hazel | NULL | 0 | 0
--| 3 | oak | 5 | 0 | 0
--| NULL | NULL | 3 | 0 | 0
--| 1 | NULL | 11 | 0 | 1
--| 3 | NULL | 5 | 0 | 1
--| NULL | NULL | 3 | 0 | 1
--| NULL | NULL | 19 | 1 | 3
SELECT plot, poles > 2 AS many, COUNT(*) FROM cuts WHERE id < 4 GROUP BY CUBE (1, many) ORDER BY 1, 2;
--| 1 | false | 2
--| 1 | true | 1
--| 1 | NULL | 3
--| NULL | false | 2
--| NULL | true | 1
--| NULL | NULL | 3
SELECT plot, tree, COUNT(*) FROM cuts WHERE plot = 3 GROUP BY plot, GROUPING SETS (ROLLUP ((tree, id)), (), ()) ORDER BY 2, 3;
--| 3 | hazel | 1
--| 3 | oak | 1
--| 3 | NULL | 2
--| 3 | NULL | 2
--| 3 | NULL | 2
SELECT plot + 1, COUNT(DISTINCT tree), MAX(plot) FROM cuts GROUP BY ROLLUP (plot) ORDER BY GROUPING(plot), 1;
--| 2 | 2 | 1
--| 4 | 2 | 3
--| NULL | 0 | NULL
--| NULL | 3 | 3
SELECT plot, plot, COUNT(*) FROM cuts WHERE plot = 1 GROUP BY plot, ROLLUP (plot);
--| 1 | 1 | 3
--| 1 | 1 | 3
SELECT a, b, COUNT(*) FROM (SELECT plot AS a, plot AS b FROM cuts WHERE plot = 1) t GROUP BY ROLLUP (a, b) ORDER BY a, b;
--| 1 | 1 | 3
--| 1 | NULL | 3
--| NULL | NULL | 3
SELECT plot, RANK() OVER (PARTITION BY GROUPING(plot) ORDER BY SUM(poles) DESC) FROM cuts GROUP BY ROLLUP (plot) ORDER BY 2, 1;
--| 1 | 1
--| NULL | 1
--| 3 | 2
--| NULL | 3

-- The empty set has its row even when there are no rows, and a filter sees the NULLs of a total.
SELECT tree, COUNT(*) FROM cuts WHERE id > 9 GROUP BY ROLLUP (tree);
--| NULL | 0
SELECT COUNT(*) FROM cuts GROUP BY GROUPING SETS ((), ());
--| 6
--| 6
SELECT plot, COUNT(*) FROM cuts GROUP BY ROLLUP (plot) HAVING plot IS NULL ORDER BY 2;
--| NULL | 1
--| NULL | 6
SELECT n FROM (SELECT plot, COUNT(*) AS n FROM cuts GROUP BY ROLLUP (plot)) t WHERE plot = 1;
--| 3

SELECT 'k', plot + 1, COUNT(*), tree FROM cuts WHERE plot = 1 GROUP BY ALL ORDER BY tree;
--| k | 2 | 2 | ash
--| k | 2 | 1 | hazel
SELECT COUNT(*) FROM cuts GROUP BY ALL;
--| 6
SELECT plot, GROUPING(plot) FROM cuts WHERE id = 1 GROUP BY (plot, tree);
--| 1 | 0

SELECT GROUPING(tree) FROM cuts GROUP BY ROLLUP (plot);
--> error 42803: line 1:8: each argument of GROUPING must be a key of GROUP BY
SELECT tree FROM cuts GROUP BY ROLLUP (plot);
--> error 42803: line 1:8: column TREE must be in GROUP BY or inside an aggregate
SELECT 1 FROM cuts GROUP BY ROLLUP (SUM(plot));
--> error 42000: line 1:37: an aggregate cannot be used in GROUP BY here
SELECT 1 FROM cuts GROUP BY CUBE (id, id, id, id, id, id, id, id, id, id, id, id, id);
--> error 54000: line 1:29: GROUP BY has more than 4,096 grouping sets
