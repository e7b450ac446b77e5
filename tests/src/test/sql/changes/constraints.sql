CREATE TABLE rooms (
  id INTEGER CONSTRAINT rooms_key PRIMARY KEY,
  wing VARCHAR(5),
  door DECIMAL(4, 1),
  beds INTEGER CONSTRAINT some_beds CHECK (beds BETWEEN 1 AND 4),
  CONSTRAINT one_door UNIQUE (wing, door));
INSERT INTO rooms VALUES (1, 'east', 1, 1), (2, 'east', 2.5, 2), (3, 'west', 1, NULL);

-- Keys, against the old rows and among the new ones.
INSERT INTO rooms VALUES (4, 'west', 9, 1), (2, 'west', 8, 1);
--> error 23505: ROOMS & ROOMS_KEY & ID = 2
INSERT INTO rooms VALUES (4, 'west', 9, 1), (4, 'west', 8, 1);
--> error 23505: ID = 4
INSERT INTO rooms VALUES (4, 'east', 2.50, 1);
--> error 23505: ONE_DOOR & (WING, DOOR) = ('east', 2.5)
INSERT INTO rooms VALUES (NULL, 'east', 7, 1);
--> error 23502: ROOMS.ID

-- Each column has a twin, but no pair does; and a key with a NULL equals no other.
INSERT INTO rooms VALUES (4, 'west', 2.5, 1), (5, 'east', NULL, 1), (6, 'east', NULL, 1);
--> restart

-- Only the state at the statement's end counts.
UPDATE rooms SET id = id + 1;
--> count 6
UPDATE rooms SET id = 7 WHERE id = 2;
--> error 23505: ID = 7
UPDATE rooms SET id = 1;
--> error 23505: ID = 1
DELETE FROM rooms WHERE id = 7;
INSERT INTO rooms (id) VALUES (7), (1);
UPDATE rooms SET beds = beds + 3;
--> error 23514: ROOMS & SOME_BEDS & BEDS = 5
MERGE INTO rooms r USING (VALUES (1), (8), (8)) AS n(id) ON (r.id = n.id)
WHEN MATCHED THEN UPDATE SET beds = 1 WHEN NOT MATCHED THEN INSERT (id) VALUES (n.id);
--> error 23505: ID = 8
SELECT COUNT(*), SUM(beds) FROM rooms;
--| 7 | 5

-- A key without the partition key holds across partitions.
CREATE TABLE bills (id INTEGER UNIQUE, month INTEGER) PARTITION BY RANGE (month) (
  PARTITION first_half VALUES LESS THAN (7), PARTITION second_half VALUES LESS THAN (13));
CREATE INDEX bills_id ON bills (id) LOCAL;
INSERT INTO bills SELECT n, MOD(n, 12) + 1 FROM generate_series(1, 50000) AS g(n);
INSERT INTO bills VALUES (24000, 12);
--> error 23505: BILLS & 24000

-- Foreign keys. One with a NULL in any column needs no parent.
CREATE TABLE guests (
  name VARCHAR(9), door DECIMAL(9, 3), wing VARCHAR(9),
  CONSTRAINT lodged FOREIGN KEY (door, wing) REFERENCES rooms (door, wing));
INSERT INTO guests VALUES ('Ada', 2.5, 'east'), ('Bo', 77, NULL), ('Cy', 1, 'west');
INSERT INTO guests VALUES ('Di', 2.501, 'east');
--> error 23503: GUESTS & LODGED & (DOOR, WING) = (2.501, 'east') & ROOMS
UPDATE guests SET wing = 'east' WHERE name = 'Bo';
--> error 23503: 77
DELETE FROM rooms WHERE door = 2.5;
--> error 23503: GUESTS & LODGED & 2.5 & ROOMS
DELETE FROM rooms;
--> error 23503: GUESTS
UPDATE rooms SET door = door + 1 WHERE wing = 'west';
--> error 23503: LODGED
UPDATE rooms SET wing = CASE wing WHEN 'east' THEN 'west' ELSE 'east' END;
--> count 7
DELETE FROM rooms WHERE door = 1 AND wing = 'east';
--> count 1

-- A table can refer to itself, and to rows of the same statement.
CREATE TABLE staff (id INTEGER PRIMARY KEY, boss INTEGER REFERENCES staff ON DELETE CASCADE);
CREATE TABLE shifts (
  day INTEGER, who INTEGER REFERENCES staff ON DELETE SET NULL, CHECK (day > 0 OR who IS NOT NULL));
CREATE TABLE loans (who INTEGER REFERENCES staff);
INSERT INTO staff VALUES (4, 3), (3, 2), (2, 1), (1, 1), (5, 1);
INSERT INTO shifts VALUES (1, 4), (2, 5), (0, 3);
UPDATE staff SET id = 9 WHERE id = 2;
--> error 23503: BOSS = 2

-- What a cascade does is checked too.
DELETE FROM staff WHERE id = 2;
--> error 23514: SHIFTS & (0, NULL)
DELETE FROM shifts WHERE day = 0;
INSERT INTO loans VALUES (4);
DELETE FROM staff WHERE id = 2;
--> error 23503: LOANS & WHO = 4
DELETE FROM loans;
DELETE FROM staff WHERE id = 2;
--> count 1
--> restart
SELECT id FROM staff ORDER BY id;
--| 1
--| 5
SELECT * FROM shifts ORDER BY day;
--| 1 | NULL
--| 2 | 5

-- A constraint that is only recorded is neither checked nor trusted.
CREATE TABLE notes (
  id INTEGER PRIMARY KEY DISABLE,
  who INTEGER REFERENCES staff ON DELETE CASCADE NOT ENFORCED,
  CHECK (id > 5) DISABLE);
INSERT INTO notes VALUES (1, 5), (1, 99);
DELETE FROM staff WHERE id = 5;
SELECT COUNT(*) FROM notes WHERE id = 1;
--| 2
SELECT COUNT(*) FROM notes JOIN staff ON who = staff.id;
--| 0

-- A key with the partition key is checked in each partition that gains rows.
CREATE TABLE nights (month INTEGER, room INTEGER, PRIMARY KEY (room, month))
PARTITION BY RANGE (month) (PARTITION h1 VALUES LESS THAN (7), PARTITION h2 VALUES LESS THAN (13));
INSERT INTO nights VALUES (1, 1), (2, 1);
INSERT INTO nights VALUES (3, 1), (8, 1), (8, 1);
--> error 23505: (ROOM, MONTH) = (1, 8)
INSERT INTO nights VALUES (8, 1), (9, 1);
UPDATE nights SET month = month + 7;
--> error 23514: no partition
UPDATE nights SET month = month + 7 WHERE month = 2;
--> error 23505: (1, 9)
