-- The unit of a date function is no column, even if a column has its name.
CREATE TABLE stays (day DATE, until DATE, CHECK (DATEDIFF(day, day, until) < 7));
ALTER TABLE stays RENAME COLUMN day TO since;
ALTER TABLE stays ADD CHECK (DATEADD(month, 1, since) > DATE '2024-01-01');
INSERT INTO stays VALUES (DATE '2024-01-01', DATE '2024-01-07');
--> count 1
INSERT INTO stays VALUES (DATE '2024-01-01', DATE '2024-01-08');
--> error 23514: DATEDIFF(day, "SINCE", until)
INSERT INTO stays VALUES (DATE '2023-12-01', NULL);
--> error 23514: DATEADD
