-- The operands come from a table, so that the kernels run on columns and nothing is folded.
CREATE TABLE t (i INTEGER, d DECIMAL(6,2), s VARCHAR(10), day DATE, missing INTEGER);
INSERT INTO t VALUES (7, -2.50, 'Hazel_5%', DATE '2024-01-31', NULL);

SELECT i + 1, i - 10, i * d, -d, MOD(i, 4), MOD(-i, 4), i + missing FROM t;
--| 8 | -3 | -17.50 | 2.50 | 3 | -3 | NULL

SELECT i / 2, 2 / (i - 4) FROM t;
--| 3.5 | 0.6666666666666667

SELECT CAST(d AS INTEGER), CAST(-d AS INTEGER), CAST(d AS VARCHAR), CAST('12' AS INTEGER) + i, CAST(i AS DOUBLE) FROM t;
--| -3 | 3 | -2.50 | 19 | 7.0

SELECT CASE WHEN i > 9 THEN 'many' WHEN i > 5 THEN 'some' END, CASE missing WHEN 1 THEN 'one' ELSE 'else' END FROM t;
--| some | else

-- A branch that is not taken raises no error.
SELECT CASE WHEN i = 7 THEN 0 ELSE MOD(1, 1) + CAST(s AS INTEGER) END FROM t;
--| 0

SELECT missing = 1, missing = 1 OR i = 7, missing = 1 AND i = 8, i IN (1, missing), i IN (7, missing) FROM t;
--| NULL | true | false | NULL | true

SELECT s LIKE 'H%', s LIKE 'h%', s LIKE '_azel___', s LIKE '%5!%' ESCAPE '!', s NOT LIKE '%z%' FROM t;
--| true | false | true | true | false

SELECT s || '!', s || NULL, '' IS NULL, COALESCE(missing, i) FROM t;
--| Hazel_5%! | NULL | false | 7

SELECT day + 30, day - i, day - DATE '2023-12-31', day + INTERVAL '2' MONTH, day - INTERVAL '1' YEAR FROM t;
--| 2024-03-01 | 2024-01-24 | 31 | 2024-03-31 | 2023-01-31

SELECT day + INTERVAL '90' MINUTE, EXTRACT(YEAR FROM day), day < SYSDATE FROM t;
--| 2024-01-31 01:30:00 | 2024 | true

SELECT TO_DATE('29.02.2024', 'DD.MM.YYYY'), TO_DATE('20240131', 'YYYYMMDD') - day FROM t;
--| 2024-02-29 | 0

-- Exact numbers never pass through a double.
SELECT 0.1 + 0.2 = 0.3, 9007199254740993 + i, 99999999999999999999 * i FROM t;
--| true | 9007199254741000 | 699999999999999999993

-- Words that other dialects reserve are names here.
SELECT 1 AS year, 2 AS value, 3 AS level, dummy FROM dual;
--| 1 | 2 | 3 | X
