-- A NUMBER column keeps 16 significant digits of a quotient, wherever the statement computes it.

CREATE TABLE parts (a DECIMAL(9,2), b INTEGER, began TIMESTAMP, ended TIMESTAMP);
INSERT INTO parts VALUES (1, 30000, TIMESTAMP '2024-06-01 06:00:00', TIMESTAMP '2024-06-01 06:00:01');
CREATE VIEW shares AS SELECT DISTINCT a / b AS share FROM parts;
CREATE MATERIALIZED VIEW listed AS SELECT a / b AS share FROM parts;
CREATE MATERIALIZED VIEW summed AS SELECT b, SUM(a / b) AS share, SUM(a) / SUM(b) AS ratio FROM parts GROUP BY b;

CREATE TABLE made AS SELECT a / b AS share, ended - began AS spell FROM parts;
SELECT share, spell FROM made;
--| 0.00003333333333333333 | 0.00001157407407407407
SELECT COUNT(*), MAX(spell - (ended - began)), MAX(share - a / b) FROM made JOIN parts ON spell = ended - began AND share = a / b;
--| 1 | 0 | 0

INSERT INTO made SELECT a / b, ended - began FROM parts ORDER BY b LIMIT 1;
INSERT INTO made SELECT share, (SELECT SUM(ended - began) FROM parts) FROM shares;
INSERT INTO made SELECT CASE WHEN b > 0 THEN a / b ELSE 0 END, NVL(ended - began, 0) FROM parts
  UNION ALL SELECT ABS(-a / b) + 0, ended - began FROM parts;
INSERT INTO made WITH q AS MATERIALIZED (SELECT MAX(a / b) AS share FROM parts) SELECT share, 1 / 86400 FROM q;
INSERT INTO made SELECT AVG(CASE WHEN n = 1 THEN 1 ELSE 0 END), INTERVAL '1' SECOND / INTERVAL '24' HOUR FROM generate_series(1, 30000) AS g(n);
INSERT INTO made SELECT a / b, ended - began FROM parts UNION SELECT share, 1 / 86400 FROM listed;
INSERT INTO made SELECT share, 1 / 86400 FROM summed UNION ALL SELECT ratio, 1 / 86400 FROM summed;
MERGE INTO made USING (SELECT SUM(a / b) AS share, MIN(ended - began) AS spell FROM parts) p ON (made.share < 0)
  WHEN NOT MATCHED THEN INSERT VALUES (p.share, p.spell);
SELECT share, spell, COUNT(*) FROM made GROUP BY share, spell;
--| 0.00003333333333333333 | 0.00001157407407407407 | 11
UPDATE made SET share = (SELECT a / b / 10 FROM parts);
SELECT DISTINCT share FROM made;
--| 0.000003333333333333333

-- Days that are no whole nanoseconds keep their places.
CREATE TABLE others AS SELECT ended - ended + 0.1234567890123456 AS days, a / b * b AS whole, MONTHS_BETWEEN(DATE '2024-01-02', DATE '2024-01-01') AS months,
  AVG(a) OVER () AS mean FROM parts;
SELECT * FROM others;
--| 0.1234567890123456 | 1 | 0.03225806451612903 | 1

-- A condition picks the rows that it picks in a query.
CREATE TABLE mixed (fixed DECIMAL(38,16), free NUMBER);
INSERT INTO mixed VALUES (1 / 30, 0);
UPDATE mixed SET free = 1 / 30 WHERE fixed = 1 / 30;
SELECT fixed, free FROM mixed;
--| 0.0333333333333333 | 0.03333333333333333
UPDATE mixed SET free = ABS(2 / 30) WHERE fixed = ABS(1 / 30);
--> count 1
UPDATE mixed SET free = CASE WHEN fixed = 0 + 1 / 30 THEN free + 1 / 30 END WHERE fixed IN (SELECT a / 30 FROM parts);
--> count 1
SELECT free FROM mixed;
--| 0.1
MERGE INTO mixed USING (SELECT a / 30 AS ratio FROM parts) s ON (fixed = s.ratio)
  WHEN MATCHED THEN UPDATE SET free = s.ratio WHEN NOT MATCHED THEN INSERT VALUES (s.ratio, s.ratio);
SELECT fixed, free FROM mixed;
--| 0.0333333333333333 | 0.03333333333333333

-- So do groups, and a column of fixed scale gets the value that a query shows.
CREATE TABLE tiny AS SELECT n / 1e17 AS inexact, n / 100000000000000000 AS part FROM generate_series(1, 4) AS g(n);
CREATE TABLE sizes AS SELECT n / 100000000000000000 AS part, COUNT(*) AS members FROM generate_series(1, 4) AS g(n) GROUP BY 1;
SELECT (SELECT COUNT(DISTINCT part) FROM tiny), COUNT(*), MAX(members) FROM sizes;
--| 4 | 1 | 4
DELETE FROM mixed;
INSERT INTO mixed SELECT part, NULLIF(part, 0) FROM (SELECT LAG(a / b, 1, a / b) OVER (ORDER BY b) AS part FROM parts);
INSERT INTO mixed VALUES (1 / 30000, COALESCE(NULL, ABS(1 / 30000)));
SELECT DISTINCT fixed, free FROM mixed;
--| 0.0000333333333333 | 0.00003333333333333333
