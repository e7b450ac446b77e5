CREATE TABLE trips (id INTEGER, day INTEGER, line VARCHAR(4), fare DECIMAL(6, 2))
PARTITION BY RANGE (day) (
  PARTITION early VALUES LESS THAN (10),
  PARTITION middle VALUES LESS THAN (20),
  PARTITION late VALUES LESS THAN (30));
CREATE BITMAP INDEX trips_line ON trips (line) LOCAL;
INSERT INTO trips
SELECT n, MOD(n, 30), CASE MOD(n, 2) WHEN 0 THEN 'red' ELSE 'blue' END, 2
FROM generate_series(0, 29999) AS g(n);
CREATE TABLE strikes (day INTEGER, refund DECIMAL(4, 2));
INSERT INTO strikes VALUES (12, 0.5), (12, 0.5), (14, 1.25);

-- A change is pruned like a query.
UPDATE trips t SET t.fare = fare * 1.105 WHERE t.day = 25;
--> count 1000
--> reads TRIPS: LATE
--> plan UPDATE STATEMENT|TRIPS
--> plan PARTITION RANGE SINGLE||3|3
SELECT fare, COUNT(*) FROM trips GROUP BY fare ORDER BY fare;
--| 2.00 | 29000
--| 2.21 | 1000

-- A new key moves its row, and the index follows.
UPDATE /*+ FULL(trips) */ trips SET day = day + 20, line = 'pink' WHERE id = 3;
--> count 1
--> restart
SELECT id, day FROM trips PARTITION (late) WHERE line = 'pink';
--| 3 | 23
SELECT COUNT(*) FROM trips WHERE line = 'blue';
--| 14999

-- A row that fits no partition undoes the whole statement.
UPDATE trips SET day = day + 5;
--> error 23514: TRIPS & no partition
SELECT COUNT(*), MAX(day) FROM trips;
--| 30000 | 29

-- A row that joins twice is changed once.
UPDATE trips SET fare = fare - s.refund FROM strikes s WHERE s.day = trips.day;
--> count 2000
--> reads TRIPS: MIDDLE
SELECT day, MIN(fare), MAX(fare), COUNT(*) FROM trips WHERE day IN (12, 14) GROUP BY day ORDER BY day;
--| 12 | 1.50 | 1.50 | 1000
--| 14 | 0.75 | 0.75 | 1000

DELETE FROM trips t USING strikes s WHERE s.day = t.day AND s.refund < 1;
--> count 1000
--> reads TRIPS: MIDDLE
DELETE trips WHERE day IN (SELECT day FROM strikes);
--> count 1000
--> reads TRIPS: MIDDLE
DELETE FROM trips PARTITION (early) WHERE line = 'red';
--> count 5000
UPDATE trips PARTITION (early) SET fare = 0;
--> count 4999
DELETE FROM trips WHERE fare IS NULL;
--> count 0
DELETE FROM trips PARTITION (middle);
--> count 8000
--> reads TRIPS: MIDDLE
--> restart
SELECT line, COUNT(*) FROM trips WHERE line IN ('red', 'blue') GROUP BY line ORDER BY line;
--| blue | 9999
--| red | 5000
DELETE FROM trips;
--> count 15000
SELECT COUNT(*) FROM trips;
--| 0

-- Every value is computed from the rows as they were when the statement began.
CREATE TABLE pairs (a INTEGER, b INTEGER);
INSERT INTO pairs VALUES (1, 10), (2, 20), (3, 30);
UPDATE pairs SET a = b, b = a;
UPDATE pairs p SET b = (SELECT SUM(q.b) FROM pairs q WHERE q.a <= p.a);
SELECT * FROM pairs ORDER BY a;
--| 10 | 1
--| 20 | 3
--| 30 | 6
UPDATE pairs p SET (a, b) = (SELECT q.b, q.a FROM pairs q WHERE q.a = p.a + 10);
SELECT * FROM pairs ORDER BY a;
--| 3 | 20
--| 6 | 30
--| NULL | NULL
UPDATE pairs SET (a, b) = (7, DEFAULT) WHERE a IS NULL;
DELETE FROM pairs p WHERE EXISTS (SELECT * FROM pairs q WHERE q.a = p.a * 2);
SELECT * FROM pairs ORDER BY a;
--| 6 | 30
--| 7 | NULL

-- A transaction changes its own rows, and can take it all back.
BEGIN;
INSERT INTO pairs VALUES (8, 8), (9, 9);
UPDATE pairs SET b = 0 WHERE a IN (6, 8);
DELETE FROM pairs WHERE a = 9 OR b = 0;
--> count 3
ROLLBACK;
SELECT COUNT(*) FROM pairs;
--| 2

UPDATE pairs SET c = 1;
--> error 42S22: no column C in PAIRS
UPDATE pairs SET a = 1, a = 2;
--> error 42S21: A twice
UPDATE pairs SET (a, b) = (1, 2, 3);
--> error 21S01: (A, B)
UPDATE pairs SET a = (SELECT a FROM pairs);
--> error 21000: row
UPDATE pairs SET a = DATE '2024-01-01';
--> error 42804: PAIRS.A
UPDATE pairs SET a = SUM(b);
--> error 42000: aggregate
UPDATE pairs SET a = DEFAULT + 1;
--> error 42601: DEFAULT
UPDATE pairs p SET q.a = 1;
--> error 42S22: Q.A
DELETE FROM pairs RETURNING a;
--> error 0A000: RETURNING
DELETE FROM user_tables;
--> error 42501: USER_TABLES

-- Oracle's way to work in portions.
INSERT INTO pairs SELECT n, n FROM generate_series(101, 200) AS g(n);
DELETE FROM pairs WHERE a > 100 AND ROWNUM <= 30;
--> count 30
UPDATE pairs SET b = ROWNUM WHERE a > 100;
SELECT COUNT(DISTINCT b), MIN(b), MAX(b) FROM pairs WHERE a > 100;
--| 70 | 1 | 70
