-- A row that one statement writes twice is judged as it ends up, for all that was done to it.
CREATE TABLE staff (id INTEGER PRIMARY KEY, boss INTEGER REFERENCES staff ON DELETE SET NULL);
INSERT INTO staff VALUES (1, NULL), (2, 1), (3, NULL);
MERGE INTO staff USING (VALUES (1), (2)) s (id) ON (staff.id = s.id)
WHEN MATCHED AND s.id = 1 THEN DELETE WHEN MATCHED THEN UPDATE SET id = 3;
--> error 23505: ID = 3
MERGE INTO staff USING (VALUES (1), (2)) s (id) ON (staff.id = s.id)
WHEN MATCHED AND s.id = 1 THEN DELETE WHEN MATCHED THEN UPDATE SET id = 4;
SELECT * FROM staff ORDER BY id;
--| 3 | NULL
--| 4 | NULL

CREATE TABLE ports (id INTEGER PRIMARY KEY);
CREATE TABLE routes (
  origin INTEGER REFERENCES ports ON DELETE SET NULL,
  target INTEGER REFERENCES ports ON DELETE SET NULL,
  CHECK ((origin IS NULL) = (target IS NULL)));
INSERT INTO ports VALUES (1), (2);
INSERT INTO routes VALUES (1, 2);
DELETE FROM ports WHERE id = 1;
--> error 23514: (NULL, 2)
DELETE FROM ports;
SELECT * FROM routes;
--| NULL | NULL

-- One segment loses a key by a delete, and another by an update.
CREATE TABLE ships (port INTEGER REFERENCES ports);
INSERT INTO ports VALUES (1), (2);
INSERT INTO ships VALUES (2);
MERGE INTO ports USING dual ON (1 = 1)
WHEN MATCHED AND id = 1 THEN DELETE WHEN MATCHED THEN UPDATE SET id = 3;
--> error 23503: SHIPS & PORT = 2
