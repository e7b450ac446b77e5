-- What is written once is computed once, however many places need its value.
CREATE TABLE draws (id INTEGER, a DOUBLE, b DOUBLE);
INSERT INTO draws (id) SELECT n FROM generate_series(1, 200) AS g(n);

UPDATE draws SET (a, b) = (SELECT x, x FROM (SELECT RANDOM() AS x));
SELECT COUNT(*) FROM draws WHERE a = b;
--| 200
UPDATE draws d SET (a, b) =
  (SELECT n, -n FROM generate_series(1, 300) AS g(n) WHERE n > d.id ORDER BY RANDOM() LIMIT 1);
SELECT COUNT(*) FROM draws WHERE a = -b AND a > id;
--| 200
UPDATE draws d SET (a, b) = (SELECT COUNT(*), MAX(id) FROM draws e WHERE e.id < d.id);
SELECT a, b FROM draws WHERE id < 3 ORDER BY id;
--| 0.0 | NULL
--| 1.0 | 1.0
UPDATE draws SET (a, b) = (SELECT 1, 2 FROM dual WHERE 1 = 0);
SELECT COUNT(a), COUNT(b) FROM draws;
--| 0 | 0
UPDATE draws SET (a, b) = (SELECT id, id FROM draws);
--> error 21000: more than one row
UPDATE draws SET (a, b) = (SELECT id, -id FROM draws) WHERE id < 0;
--> count 0
UPDATE draws SET (a, b) = (SELECT id, id FROM draws WHERE id = 7);
SELECT MIN(a), MAX(b) FROM draws;
--| 7.0 | 7.0
UPDATE draws SET (a, b) = (SELECT 1, 2, 3);
--> error 21S01: 2 columns, not 3

-- DELETE WHERE judges the very value that is stored.
MERGE INTO draws USING dual ON (1 = 1) WHEN MATCHED THEN UPDATE SET a = RANDOM() DELETE WHERE a < 0.5;
SELECT COUNT(*) FROM draws WHERE a < 0.5;
--| 0
MERGE INTO draws d USING dual ON (1 = 1)
WHEN MATCHED THEN UPDATE SET a = (SELECT MAX(RANDOM()) FROM draws e WHERE e.id = d.id)
  DELETE WHERE a < 0.5;
SELECT COUNT(*) FROM draws WHERE a < 0.5;
--| 0
