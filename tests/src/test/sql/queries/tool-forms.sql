-- Spellings that reporting tools generate.
CREATE TABLE trips (id INTEGER, began TIMESTAMP, ended TIMESTAMP, paid BOOLEAN);
INSERT INTO trips VALUES
  (1, TIMESTAMP '2024-02-28 23:00:00', TIMESTAMP '2024-03-01 01:30:00.000001', TRUE),
  (2, TIMESTAMP '2024-03-01 10:00:00', NULL, FALSE);

SELECT EXTRACT(EPOCH FROM (ended - began)), EXTRACT(DAY FROM ended - began),
  EXTRACT(HOUR FROM began - ended), EXTRACT(DAY FROM began - 1)
FROM trips ORDER BY id;
--| 95400.000001 | 1 | -2 | 27
--| NULL | NULL | NULL | 29
SELECT EXTRACT(DAY FROM DATE '2024-03-01' - DATE '2023-03-01');
--| 366

SELECT id FROM trips WHERE paid = 'true';
--| 1
SELECT id FROM trips WHERE paid = 'perhaps';
--> error 22018: perhaps

SELECT began + INTERVAL '1 hour 30 minutes', DATE(began) + '1 week -2 days'::INTERVAL,
  DATE(began) - CAST('1 year 2 months' AS INTERVAL)
FROM trips WHERE id = 1;
--| 2024-02-29 00:30:00 | 2024-03-04 | 2022-12-28
SELECT INTERVAL '1 month 2 days';
--> error 22023: months differ in length

SELECT UNIQUE id > 0 FROM trips;
--| true

SELECT COUNT(DISTINCT MOD(n, 2), 'x' || MOD(n, 3)), COUNT(DISTINCT MOD(n, 2), NULLIF(MOD(n, 3), 0))
FROM generate_series(1, 60) AS g(n);
--| 6 | 4
SELECT id, COUNT(DISTINCT id, ended) OVER (ORDER BY id) FROM trips ORDER BY id;
--| 1 | 1
--| 2 | 1
SELECT COUNT(DISTINCT (id, paid)) FROM trips;
--> error 42804: COUNT(DISTINCT a, b)

-- Other dialects' forms are refused by name, and their words are still names.
SELECT TOP 1 id FROM trips;
--> error 0A000: TOP & LIMIT
SELECT TRY_CAST(id AS DATE) FROM trips;
--> error 0A000: TRY_CAST
SELECT TIME '10:00:00';
--> error 0A000: TIME
SELECT * EXCEPT (paid) FROM trips;
--> error 0A000: * EXCEPT
SELECT top, time, try_cast FROM (VALUES (1, 2, 3)) v (top, time, try_cast);
--| 1 | 2 | 3
SELECT id + 1 AS later FROM trips WHERE later > 2;
--> error 42S22: LATER & alias
SELECT id + 1 AS later, later + 1 FROM trips;
--> error 42S22: LATER & alias
