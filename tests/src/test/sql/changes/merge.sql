CREATE TABLE stock (item INTEGER, amount INTEGER, note VARCHAR(9))
PARTITION BY RANGE (item) (
  PARTITION low VALUES LESS THAN (100), PARTITION high VALUES LESS THAN (MAXVALUE));
INSERT INTO stock SELECT n, 5, NULL FROM generate_series(1, 4) AS g(n);
INSERT INTO stock SELECT n, 1, NULL FROM generate_series(100, 999) AS g(n);
CREATE TABLE moves (item INTEGER, amount INTEGER);
INSERT INTO moves VALUES (1, 3), (2, -5), (3, 0), (7, 2), (8, -1);

-- Oracle's form. DELETE WHERE sees the updated row, and only rows that were updated.
MERGE INTO stock s USING moves m ON (s.item = m.item)
WHEN MATCHED THEN UPDATE SET s.amount = s.amount + m.amount WHERE m.amount <> 0
  DELETE WHERE s.amount IN (0, 5)
WHEN NOT MATCHED THEN INSERT (s.item, s.amount) VALUES (item, amount) WHERE amount > 0;
--> count 3
--> reads STOCK: LOW
--> restart
SELECT * FROM stock PARTITION (low) ORDER BY item;
--| 1 | 8 | NULL
--| 3 | 5 | NULL
--| 4 | 5 | NULL
--| 7 | 2 | NULL

-- The standard's form. The first clause that holds decides, and no other is evaluated.
MERGE INTO stock AS s USING (SELECT item, amount FROM moves) AS m ON s.item = m.item
WHEN MATCHED AND m.amount = 0 THEN DELETE
WHEN MATCHED AND m.amount = 2 THEN UPDATE SET item = 2000, note = 'moved'
WHEN MATCHED THEN UPDATE SET amount = 30 / m.amount
WHEN NOT MATCHED AND m.item = 2 THEN INSERT VALUES (m.item, DEFAULT, 'owed')
WHEN NOT MATCHED AND m.item = 9 THEN INSERT DEFAULT VALUES;
--> count 4
SELECT * FROM stock WHERE item NOT BETWEEN 100 AND 999 ORDER BY item;
--| 1 | 10 | NULL
--| 2 | NULL | owed
--| 4 | 5 | NULL
--| 2000 | 2 | moved

MERGE INTO stock s
USING (WITH w AS (SELECT item, amount FROM moves) SELECT a.* FROM w a JOIN w b ON a.item = b.item) m
ON (m.item = 3 AND s.item = 100) WHEN MATCHED AND m.amount <> 0 THEN UPDATE SET amount = 1 / m.amount;
--> count 0

-- Two source rows may match one row, as long as only one of them changes it.
MERGE INTO stock s USING (VALUES (4, 1), (4, 2)) AS m(item, amount) ON (s.item = m.item)
WHEN MATCHED THEN UPDATE SET amount = m.amount;
--> error 21000: STOCK & unique
MERGE INTO stock s USING (VALUES (4, 1), (4, 2)) AS m(item, amount) ON (s.item = m.item)
WHEN MATCHED AND m.amount = 1 THEN DELETE WHEN MATCHED THEN UPDATE SET amount = 0;
--> error 21000: STOCK
MERGE INTO stock s USING (VALUES (4, 1), (4, 2)) AS m(item, amount) ON (s.item = m.item)
WHEN MATCHED AND m.amount = 2 THEN UPDATE SET amount = m.amount;
--> count 1

-- Rows that the statement inserts match nothing.
MERGE INTO stock s USING (VALUES (50), (50), (4), (NULL)) AS m(item) ON (s.item = m.item)
WHEN NOT MATCHED THEN INSERT (item) VALUES (m.item);
--> count 3
MERGE INTO stock USING dual ON (item = 50) WHEN MATCHED THEN DELETE;
--> count 2

MERGE INTO stock PARTITION (low) USING dual ON (item = 100)
WHEN NOT MATCHED THEN INSERT (item) VALUES (100);
--> error 23514: ITEM = 100 & LOW
MERGE INTO stock s USING moves m ON (s.item = m.item)
WHEN NOT MATCHED THEN INSERT (item) VALUES (s.item);
--> error 42S22: no row of S
MERGE INTO stock s USING moves m ON (s.item = m.item) WHEN NOT MATCHED THEN INSERT VALUES (1);
--> error 21S01: too few values
MERGE INTO stock s USING moves m ON (s.item = m.item) WHEN NOT MATCHED BY SOURCE THEN DELETE;
--> error 0A000: BY SOURCE
