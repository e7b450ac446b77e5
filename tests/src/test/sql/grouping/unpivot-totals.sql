-- Totals by the labels of an UNPIVOT are made before it.
CREATE TABLE yields (plot VARCHAR(5), ash INTEGER, oak DECIMAL(6,2), elm INTEGER);
INSERT INTO yields VALUES ('north', 4, 1.5, NULL), ('north', 4, NULL, NULL), ('south', NULL, 2.25, NULL), (NULL, 7, 0.25, NULL);

-- A column of NULLs alone makes no group.
SELECT tree, COUNT(*), SUM(poles), MIN(poles), COUNT(DISTINCT poles), MEDIAN(poles) FROM yields UNPIVOT (poles FOR tree IN (ash, oak, elm)) GROUP BY tree ORDER BY 1;
--| ASH | 3 | 15.00 | 4.00 | 2 | 4.000
--| OAK | 3 | 4.00 | 0.25 | 3 | 1.500
--> explains "ENTRY"
SELECT tree, COUNT(*), SUM(poles) FROM yields UNPIVOT INCLUDE NULLS (poles FOR tree IN (ash, elm)) GROUP BY tree ORDER BY 1;
--| ASH | 4 | 15
--| ELM | 4 | NULL
--> explains "ENTRY"
SELECT plot, tree, AVG(poles), COUNT(*) FILTER (WHERE poles > 2), SUM(COALESCE(poles, 100)) FROM yields UNPIVOT (poles FOR tree IN (ash, oak)) GROUP BY plot, tree ORDER BY 1, 2;
--| north | ASH | 4 | 2 | 8.00
--| north | OAK | 1.5 | 0 | 1.50
--| south | OAK | 2.25 | 1 | 2.25
--| NULL | ASH | 7 | 1 | 7.00
--| NULL | OAK | 0.25 | 0 | 0.25
--> explains "ENTRY"
SELECT tree, MAX(plot), COUNT(*) FROM yields UNPIVOT (poles FOR tree IN (ash, oak, elm)) WHERE tree <> 'ASH' AND poles > 1 GROUP BY tree;
--| OAK | south | 2
--> explains "ENTRY"
SELECT DISTINCT tree FROM yields UNPIVOT (poles FOR tree IN (ash, oak, elm)) ORDER BY 1;
--| ASH
--| OAK
SELECT tree, COUNT(*) FROM (SELECT * FROM yields WHERE plot = 'east') UNPIVOT INCLUDE NULLS (poles FOR tree IN (ash, oak)) GROUP BY tree;
--> no rows

-- Not if a group has several entries, or its key is a measure.
SELECT tree, SUM(poles) FROM yields UNPIVOT (poles FOR tree IN (ash AS 'hard', oak AS 'hard')) GROUP BY tree;
--| hard | 19.00
SELECT plot, SUM(poles) FROM yields UNPIVOT (poles FOR tree IN (ash, oak)) GROUP BY plot ORDER BY 1;
--| north | 9.50
--| south | 2.25
--| NULL | 7.25
SELECT tree, poles, COUNT(*) FROM yields UNPIVOT (poles FOR tree IN (ash, elm)) GROUP BY tree, poles ORDER BY 2;
--| ASH | 4 | 2
--| ASH | 7 | 1
-- Nor if a value can fail in rows that the join removes.
SELECT tree, SUM(6 / (poles - 4)) FROM yields UNPIVOT (poles FOR tree IN (ash, elm)) WHERE poles <> 4 GROUP BY tree;
--| ASH | 2
