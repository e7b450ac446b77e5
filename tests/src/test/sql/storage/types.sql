-- Every type keeps its extremes and its NULLs through a restart.

CREATE TABLE whole (id INTEGER NOT NULL, b BOOLEAN, s SMALLINT, i INTEGER, l BIGINT);
INSERT INTO whole VALUES (1, FALSE, -32768, -2147483648, -9223372036854775808),
  (2, TRUE, 32767, 2147483647, 9223372036854775807), (3, NULL, NULL, NULL, NULL);
--> count 3

CREATE TABLE fractions (id INTEGER, d NUMBER(5,2), w DECIMAL(38,0), n NUMBER, f DOUBLE) NOLOGGING PCTFREE 0;
INSERT INTO fractions VALUES (1, -999.99, -99999999999999999999999999999999999999, 1.50, -0.125),
  (2, 2.555, 99999999999999999999999999999999999999, 1000, 1e300), (3, NULL, NULL, NULL, NULL),
  (4, -2.555, 0, 0.0000000001, 0);

CREATE TABLE texts (id INTEGER, c CHAR(3), v VARCHAR2(2), t TEXT);
INSERT INTO texts VALUES (1, 'a', '😀😀', 'it''s'), (2, '', '', ''), (3, NULL, NULL, NULL);

CREATE TABLE times (id INTEGER, d DATE, t TIMESTAMP);
INSERT INTO times VALUES (1, DATE '0001-01-01', TIMESTAMP '1969-12-31 23:59:59.999999'),
  (2, DATE '9999-12-31', DATE '2024-02-29');
INSERT INTO times (id) VALUES (3);

-- Long enough for several blocks: text that repeats, text that does not, and a column of NULLs.
CREATE TABLE many (n BIGINT, thousands BIGINT, parity VARCHAR(4), label VARCHAR(9), nothing DATE);
INSERT INTO many (n, thousands, parity, label)
SELECT n, CASE WHEN MOD(n, 10) > 0 THEN n * 1000 END, CASE MOD(n, 2) WHEN 0 THEN 'even' ELSE 'odd' END,
       'row ' || CAST(n AS VARCHAR)
FROM generate_series(1, 50000) AS g(n);
--> count 50000
--> restart

SELECT * FROM whole ORDER BY id;
--| 1 | false | -32768 | -2147483648 | -9223372036854775808
--| 2 | true | 32767 | 2147483647 | 9223372036854775807
--| 3 | NULL | NULL | NULL | NULL

SELECT * FROM fractions ORDER BY id;
--| 1 | -999.99 | -99999999999999999999999999999999999999 | 1.5 | -0.125
--| 2 | 2.56 | 99999999999999999999999999999999999999 | 1000 | 1.0E300
--| 3 | NULL | NULL | NULL | NULL
--| 4 | -2.56 | 0 | 0.0000000001 | 0.0

SELECT id, c || '.', v, t FROM texts ORDER BY id;
--| 1 | a. | 😀😀 | it's
--| 2 | . | '' | ''
--| 3 | NULL | NULL | NULL

SELECT * FROM times ORDER BY id;
--| 1 | 0001-01-01 | 1969-12-31 23:59:59.999999
--| 2 | 9999-12-31 | 2024-02-29 00:00:00
--| 3 | NULL | NULL

SELECT parity, COUNT(thousands), SUM(thousands), MAX(label), COUNT(nothing) FROM many GROUP BY parity ORDER BY 1;
--| even | 20000 | 500000000000 | row 9998 | 0
--| odd | 25000 | 625000000000 | row 9999 | 0

SELECT n, thousands FROM many WHERE label IN ('row 49999', 'row 20') ORDER BY n;
--| 20 | NULL
--| 49999 | 49999000

-- An insert reads the table as it was when the statement began.
INSERT INTO many SELECT * FROM many;
--> count 50000
