-- SEMI and ANTI joins, the words of joins that are not built, and joins nested without parentheses.
CREATE TABLE trees (tree INTEGER, plot INTEGER, height INTEGER) PARTITION BY LIST (plot) (
  PARTITION north VALUES (1), PARTITION south VALUES (2), PARTITION rest VALUES (DEFAULT));
INSERT INTO trees VALUES (1, 1, 5), (2, 1, 9), (4, 2, 7), (8, 3, 2), (16, NULL, 3);
CREATE TABLE plots (plot INTEGER, soil VARCHAR(5), height INTEGER);
INSERT INTO plots VALUES (1, 'clay', 9), (1, 'clay', 6), (2, 'sand', 1), (NULL, 'peat', 3);
CREATE TABLE soils (soil VARCHAR(5), drains BOOLEAN);
INSERT INTO soils VALUES ('sand', TRUE), ('peat', FALSE);

-- A row comes once however often it matches, and a NULL key matches nothing.
SELECT SUM(tree) FROM trees SEMI JOIN plots USING (plot);
--| 7
SELECT SUM(tree) FROM trees t LEFT ANTI JOIN plots p ON t.plot = p.plot;
--| 24
SELECT * FROM trees NATURAL SEMI JOIN plots;
--| 2 | 1 | 9
SELECT SUM(tree) FROM trees NATURAL LEFT ANTI JOIN plots;
--| 29
SELECT SUM(tree) FROM trees t ANTI JOIN plots p ON t.plot = p.plot AND t.height > 6;
--| 25

SELECT SUM(height) FROM trees t LEFT SEMI JOIN plots p ON t.plot = p.plot AND soil = 'sand';
--| 7
--> plan PARTITION LIST SUBQUERY||KEY(SQ)|KEY(SQ)
--> reads TREES: SOUTH

-- The right side has names only in its ON.
SELECT p.soil FROM trees t SEMI JOIN plots p ON t.plot = p.plot;
--> error 42S02: P
SELECT tree FROM trees SEMI JOIN plots AS p(a, b, c) ON plot = a WHERE c > 0;
--> error 42S22: C
SELECT tree FROM trees t SEMI JOIN plots p ON height = 1;
--> error 42702: HEIGHT
SELECT * FROM trees SEMI JOIN plots USING (plot) ANTI JOIN plots USING (height) JOIN plots USING (plot) WHERE tree > 1;
--| 2 | 4 | 7 | sand | 1
SELECT tree, soil FROM trees t SEMI JOIN plots p ON t.plot = p.plot, soils WHERE height = 7 AND drains;
--| 4 | sand
SELECT * FROM soils, trees t SEMI JOIN (plots p JOIN soils s USING (soil)) ON t.plot = p.plot WHERE NOT drains;
--| peat | false | 4 | 2 | 7
SELECT soil, tree FROM soils LEFT JOIN (trees ANTI JOIN plots USING (plot)) ON drains AND height = 2 ORDER BY soil;
--| peat | NULL
--| sand | 8
SELECT SUM(tree) FROM trees t SEMI JOIN LATERAL (SELECT MAX(height) AS top FROM plots WHERE plot = t.plot) p ON top >= height;
--| 3
SELECT SUM(tree) FROM trees t ANTI JOIN plots p ON t.plot = p.plot AND EXISTS (SELECT 1 FROM soils s WHERE s.soil = p.soil AND t.tree > 0);
--| 27
SELECT soil FROM soils s WHERE EXISTS (SELECT 1 FROM trees t SEMI JOIN plots p ON t.plot = p.plot AND p.soil = s.soil);
--| sand

SELECT 1 FROM trees ASOF JOIN plots USING (height);
--> error 0A000: ASOF JOIN & write AS
SELECT 1 FROM trees ASOF LEFT JOIN plots USING (height);
--> error 0A000: ASOF LEFT JOIN
SELECT 1 FROM trees LEFT ASOF JOIN plots USING (height);
--> error 0A000: LEFT ASOF JOIN
SELECT 1 FROM trees POSITIONAL JOIN plots;
--> error 0A000: POSITIONAL JOIN
SELECT 1 FROM trees RIGHT SEMI JOIN plots USING (plot);
--> error 0A000: RIGHT SEMI JOIN
SELECT 1 FROM (SELECT * FROM trees) ANTI LEFT JOIN plots USING (plot);
--> error 0A000: ANTI LEFT JOIN
SELECT 1 FROM trees ANY INNER JOIN plots USING (plot);
--> error 0A000: ANY INNER JOIN
SELECT 1 FROM trees EXCEPTION JOIN plots USING (plot);
--> error 0A000: EXCEPTION JOIN

-- The words remain names.
SELECT COUNT(anti.tree) semi FROM trees AS anti JOIN plots asof USING (plot);
--| 5
SELECT COUNT(*) FROM trees semi, soils anti WHERE semi.tree = 1;
--| 2

-- Each ON closes the nearest JOIN that has none.
SELECT tree, drains FROM trees t LEFT JOIN plots p JOIN soils s ON p.soil = s.soil ON t.plot = p.plot WHERE tree < 8 ORDER BY tree;
--| 1 | NULL
--| 2 | NULL
--| 4 | true
SELECT COUNT(*) FROM trees JOIN plots CROSS JOIN soils USING (plot);
--| 10
SELECT SUM(tree) FROM trees ANTI JOIN plots SEMI JOIN soils USING (soil) USING (plot);
--| 27
SELECT 1 FROM trees JOIN plots JOIN soils USING (soil);
--> error 42601: expected "ON" or "USING"

-- A LATERAL query after a comma sees the tables before it, also if a JOIN follows.
SELECT a.n, c.n FROM generate_series(1, 3) a(n), LATERAL (SELECT a.n + 2 AS further) b JOIN generate_series(1, 3) c(n) ON c.n = b.further;
--| 1 | 3
