-- An expression fails only for a row that its guards let through. GuardsPropertyTest has more shapes.
CREATE TABLE readings (week INTEGER, gauge INTEGER, raw VARCHAR(6), bit INTEGER) PARTITION BY LIST (week) (
  PARTITION w1 VALUES (1), PARTITION w2 VALUES (2), PARTITION w3 VALUES (3));
INSERT INTO readings VALUES (1, 1, '7', 1), (2, 1, '30', 2), (2, 2, 'dry', 4), (3, 1, '2', 8);
CREATE TABLE weeks (week INTEGER, sort VARCHAR(1), code VARCHAR(4), rain INTEGER, days INTEGER);
INSERT INTO weeks VALUES (1, 'n', '5', 1, 7), (2, 'n', '20', 21, 7), (3, 't', 'x', 2, 7), (4, 't', 'y', 0, 0);
CREATE TABLE gauges (gauge INTEGER, sort VARCHAR(1));
INSERT INTO gauges VALUES (1, 'n'), (2, 't');

-- A filter that can fail still prunes.
SELECT SUM(bit) FROM readings JOIN weeks USING (week) WHERE sort = 'n' AND CAST(code AS INTEGER) > 10;
--| 6
--> plan PARTITION LIST SUBQUERY||KEY(SQ)|KEY(SQ)
--> reads READINGS: W2
SELECT SUM(bit) FROM readings JOIN weeks USING (week) WHERE rain / days > 1;
--| 6
--> explains RECHECK("WEEKS"."RAIN"/"WEEKS"."DAYS">1)
--> reads READINGS: W2
SELECT SUM(bit) FROM readings r, weeks w WHERE r.week = w.week AND w.sort = 'n' AND CAST(code AS INTEGER) IN (SELECT 20);
--| 6
--> reads READINGS: W2
SELECT SUM(bit) FROM readings r JOIN weeks w ON w.sort = 'n' AND r.week = CAST(code AS INTEGER) - 4;
--| 1
--> reads READINGS: W1

-- A row that passes its guards does fail.
SELECT SUM(bit) FROM readings JOIN weeks USING (week) WHERE CAST(code AS INTEGER) > 10;
--> error 22018: x
SELECT SUM(bit) FROM readings JOIN weeks ON CAST(raw AS INTEGER) = days;
--> error 22018: dry
SELECT SUM(bit) FROM readings WHERE CAST(raw AS INTEGER) IN (SELECT days FROM weeks);
--> error 22018: dry

-- An unknown guard lets nothing through.
SELECT SUM(bit) FROM readings WHERE NULLIF(raw, 'dry') <> '2' AND CAST(raw AS INTEGER) > 10;
--| 2

-- Constants fail only for a row that needs them.
SELECT COUNT(*) FROM readings WHERE bit > 99 AND week > 1 / 0;
--| 0
SELECT COUNT(*) FROM readings WHERE bit > 99 AND week > CAST(USER AS INTEGER);
--| 0
SELECT COUNT(*) FROM readings WHERE bit > 1 AND week > CAST(USER AS INTEGER);
--> error 22018: MAIN
SELECT COUNT(*) FROM readings r JOIN gauges g USING (gauge) WHERE g.sort = '?' AND week = (SELECT week FROM weeks);
--| 0
SELECT COUNT(*) FROM readings r JOIN gauges g USING (gauge) WHERE g.sort = 'n' AND week = (SELECT week FROM weeks);
--> error 21000: more than one row
SELECT SUM(bit) FROM readings r JOIN gauges g USING (gauge) WHERE week = (SELECT week FROM weeks WHERE rain = 21);
--| 6
--> reads READINGS: W2
SELECT COUNT(CASE WHEN bit > 99 THEN TO_DATE('never', 'YYYY') END), COUNT(CASE WHEN bit > 99 THEN CAST('x' AS INTEGER) END) FROM readings;
--| 0 | 0

-- So does a subquery that reads no outer column.
SELECT SUM(CASE WHEN bit > 99 THEN (SELECT MAX(rain / days) FROM weeks) ELSE bit END) FROM readings;
--| 15
SELECT SUM(CASE WHEN bit > 4 THEN (SELECT MAX(rain / days) FROM weeks) ELSE bit END) FROM readings;
--> error 22012: zero
SELECT SUM(bit) FROM readings WHERE bit < 99 OR week IN (SELECT CAST(code AS INTEGER) FROM weeks);
--| 15
SELECT SUM(bit) FROM readings WHERE bit < 8 OR week IN (SELECT CAST(code AS INTEGER) FROM weeks);
--> error 22018: x
SELECT COUNT(*) FROM readings WHERE bit > 99 AND week IN (SELECT SUM(rain / days) FROM weeks GROUP BY sort);
--| 0
SELECT COUNT(*) FROM readings WHERE bit > 99 AND NOT EXISTS (SELECT 1 FROM weeks WHERE rain / days > 50);
--| 0
WITH rates AS (SELECT rain / days AS rate FROM weeks)
SELECT SUM(CASE WHEN bit > 99 THEN (SELECT MAX(rate) FROM rates) + (SELECT MIN(rate) FROM rates) ELSE bit END) FROM readings;
--| 15
SELECT COUNT(g.gauge) FROM readings r LEFT JOIN gauges g ON g.sort = '?' AND r.week = (SELECT week FROM weeks);
--| 0

