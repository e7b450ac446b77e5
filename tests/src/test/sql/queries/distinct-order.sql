-- What ORDER BY computes must not keep equal rows apart.
CREATE TABLE picks (shelf INTEGER, box INTEGER);
INSERT INTO picks VALUES (1, 1), (1, 2), (2, 3), (2, 4);

SELECT COUNT(*) FROM (SELECT DISTINCT shelf FROM picks ORDER BY RANDOM() LIMIT 9);
--| 2
SELECT COUNT(*) FROM (SELECT DISTINCT shelf FROM picks ORDER BY ROWNUM LIMIT 9);
--| 2
SELECT DISTINCT shelf FROM picks ORDER BY ROW_NUMBER() OVER (ORDER BY shelf DESC);
--| 2
--| 1
SELECT DISTINCT shelf FROM picks p ORDER BY (SELECT -MAX(box) FROM picks WHERE shelf = p.shelf);
--| 2
--| 1
SELECT DISTINCT SUM(box) * 0 + shelf FROM picks GROUP BY shelf, box ORDER BY -(SUM(box) * 0 + shelf);
--| 2
--| 1
SELECT DISTINCT shelf FROM picks p ORDER BY (SELECT MAX(box) FROM picks WHERE box = p.box);
--> error 42000: ORDER BY can use only what is selected

-- DISTINCT ON applies to the rows that QUALIFY leaves.
SELECT DISTINCT ON (shelf) shelf, box FROM picks QUALIFY ROW_NUMBER() OVER (ORDER BY box) > 1 ORDER BY shelf, box;
--| 1 | 2
--| 2 | 3

-- A subquery can be a key of a grouping set under its alias.
SELECT (SELECT MAX(box) FROM picks WHERE shelf = p.shelf) AS top, COUNT(*) FROM picks p GROUP BY ROLLUP (top) ORDER BY 1;
--| 2 | 2
--| 4 | 2
--| NULL | 4
