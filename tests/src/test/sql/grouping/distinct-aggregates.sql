-- DISTINCT aggregates group twice, and their results are united with those of the other calls.
CREATE TABLE visits (site VARCHAR(5), day INTEGER, guest INTEGER, paid DECIMAL(30,2), member BOOLEAN);
INSERT INTO visits VALUES ('mill', 1, 1, 2.5, TRUE), ('mill', 1, 1, 2.5, FALSE), ('mill', 2, 1, 1E27, NULL), ('mill', 2, 2, 1E27, TRUE),
  ('pond', 1, 2, NULL, FALSE), ('pond', 1, NULL, NULL, FALSE), (NULL, 1, 3, -1, TRUE), (NULL, 2, 3, -1, TRUE);

SELECT site, COUNT(DISTINCT guest), SUM(DISTINCT guest), SUM(DISTINCT paid), COUNT(DISTINCT site), COUNT(*), MIN(paid) FROM visits GROUP BY site ORDER BY 1;
--| mill | 2 | 3 | 1000000000000000000000000002.50 | 1 | 4 | 2.50
--| pond | 1 | 2 | NULL | 1 | 2 | NULL
--| NULL | 1 | 3 | -1.00 | 0 | 2 | -1.00
-- A group stays though no row of it passes the filter.
SELECT site, COUNT(DISTINCT guest) FILTER (WHERE member) FROM visits GROUP BY site ORDER BY 1;
--| mill | 2
--| pond | 0
--| NULL | 1
SELECT member, COUNT(DISTINCT member) FILTER (WHERE member), COUNT(DISTINCT guest) FILTER (WHERE member), COUNT(DISTINCT guest) FROM visits GROUP BY member ORDER BY 1;
--| false | 0 | 0 | 2
--| true | 1 | 3 | 3
--| NULL | 0 | 0 | 1
SELECT COUNT(DISTINCT guest), SUM(DISTINCT paid), COUNT(*), BOOL_OR(member) FROM visits WHERE day = 3;
--| 0 | NULL | 0 | NULL
SELECT site, COUNT(DISTINCT guest), STRING_AGG(DISTINCT day, '+' ORDER BY day), AVG(CAST(day AS DOUBLE)), BOOL_AND(member) FROM visits GROUP BY site ORDER BY 1;
--| mill | 2 | 1+2 | 1.5 | false
--| pond | 1 | 1 | 1.0 | false
--| NULL | 1 | 1+2 | 1.5 | true

SELECT GROUPING(site, day), site, day, COUNT(DISTINCT guest), COUNT(DISTINCT day) FILTER (WHERE member), COUNT(*) FROM visits GROUP BY CUBE (site, day) ORDER BY 1, 2, 3;
--| 0 | mill | 1 | 1 | 1 | 2
--| 0 | mill | 2 | 2 | 1 | 2
--| 0 | pond | 1 | 1 | 0 | 2
--| 0 | NULL | 1 | 1 | 1 | 1
--| 0 | NULL | 2 | 1 | 1 | 1
--| 1 | mill | NULL | 2 | 2 | 4
--| 1 | pond | NULL | 1 | 0 | 2
--| 1 | NULL | NULL | 1 | 2 | 2
--| 2 | NULL | 1 | 3 | 1 | 5
--| 2 | NULL | 2 | 3 | 1 | 3
--| 3 | NULL | NULL | 3 | 2 | 8
SELECT day, COUNT(DISTINCT guest) FROM visits GROUP BY GROUPING SETS ((day), (day), ()) ORDER BY 1;
--| 1 | 3
--| 1 | 3
--| 2 | 3
--| 2 | 3
--| NULL | 3
SELECT site, COUNT(DISTINCT guest), COUNT(*) FROM visits WHERE day = 3 GROUP BY ROLLUP (site);
--| NULL | 0 | 0