-- The innermost subquery reads only the outermost query.
SELECT SUM(week) FROM weeks w WHERE EXISTS (
  SELECT 1 FROM gauges g WHERE CASE WHEN g.gauge = w.week THEN (SELECT MAX(bit / w.days) FROM readings) > 1 END);
--| 3

-- Keys from above must not make an outer join add rows of NULLs that then fail.
SELECT COUNT(*) FROM (
  SELECT w.week, RANK() OVER (PARTITION BY w.week ORDER BY 10 / COALESCE(w.days, 0)) AS place
  FROM readings r LEFT JOIN weeks w ON r.week = w.week) t
JOIN gauges g ON t.week = g.gauge WHERE g.sort = 'n' AND place = 1;
--| 1

-- A partial sum overflows in a group that the join drops.
CREATE TABLE debts AS SELECT 2 AS gauge, CAST(99999999999999999999999999999999 AS DECIMAL(32,0)) AS owed
FROM generate_series(1, 1000100) AS g(n) UNION ALL VALUES (1, 5), (1, 6), (1, NULL);
SELECT /*+ PLACE_GROUP_BY */ sort, SUM(owed), COUNT(owed), COUNT(*), MIN(owed)
FROM debts d JOIN gauges g ON d.gauge * d.gauge = g.gauge GROUP BY sort;
--| n | 11 | 2 | 3 | 5
--> plan HASH GROUP BY
--> plan HASH GROUP BY
--> once

-- Rows that a guard on their own side stops are not paired with every row of the other.
CREATE TABLE forms AS SELECT n AS id, CASE WHEN MOD(n, 2) = 0 THEN 'no' ELSE CAST(n AS VARCHAR) END AS answer
FROM generate_series(1, 200000) AS g(n);
SELECT COUNT(b.id) FROM forms a LEFT JOIN forms b ON a.answer <> 'no' AND CAST(a.answer AS INTEGER) = b.id;
--| 100000
--> once
SELECT COUNT(*) FROM forms WHERE answer = 'no' OR CAST(answer AS INTEGER) NOT IN (SELECT id * id FROM forms);
--| 199776
--> once

SELECT SUM(week) FROM weeks w WHERE days IN (0, (SELECT MAX(49 / w.days + 0 * gauge) FROM gauges));
--| 10

-- Each subquery is guarded by those before it, and the plan must not double for each.
SELECT SUM(COALESCE((SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 20),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 19),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 18),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 17),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 16),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 15),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 14),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 13),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 12),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 11),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 10),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 9),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 8),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 7),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 6),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 5),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 4),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 3),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 2),
  (SELECT MAX(bit / r.gauge) FROM readings r WHERE r.week = w.week AND r.week = 1))) = 11
FROM weeks w;
--| true
--> once

-- In a FULL JOIN, the other side guards a subquery even if its rows cannot be computed twice.
SELECT COUNT(*), COUNT(w.week), COUNT(g.gauge) FROM weeks w FULL JOIN (SELECT * FROM gauges ORDER BY gauge LIMIT 1) g
  ON w.week = g.gauge AND (SELECT bit FROM readings r WHERE r.week = w.week) = 1;
--| 4 | 4 | 1
SELECT COUNT(*) FROM weeks w FULL JOIN (SELECT * FROM gauges ORDER BY gauge LIMIT 2) g
  ON w.week = g.gauge AND (SELECT bit FROM readings r WHERE r.week = w.week) = 1;
--> error 21000: more than one row

-- The guard and the join see the same draw: each row meets the one week that it drew.
SELECT COUNT(w.week + d.week) FROM (SELECT 1 + 2 * FLOOR(RANDOM() * 2) AS week FROM gauges WHERE gauge = 1) d FULL JOIN weeks w
  ON w.week = d.week AND (SELECT bit FROM readings r WHERE r.week = w.week) > 0;
--| 1

-- So does a subquery that reads the other side.
SELECT COUNT(*) FROM weeks w FULL JOIN gauges g
  ON w.week = g.gauge AND NOT EXISTS (SELECT 1 FROM readings r WHERE r.gauge = g.gauge AND r.raw = 'dry')
  AND (SELECT bit FROM readings r WHERE r.week = w.week) = 1;
--| 5
