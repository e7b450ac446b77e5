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

-- Every visit is kept, so none may be pruned.
SELECT SUM(bit), COUNT(event) FROM visits v LEFT JOIN weeks w ON v.week = w.week AND event = 'holiday';
--| 1023 | 2
--> plan PARTITION RANGE ALL||1|5
--> reads VISITS: Q1 Q2 Q3 Q4 LATER

SELECT SUM(bit), COUNT(event) FROM visits v LEFT JOIN weeks w ON v.week = w.week AND v.week = 27;
--| 1023 | 1
--> reads VISITS: Q1 Q2 Q3 Q4 LATER

-- In WHERE the same condition rejects the unmatched visits, which makes the join inner.
SELECT SUM(bit) FROM visits v LEFT JOIN weeks w ON v.week = w.week WHERE event = 'holiday';
--| 129
--> reads VISITS: Q1 Q4

SELECT SUM(bit) FROM visits v LEFT JOIN weeks w ON v.week = w.week WHERE event IS NULL;
--| 874

-- Here the visits are the optional side.
SELECT w.week, bit FROM weeks w LEFT JOIN visits v ON v.week = w.week WHERE event = 'trip' ORDER BY 1;
--| 27 | 16
--| 30 | NULL
--> plan PARTITION RANGE SUBQUERY||KEY(SQ)|KEY(SQ)
--> reads VISITS: Q3

SELECT w.week, bit FROM visits v RIGHT JOIN weeks w ON v.week = w.week WHERE event = 'exam' ORDER BY 1;
--| 14 | 4
--| 14 | 4
--| NULL | NULL
--> reads VISITS: Q2

-- IS NULL on the optional side asks for missing visits, not for the NULL keys in LATER.
SELECT w.week FROM weeks w LEFT JOIN visits v ON v.week = w.week WHERE v.week IS NULL ORDER BY 1;
--| 30
--| NULL

SELECT COUNT(*), SUM(bit), COUNT(event) FROM visits v FULL JOIN weeks w ON v.week = w.week;
--| 13 | 1027 | 7
--> reads VISITS: Q1 Q2 Q3 Q4 LATER
