-- A subquery that is written the same way twice in one SELECT is one value.
CREATE TABLE shelves (shelf INTEGER);
INSERT INTO shelves VALUES (1), (2), (3), (4);
CREATE TABLE boxes (shelf INTEGER, colour VARCHAR, "colour" VARCHAR);
INSERT INTO boxes VALUES (1, 'red', 'a'), (1, 'red', 'b'), (2, 'red', 'c'), (3, 'RED', 'c');

SELECT DISTINCT (SELECT COUNT(*) FROM boxes WHERE shelf = s.shelf) FROM shelves s
ORDER BY -(select count(*) /* again */ from BOXES where shelf=s.shelf);
--| 2
--| 1
--| 0
SELECT CASE WHEN EXISTS (SELECT 1 FROM boxes WHERE shelf = s.shelf) THEN 'used' ELSE 'free' END, COUNT(*) FROM shelves s
GROUP BY CASE WHEN EXISTS (SELECT 1 FROM boxes WHERE shelf = s.shelf) THEN 'used' ELSE 'free' END ORDER BY 1;
--| free | 1
--| used | 3
SELECT COUNT(*) FROM shelves s GROUP BY (SELECT COUNT(*) FROM boxes WHERE shelf = s.shelf)
HAVING (SELECT COUNT(*) FROM boxes WHERE shelf = s.shelf) = 1;
--| 2
SELECT (SELECT COUNT(*) FROM boxes WHERE shelf = s.shelf), GROUPING((SELECT COUNT(*) FROM boxes WHERE shelf = s.shelf)), COUNT(*)
FROM shelves s GROUP BY ROLLUP ((SELECT COUNT(*) FROM boxes WHERE shelf = s.shelf)) ORDER BY 1;
--| 0 | 0 | 1
--| 1 | 0 | 2
--| 2 | 0 | 1
--| NULL | 1 | 4

-- Within quotes, case counts.
SELECT (SELECT COUNT(*) FROM boxes WHERE shelf = s.shelf AND colour = 'red') FROM shelves s
ORDER BY (SELECT COUNT(*) FROM boxes WHERE shelf = s.shelf AND colour = 'RED') DESC, shelf LIMIT 2;
--| 0
--| 2
SELECT (SELECT MAX("COLOUR") FROM boxes WHERE shelf = s.shelf) FROM shelves s
GROUP BY (SELECT MAX("colour") FROM boxes WHERE shelf = s.shelf);
--> error 42803: must be in GROUP BY

-- A subquery in ORDER BY may have a WITH that reads the outer query.
SELECT shelf FROM shelves s ORDER BY (WITH own AS (SELECT * FROM boxes WHERE shelf = s.shelf) SELECT COUNT(*) FROM own), shelf;
--| 4
--| 2
--| 3
--| 1
