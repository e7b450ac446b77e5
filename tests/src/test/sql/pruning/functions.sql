-- Functions that keep or reverse the order of the key prune as the key itself does.

CREATE TABLE readings (k BIGINT, v INTEGER) PARTITION BY RANGE (k) (
  PARTITION below VALUES LESS THAN (0), PARTITION units VALUES LESS THAN (10),
  PARTITION teens VALUES LESS THAN (20), PARTITION rest VALUES LESS THAN (MAXVALUE));
INSERT INTO readings VALUES (-7, 1), (0, 2), (9, 4), (10, 8), (19, 16), (20, 32), (NULL, 64);

SELECT SUM(v) FROM readings WHERE k + 1 BETWEEN 1 AND 10;
--| 6
--> plan PARTITION RANGE SINGLE||2|2
--> reads READINGS: UNITS

-- The product overflows near both ends of BIGINT, which costs neither an error nor the pruning.
SELECT SUM(v) FROM readings WHERE k * -3 BETWEEN -57 AND -30;
--| 24
--> reads READINGS: TEENS

SELECT SUM(v) FROM readings WHERE 30 - k <= 10;
--| 32
--> reads READINGS: REST

SELECT SUM(v) FROM readings WHERE FLOOR(k / 10) IN (-1, 1);
--| 25
--> reads READINGS: BELOW TEENS

SELECT SUM(v) FROM readings WHERE ROUND(k, -1) = 10;
--| 12
--> reads READINGS: UNITS TEENS

SELECT SUM(v) FROM readings WHERE CAST(k AS DECIMAL(25,2)) < -0.5;
--| 1
--> reads READINGS: BELOW

SELECT SUM(v) FROM readings WHERE k + 1 IS NULL;
--| 64
--> reads READINGS: REST

SELECT SUM(v) FROM readings WHERE (k + 1 = 1 AND v = 2) OR (k = 19 AND v = 16);
--| 18
--> reads READINGS: UNITS TEENS

SELECT SUM(v) FROM readings WHERE k + 1 NOT IN (1, NULL);
--| NULL

SELECT SUM(v) FROM readings WHERE k * 0 = 0;
--| 63

SELECT SUM(v) FROM readings WHERE ABS(k) = 7;
--| 1
--> plan PARTITION RANGE ALL||1|4
--> explains cannot prune READINGS & not known to keep the order

SELECT v FROM readings WHERE k + 1 = ?;
--> unbound
--> plan PARTITION RANGE ITERATOR||KEY|KEY

CREATE TABLE wanted (n INTEGER, word VARCHAR(5));
INSERT INTO wanted VALUES (1, 'ke'), (NULL, NULL);

SELECT SUM(v) FROM readings WHERE k - (SELECT MAX(n) FROM wanted) = 9;
--| 8
--> reads READINGS: TEENS

-- With a NULL operand the function is NULL for every key.
SELECT SUM(v) FROM readings WHERE k + (SELECT MAX(n) FROM wanted WHERE n > 1) IS NULL;
--| 127

SELECT SUM(v) FROM readings JOIN wanted ON FLOOR(k / 10) = n;
--| 24
--> plan PARTITION RANGE SUBQUERY||KEY(SQ)|KEY(SQ)
--> reads READINGS: TEENS

SELECT SUM(v) FROM readings JOIN wanted ON k + 1 IS NOT DISTINCT FROM n;
--| 66
--> reads READINGS: UNITS REST

CREATE TABLE events (happened TIMESTAMP, v INTEGER) PARTITION BY RANGE (happened) (
  PARTITION jan VALUES LESS THAN (TIMESTAMP '2021-02-01 00:00:00'),
  PARTITION feb VALUES LESS THAN (TIMESTAMP '2021-03-01 00:00:00'),
  PARTITION later VALUES LESS THAN (MAXVALUE));
INSERT INTO events VALUES (TIMESTAMP '2021-01-29 18:00:00', 1), (TIMESTAMP '2021-01-31 06:00:00', 2),
  (TIMESTAMP '2021-02-01 00:00:00', 4), (TIMESTAMP '2021-02-28 23:59:59.999999', 8), (TIMESTAMP '2022-02-01 00:00:00', 16);

SELECT SUM(v) FROM events WHERE TO_CHAR(happened, 'YYYYMM') = '202102';
--| 12
--> plan PARTITION RANGE SINGLE||2|2
--> reads EVENTS: FEB

SELECT SUM(v) FROM events WHERE TO_CHAR(happened, 'YYYY-MM-DD') LIKE '2021-01%';
--| 3
--> reads EVENTS: JAN

SELECT SUM(v) FROM events WHERE CAST(happened AS DATE) = DATE '2021-02-28';
--| 8
--> reads EVENTS: FEB

SELECT SUM(v) FROM events WHERE EXTRACT(YEAR FROM happened + INTERVAL '1' DAY) <> 2021;
--| 16

SELECT SUM(v) FROM events JOIN wanted ON EXTRACT(YEAR FROM happened) - 2021 = n;
--| 16
--> reads EVENTS: LATER

SELECT SUM(v) FROM events WHERE TO_CHAR(happened, 'MM-YYYY') < '02';
--| 3
--> plan PARTITION RANGE ALL||1|3

-- A month after 29 January in the evening is later than a month after 31 January in the morning.
SELECT SUM(v) FROM events WHERE happened + INTERVAL '1' MONTH < TIMESTAMP '2021-02-28 12:00:00';
--| 2

CREATE TABLE words (word VARCHAR(9), v INTEGER) PARTITION BY RANGE (word) (
  PARTITION early VALUES LESS THAN ('k'), PARTITION middle VALUES LESS THAN ('l'), PARTITION late VALUES LESS THAN (MAXVALUE));
INSERT INTO words VALUES ('jam', 1), ('k', 2), ('kelp', 4), ('kiwi', 8), ('leek', 16);

SELECT SUM(v) FROM words WHERE SUBSTR(word, 1, 1) = 'k';
--| 14
--> reads WORDS: MIDDLE

SELECT SUM(v) FROM words WHERE SUBSTR(word, 1, 1) < 'kb';
--| 15
--> reads WORDS: EARLY MIDDLE

SELECT SUM(v) FROM words w JOIN wanted ON SUBSTR(w.word, 1, 2) = wanted.word;
--| 4
--> reads WORDS: MIDDLE

SELECT SUM(v) FROM words WHERE SUBSTR(word, 2, 1) = 'e';
--| 20
--> reads WORDS: EARLY MIDDLE LATE

SELECT SUM(v) FROM words WHERE LEFT(word, 2) > 'l';
--| 16
--> reads WORDS: LATE

SELECT SUM(v) FROM events WHERE DATE_TRUNC('month', happened) = DATE '2021-02-01' AND YEAR(happened) = 2021;
--| 12
--> reads EVENTS: FEB

SELECT SUM(v) FROM events WHERE ADD_MONTHS(CAST(happened AS DATE), 1) <= DATE '2021-02-28';
--| 3
--> reads EVENTS: JAN
