CREATE TABLE events (id INT PRIMARY KEY, n INT) PARTITION BY HASH (id) PARTITIONS 4;
CREATE BITMAP INDEX events_n ON events (n) LOCAL;
INSERT INTO events SELECT n, MOD(n, 10) FROM generate_series(1, 1000) AS g(n);
--> restart

SELECT n FROM events WHERE id = 7.0;
--| 7
--> plan PARTITION HASH SINGLE||4|4
--> reads EVENTS: SYS_P4
SELECT SUM(n) FROM events WHERE id BETWEEN 1 AND 2;
--| 3
--> reads EVENTS: SYS_P2 SYS_P3
SELECT COUNT(*) FROM events WHERE id > 990;
--| 10
--> plan PARTITION HASH ALL||1|4
--> explains the HASH key (ID) cannot prune EVENTS
SELECT n FROM events WHERE id = ?;
--> unbound
--> plan PARTITION HASH SINGLE||KEY|KEY
SELECT n FROM events WHERE id > ?;
--> unbound
--> plan PARTITION HASH ALL||1|4
SELECT SUM(n) FROM events JOIN (VALUES (1.0), (7.0), (7.5)) AS v(id) USING (id);
--| 8
--> plan PARTITION HASH SUBQUERY||KEY(SQ)|KEY(SQ)
--> reads EVENTS: SYS_P2 SYS_P4

-- New partitions take rows from old ones, and a wider type leaves every row where it is.
DELETE FROM events WHERE id = 500;
ALTER TABLE events ADD PARTITION, PARTITION sixth;
ALTER TABLE events MODIFY id DECIMAL(30,4);
--> restart
SELECT COUNT(*) BETWEEN 100 AND 150 FROM events PARTITION (sixth);
--| true
SELECT COUNT(*) FROM events WHERE n = 0;
--| 99
INSERT INTO events SELECT id, 0 FROM events PARTITION (sixth) FETCH FIRST 1 ROW ONLY;
--> error 23505: EVENTS
UPDATE events SET id = id + 1;
--> count 999
SELECT n FROM events WHERE id = 8;
--| 7

ALTER TABLE events DROP PARTITION sixth;
--> error 42809: SIXTH & HASH
CREATE TABLE bad (k INT) PARTITION BY HASH (k) PARTITIONS 0;
--> error 54000: 0 is no number of partitions
CREATE TABLE bad (k INT) PARTITION BY HASH (k) (PARTITION a, PARTITION a);
--> error 42710: partition A twice
