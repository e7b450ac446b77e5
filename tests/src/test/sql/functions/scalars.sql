CREATE TABLE t (n INTEGER, s VARCHAR(30), day DATE, at TIMESTAMP, missing VARCHAR(5));
INSERT INTO t VALUES (7, 'hazel, ash, ölbaum, ash', DATE '2007-02-28', TIMESTAMP '2007-01-30 18:00:00', NULL);

-- Numbers
SELECT POWER(n, 2), POWER(2, 64), POWER(1.05, 2), POWER(n, -1) < 1, POWER(2, n), FLOOR(LOG(10, 1000)) FROM t;
--| 49 | 18446744073709551616 | 1.1025 | true | 128.0 | 3.0

SELECT REMAINDER(n, 2), REMAINDER(5, 2), REMAINDER(n, 2.5), BITOR(n, 8), BITXOR(n, 1) FROM t;
--| -1 | 1 | -0.5 | 15 | 6

SELECT WIDTH_BUCKET(0.3, 0, 1, 10), WIDTH_BUCKET(n, 10, 0, 5), WIDTH_BUCKET(n, 6, 0, 5), WIDTH_BUCKET(7e0, 0, n, 5), WIDTH_BUCKET(day, DATE '2007-01-01', DATE '2008-01-01', 12) FROM t;
--| 4 | 2 | 0 | 6 | 2

SELECT GREATEST(n, 7.5, 2), LEAST(day, at), GREATEST(n, NULL), LEAST(s, 'i') FROM t;
--| 7.5 | 2007-01-30 18:00:00 | NULL | hazel, ash, ölbaum, ash

SELECT LN(n - 7) FROM t;
--> error 22023: LN(0.0)
SELECT EXP(n * 1000) FROM t;
--> error 22003: EXP
SELECT WIDTH_BUCKET(1, n, 7, 2) FROM t;
--> error 22023: bounds
SELECT GREATEST(n, day) FROM t;
--> error 42804: INTEGER & DATE

-- Text
SELECT INSTR(s, 'ash', 9), INSTR(s, 'ash', 1, 2), INSTR(s, 'ash', -1), INSTR(s, 'ash', -4), INSTR(s, 'ash', -1, 3), INSTR(s, 'h', 0), INSTR('aaa', 'aa', 1, 2) FROM t;
--| 21 | 21 | 21 | 8 | 0 | 0 | 2

SELECT INITCAP(s), TRANSLATE(s, 'ash, ', 'AZ'), SOUNDEX('Ashcraft'), SOUNDEX('東'), CONCAT_WS(missing, s), LENGTHB('ö') FROM t;
--| Hazel, Ash, Ölbaum, Ash | AzelAZölbAumAZ | A261 | '' | NULL | 2

SELECT REPEAT(s, 1000000) FROM t;
--> error 54000: more than 4,000,000 bytes
SELECT CHR(55296);
--> error 22023: 55296

-- Regular expressions
SELECT REGEXP_SUBSTR(s, '[[:alpha:]]+', 1, 3), REGEXP_SUBSTR(s, '(\w+), (\w+)', 1, 1, missing, 2), REGEXP_SUBSTR(s, 'oak'), REGEXP_COUNT(s, 'A S H', 9, 'ix') FROM t;
--| ölbaum | ash | NULL | 1

SELECT REGEXP_INSTR(s, 'a(s)h', 1, 2), REGEXP_INSTR(s, 'a(s)h', 1, 2, 1), REGEXP_INSTR(s, 'a(s)h', 1, 2, 0, 'c', 1), REGEXP_INSTR(s, 'a', 99) FROM t;
--| 21 | 24 | 22 | 0

SELECT REGEXP_REPLACE(s, '[^a]'), REGEXP_REPLACE(s, '(a)sh', '$1\1\\', 1, 2), REGEXP_REPLACE('😀b', 'x*', '-') FROM t;
--| aaaa | hazel, ash, ölbaum, $1a\ | -😀-b-

-- A backtracking matcher would not finish this.
SELECT REGEXP_LIKE(REPEAT('a', 5000), '^(a+)+b');
--| false

