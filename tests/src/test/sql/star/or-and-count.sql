-- Indexes answer ORs across columns, and counts. Of each 1,000 rows, 10 have no colour.

CREATE TABLE parts (id INTEGER, colour INTEGER, grade INTEGER, weight INTEGER);
INSERT INTO parts SELECT n, NULLIF(MOD(n, 100), 99), MOD(n, 1000), 1 FROM generate_series(0, 99999) AS g(n);
CREATE BITMAP INDEX parts_colour ON parts (colour);
CREATE BITMAP INDEX parts_grade ON parts (grade);

SELECT SUM(weight) FROM parts WHERE colour = 1 OR grade IN (1, 2);
--| 1100
--> plan BITMAP OR
--> never FILTER

SELECT SUM(weight) FROM parts WHERE (colour = 1 AND grade >= 100 AND grade < 110) OR grade = 2;
--| 200
--> plan BITMAP AND

-- Too many rows for bitmaps, so the columns are tested. A NULL colour passes by its grade alone.
SELECT SUM(weight) FROM parts WHERE NOT (colour = 1 AND grade <> 99);
--| 98100

SELECT SUM(weight) FROM parts WHERE colour = 1 OR id = 2;
--| 1001
--> never BITMAP OR

SELECT /*+ FULL(parts) */ SUM(weight) FROM parts WHERE colour = 1 OR grade = 2;
--| 1100
--> never BITMAP OR

SELECT COUNT(*) FROM parts WHERE colour <> 1;
--| 98000
--> plan BITMAP CONVERSION COUNT|PARTS
--> never TABLE ACCESS*

SELECT COUNT(*) FROM parts WHERE colour IS NULL AND grade < 500;
--| 500

SELECT COUNT(*) FROM parts WHERE colour = 1 AND id < 1000;
--| 10
--> never BITMAP CONVERSION COUNT

DELETE FROM parts WHERE id < 20000;
--> count 20000

SELECT COUNT(*) FROM parts WHERE colour <> 1;
--| 78400

SELECT COUNT(*) FROM parts WHERE colour = 1 OR grade = 2;
--| 880
--> plan BITMAP CONVERSION COUNT|PARTS

SELECT SUM(weight), MIN(id) FROM parts WHERE colour = 1 OR grade = 2;
--| 880 | 20001
