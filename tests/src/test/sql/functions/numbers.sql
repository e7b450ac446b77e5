-- A bare NUMBER keeps small values, large ones beside them, and the digits of both.

CREATE TABLE doses (id INTEGER, grams NUMBER);
INSERT INTO doses VALUES (1, 0.000000000000314159265358979), (2, 9999999999999999999999999999.0000000001), (3, 12),
  (4, 5.551115123125783e-17), (5, '1e-100'), (6, NULL), (7, 0);
--> restart

SELECT id, grams FROM doses WHERE id <> 5 ORDER BY grams;
--| 7 | 0
--| 4 | 0.00000000000000005551115123125783
--| 1 | 0.000000000000314159265358979
--| 3 | 12
--| 2 | 9999999999999999999999999999.0000000001
--| 6 | NULL

SELECT id FROM doses WHERE grams > 0 AND grams < 0.00000000000001 ORDER BY 1;
--| 4
--| 5

SELECT grams * grams, grams / 365, SUM(grams) OVER () FROM doses WHERE id = 1;
--| 0.000000000000000000000000098696044010893382709735922441 | 0.0000000000000008607103160519973 | 0.000000000000314159265358979

SELECT TO_NUMBER('0.00000000000123'), CAST(1e-12 AS NUMBER), CAST(2 AS NUMBER) / 3000;
--| 0.00000000000123 | 0.000000000001 | 0.0006666666666666667

INSERT INTO doses VALUES (8, 1e-131);
--> error 22003: 1.0E-131 & DOSES.GRAMS
INSERT INTO doses VALUES (8, 10000000000000000000000000000);
--> error 22003: 10000000000000000000000000000 & DOSES.GRAMS

-- A threshold that is a quotient too is rounded as the other side is.
SELECT COUNT(*) FROM doses WHERE id = 3 AND grams / 180 >= 2 / 30;
--| 1

-- Arithmetic on decimals keeps a NUMBER's digits on its way into one, and beside one.
CREATE TABLE shares (id INTEGER, share NUMBER);
INSERT INTO shares VALUES (1, 1 / 3000000000000), (2, 0.000000001 * 0.0000000013), (3, NULL);
UPDATE shares SET share = -(id / 700000) WHERE id = 3;
INSERT INTO shares SELECT 4, id / 9000 FROM shares WHERE id = 2;
SELECT * FROM shares ORDER BY id;
--| 1 | 0.0000000000003333333333333333
--| 2 | 0.0000000000000000013
--| 3 | -0.000004285714285714286
--| 4 | 0.0002222222222222222
SELECT id, CAST(id / 3000 AS NUMBER) FROM shares WHERE share IN (1 / 3000000000000, 7) OR share = (id - 2) / 9000 ORDER BY id;
--| 1 | 0.0003333333333333333
--| 4 | 0.001333333333333333

-- CREATE TABLE AS gives a plain NUMBER, whatever made its values.
CREATE TABLE made AS
SELECT FLOOR(grams) AS whole, id / 4 AS ratio, TIMESTAMP '2030-01-02 00:00:00' - TIMESTAMP '2030-01-01 00:00:00' AS days
FROM doses WHERE id = 3;
UPDATE made SET whole = whole / 5, ratio = ratio * 0.00000000000000001;
SELECT * FROM made;
--| 2.4 | 0.0000000000000000075 | 1
CREATE TABLE kept (whole NUMBER, ratio NUMBER, days NUMBER) PARTITION BY HASH (ratio) PARTITIONS 1;
ALTER TABLE kept EXCHANGE PARTITION FOR (0) WITH TABLE made;
SELECT whole FROM kept;
--| 2.4

-- A chain of * and / rounds once.
SELECT 1 / 3 * 3, 13 / 7 * 7, -(2 / 3) * 6, 6 / (2 / 3), 5 / 7000000000000 * 14000000000000, id / 9 * 3e0 FROM doses WHERE id = 3;
--| 1 | 13 | -4 | 9 | 10 | 1.0
SELECT 9000000000000000000 / 7 * 9000000000000000000 / 9000000000000000000 * 7;
--| 9000000000000000000
SELECT 0.000000003 * 0.000000005 * 1000000000;
--| 0.0000000150000000
SELECT 4 / (id / 0) FROM doses WHERE id = 3;
--> error 22012: division by zero

-- Quotients and averages have no padding as text, and under TO_CHAR no number has.
SELECT 'x' || 9 / 3, AVG(id) || '', TO_CHAR(CAST(2.5 AS DECIMAL(6,3))), TO_CHAR(100), CAST(CAST(2.5 AS DECIMAL(6,3)) AS VARCHAR) FROM doses;
--| x3 | 4 | 2.5 | 100 | 2.500

-- Positions and counts lose their fractions.
SELECT SUBSTR('willow', 1.9, 3.9), LEFT('willow', 2.6e0), REPEAT('o', 5 / 3), CHR(97.9), ROUND(1.26, 1.9), BITOR(1.9, 2.9);
--| wil | wi | o | a | 1.30 | 3
SELECT BIT_OR(id + 0.9) FROM doses WHERE id IN (1, 2);
--| 3
SELECT id, LAG(id, 1.9) OVER (ORDER BY id), NTILE(CAST(1.9 AS NUMBER)) OVER (ORDER BY id), COUNT(*) OVER (ORDER BY id ROWS 0.9 PRECEDING)
FROM doses ORDER BY id OFFSET 5.9 ROWS FETCH FIRST 2.9 ROWS ONLY;
--| 6 | 5 | 1 | 1
--| 7 | 6 | 1 | 1

SELECT "*/"('x', 1);
--> error 42883: no function