SELECT REGEXP_LIKE(REPEAT('a', 50), '^(a?){1000}$');
--| true

SELECT REGEXP_LIKE(s, '(a)\1') FROM t;
--> error 2201B: back references
SELECT REGEXP_LIKE(s, '((a{999}){999}){999}') FROM t;
--> error 54000: regular expression & 5,000
SELECT REGEXP_LIKE(s, 'a', 'g') FROM t;
--> error 22023: flags

-- Dates. A month's end stays one in ADD_MONTHS alone.
SELECT ADD_MONTHS(day, 1), DATEADD('month', 1, day), ADD_MONTHS(at, 1.9), LAST_DAY(at), NEXT_DAY(day, 'wed'), NEXT_DAY(at, 'Thursday') FROM t;
--| 2007-03-31 | 2007-03-28 | 2007-02-28 18:00:00 | 2007-01-31 18:00:00 | 2007-03-07 | 2007-02-01 18:00:00

SELECT MONTHS_BETWEEN(day, DATE '2006-12-31'), MONTHS_BETWEEN(DATE '2006-12-30', at), ROUND(MONTHS_BETWEEN(day, at), 6) FROM t;
--| 2 | -1 | 0.91129

SELECT DATEDIFF('month', at, day), TIMESTAMPDIFF('month', at, day), TIMESTAMPDIFF('SQL_TSI_YEAR', day, DATE '2005-03-01'), DATEADD('hours', n, day), DATE_TRUNC('year', day) FROM t;
--| 1 | 0 | -1 | 2007-02-28 07:00:00 | 2007-01-01

SELECT TRUNC(day, 'CC'), ROUND(DATE '2051-01-01', 'CC'), ROUND(DATE '2009-07-01', 'IYYY') FROM t;
--| 2001-01-01 | 2101-01-01 | 2010-01-04

SELECT day + NUMTODSINTERVAL(n, 'DAY'), day + NUMTOYMINTERVAL(1.5, 'YEAR'), day + INTERVAL '1' DAY * 0.5, day + INTERVAL '3' HOUR / 2, at + 25e-2 FROM t;
--| 2007-03-07 | 2008-08-28 | 2007-02-28 12:00:00 | 2007-02-28 01:30:00 | 2007-01-31 00:00:00

SELECT DATE_PART('hour', NUMTODSINTERVAL(-26.5, 'HOUR')), DATE_PART('epoch', INTERVAL '1' DAY), DATE_PART('month', NUMTOYMINTERVAL(14, 'MONTH'));
--| -2 | 86400.000000 | 2

SELECT ADD_MONTHS(day, 9223372036854775807) FROM t;
--> error 22008: ADD_MONTHS
SELECT ADD_MONTHS(day, -9223372036854775807) FROM t;
--> error 22008: ADD_MONTHS
SELECT DATEADD('week', -9223372036854775807, at) FROM t;
--> error 22008: DATEADD
SELECT MAKE_DATE(2007, 2, 29);
--> error 22007: MAKE_DATE(2007, 2, 29)
SELECT NEXT_DAY(day, 'moon') FROM t;
--> error 22023: 'moon'
SELECT NUMTODSINTERVAL(n, 'MONTH') FROM t;
--> error 22023: NUMTOYMINTERVAL

-- The largest patterns that are allowed.
SELECT REGEXP_LIKE(s, REPEAT('(', 2400) || 'a' || REPEAT(')', 2400)), REGEXP_LIKE(s, REPEAT('(.?){1000}', 1) || REPEAT('x?', 490)) FROM t;
--| true | true
SELECT REGEXP_LIKE(s, REPEAT('x{0,999}', 5)), REGEXP_LIKE(s, REPEAT('(', 1600) || 'a' || REPEAT(')*', 1600)) FROM t;
--| true | true

-- Forms with syntax of their own
SELECT LEFT(s, 2), LEFT(s, -20), RIGHT(s, 5), RIGHT(s, -21), OVERLAY(s PLACING 'oak' FROM 1 FOR 18), s ILIKE '%ÖL%', s ILIKE 'H_ZEL' FROM t;
--| ha | haz | , ash | sh | oak, ash | true | false
