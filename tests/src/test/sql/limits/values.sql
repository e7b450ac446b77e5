CREATE TABLE t (n INTEGER, a VARCHAR);
INSERT INTO t VALUES (1, 'a');

SELECT LENGTH(RPAD(a, 4000000, 'xyz')), LENGTH(REPEAT('é', 2000000 * n)), LPAD(a, 6, 'éx') FROM t;
--| 4000000 | 2000000 | éxéxéa

SELECT RPAD(a, 4000001) FROM t;
--> error 54000: a text has more than 4,000,000 bytes

SELECT LPAD(a, 9223372036854775807, 'é') FROM t;
--> error 54000: 4,000,000 bytes

SELECT REPEAT(a, 4000000) || a FROM t;
--> error 54000: 4,000,000 bytes

SELECT REPLACE(REPEAT(a, 1000000), a, REPEAT('b', 1000000)) FROM t;
--> error 54000: 4,000,000 bytes

SELECT REGEXP_REPLACE(REPEAT(a, 1000000), a, REPEAT('b', 1000000)) FROM t;
--> error 54000: 4,000,000 bytes

SELECT LISTAGG(REPEAT('x', 1000000)) FROM generate_series(1, 5);
--> error 54000: 4,000,000 bytes

-- Too much text for one batch, so the lengths are taken a few rows at a time.
SELECT SUM(LENGTH(RPAD(n, 40000 + n))) FROM generate_series(1, 2000) AS g(n);
--| 82001000
--> once

SELECT TO_CHAR(n, REPEAT('9', 1001)) FROM t;
--> error 54000: mask & 1,000

SELECT TO_CHAR(SYSDATE, REPEAT('D', 1001)) FROM t;
--> error 54000: mask & 1,000

-- Numbers

SELECT CAST(REPEAT('9', 4000000) AS NUMBER);
--> error 54000: a number has more than 1,000 characters

SELECT TO_NUMBER(REPEAT('0', 4000000), '9');
--> error 54000: a number has more than 1,000 characters

SELECT CAST('1e999999999' AS NUMBER);
--> error 22003: out of range

SELECT CAST('1e-999999999' AS DECIMAL(9)), CAST('0.' || REPEAT('9', 100000) AS DOUBLE), ROUND(1.5, 9223372036854775807);
--| 0 | 1.0 | 1.5

SELECT POWER(2, 2147483647);
--> error 22003: overflow

-- Searches

SELECT REPEAT(a, 1000000) LIKE REPEAT('%a', 100000) || 'b',
       REPEAT(a, 1000000) LIKE '%' || REPEAT(a, 300000) || 'b' || REPEAT(a, 300000) || '%',
       INSTR(REPEAT(a, 1000000), REPEAT(a, 300000) || 'ba', -1),
       REGEXP_LIKE(REPEAT(a, 1000000), '^(a|b)*$'),
       REGEXP_LIKE(REPEAT(a, 100000), '^(a+)+b')
FROM t;
--| false | false | 0 | true | false
--> once

-- A long needle is found by another method, and its occurrences overlap as a short one's do.
SELECT INSTR(s, x), INSTR(s, x, 3), INSTR(s, x, 1, 3), INSTR(s, x, 1, 4), INSTR(s, x, -1), INSTR(s, x, -1, 3),
       INSTR(s, x, -303), REPLACE(s, x, '.'), SPLIT_PART(s, x, 2), SPLIT_PART(s, x, -2), SPLIT_PART(s, x, -3)
FROM (SELECT 'é' || REPEAT('ab', 152) || a s, REPEAT('ab', 150) x FROM t);
--| 2 | 4 | 6 | 0 | 6 | 2 | 4 | é.ababa | ababa | é | ''

SELECT REPEAT(a, 4000000) LIKE '%' || REPEAT('a_', 100000) || 'b' FROM t;
--> error 54000: matching one text & 200,000,000 steps

SELECT REGEXP_COUNT(REPEAT(a, 1000000), 'a*b|a|c{900}') FROM t;
--> error 54000: matching one text

SELECT TRANSLATE(REPEAT(a, 4000000), REPEAT('é', 100000), 'c') FROM t;
--> error 54000: matching one text

SELECT LENGTH(TRANSLATE(REPEAT(a, 4000000), REPEAT('b', 100000), 'c')) FROM t;
--| 4000000

SELECT LTRIM(REPEAT(a, 4000000), REPEAT('b', 100000) || a) FROM t;
--> error 54000: matching one text

SELECT REGEXP_LIKE(a, REPEAT('(', 100000)) FROM t;
--> error 54000: regular expression & 5,000

-- What stands for nothing does not hide the size of a repeat.
SELECT REGEXP_LIKE(a, '((a{999})(?i){999})(?i){999}') FROM t;
--> error 54000: regular expression & 5,000

SELECT REGEXP_LIKE(a, '((a{999})\Q\E{999})\Q\E{999}') FROM t;
--> error 54000: regular expression & 5,000

SELECT REGEXP_LIKE(a, '((a{999}) {999}) {999}', 'x') FROM t;
--> error 54000: regular expression & 5,000

SELECT REGEXP_LIKE(a, REPEAT('[', 4000)) FROM t;
--> error 2201B: brackets must pair

SELECT REGEXP_LIKE(a, CHR(7296), 'i') FROM t;
--> error 2201B: U+1C80

SELECT REGEXP_LIKE(a, '(?i)[^\x{100}-\x{2000}]') FROM t;
--> error 2201B: U+1C80

SELECT REGEXP_LIKE(CHR(7296), '[\x{100}-\x{2000}]'), REGEXP_LIKE('Ж', '[а-я]', 'i');
--| true | true

-- Recursion

WITH RECURSIVE r(s) AS (SELECT 'a' UNION ALL SELECT s || s FROM r) SELECT COUNT(*) FROM r;
--> error 54000: 4,000,000 bytes

WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT COUNT(*) FROM r;
--> error 54000: in R & 100,000 rounds

CREATE TABLE spread (n INTEGER) PARTITION BY HASH (n) PARTITIONS 100001;
--> error 54000: 100000
