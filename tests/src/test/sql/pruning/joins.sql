-- Each row has a bit of its own, so a sum tells which rows were counted.
CREATE TABLE visits (week INTEGER, room INTEGER, bit INTEGER) PARTITION BY RANGE (week) (
  PARTITION q1 VALUES LESS THAN (14), PARTITION q2 VALUES LESS THAN (27),
  PARTITION q3 VALUES LESS THAN (40), PARTITION q4 VALUES LESS THAN (53),
  PARTITION later VALUES LESS THAN (MAXVALUE));
INSERT INTO visits VALUES (1, 1, 1), (13, 2, 2), (14, 1, 4), (26, 3, 8), (27, 2, 16),
  (39, NULL, 32), (40, 1, 64), (52, 3, 128), (60, 2, 256), (NULL, 1, 512);
CREATE TABLE weeks (week INTEGER, event VARCHAR(8), term INTEGER);
INSERT INTO weeks VALUES (1, 'holiday', 1), (52, 'holiday', 3), (14, 'exam', 1), (14, 'exam', 1),
  (NULL, 'exam', 2), (27, 'trip', 2), (30, 'trip', 2), (39, NULL, NULL);
CREATE TABLE terms (term INTEGER, name VARCHAR(8));
INSERT INTO terms VALUES (1, 'first'), (2, 'second'), (3, 'third');

-- The keys are exact: nothing between the first week and the last is read.
SELECT SUM(bit) FROM visits v JOIN weeks w ON v.week = w.week WHERE event = 'holiday';
--| 129
--> plan PARTITION RANGE SUBQUERY||KEY(SQ)|KEY(SQ)
--> plan TABLE ACCESS FULL|VISITS|KEY(SQ)|KEY(SQ)
--> reads VISITS: Q1 Q4

-- A repeated key repeats the visit, and a NULL key neither joins nor reads LATER.
SELECT COUNT(*), SUM(bit) FROM weeks w, visits v WHERE w.week = v.week AND event = 'exam';
--| 2 | 8
--> reads VISITS: Q2

SELECT SUM(bit) FROM visits v JOIN weeks w ON v.week = w.week WHERE event = 'holiday' AND v.week < 30;
--| 1
--> reads VISITS: Q1

SELECT COUNT(*) FROM visits v JOIN weeks w ON v.week = w.week WHERE event = 'strike';
--| 0
--> reads VISITS:

-- IN counts a visit once, however often its key is listed.
SELECT SUM(bit) FROM visits WHERE week IN (SELECT week FROM weeks WHERE event = 'exam');
--| 4
--> plan PARTITION RANGE SUBQUERY||KEY(SQ)|KEY(SQ)
--> reads VISITS: Q2

SELECT SUM(bit) FROM visits WHERE week NOT IN (SELECT week FROM weeks WHERE event = 'holiday');
--| 382
--> reads VISITS: Q1 Q2 Q3 Q4 LATER

SELECT COUNT(*) FROM visits WHERE week NOT IN (SELECT week FROM weeks WHERE event = 'exam');
--| 0

SELECT SUM(bit) FROM visits WHERE room = 2 OR week IN (SELECT week FROM weeks WHERE event = 'holiday');
--| 403

-- A snowflake, by joins and by subqueries.
SELECT SUM(bit) FROM visits v JOIN weeks w ON v.week = w.week JOIN terms t ON w.term = t.term
WHERE t.name = 'third';
--| 128
--> reads VISITS: Q4

SELECT SUM(bit) FROM visits WHERE week IN (
  SELECT week FROM weeks WHERE term IN (SELECT term FROM terms WHERE name = 'second'));
--| 16
--> reads VISITS: Q3

-- Keys of another type are compared exactly.
CREATE TABLE marks (week DECIMAL(12,1));
INSERT INTO marks VALUES (13.5), (26.0), (4294967297);

SELECT SUM(bit) FROM visits v JOIN marks m ON v.week = m.week;
--| 8

-- Keys must not flow below a LIMIT, where they would change which rows it keeps.
SELECT SUM(bit) FROM (SELECT * FROM visits ORDER BY bit LIMIT 2) v JOIN weeks w ON v.week = w.week
WHERE event = 'holiday';
--| 1

-- The same text again: its cached plan must look the keys up anew.
INSERT INTO weeks VALUES (60, 'holiday', 3);

SELECT SUM(bit) FROM visits v JOIN weeks w ON v.week = w.week WHERE event = 'holiday';
--| 385
--> reads VISITS: Q1 Q4 LATER
