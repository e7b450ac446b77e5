-- Range joins, scalar subqueries, and the steps that keys may or may not pass.

CREATE TABLE trips (day INTEGER, fare INTEGER) PARTITION BY RANGE (day) (
  PARTITION w1 VALUES LESS THAN (7), PARTITION w2 VALUES LESS THAN (14),
  PARTITION w3 VALUES LESS THAN (21), PARTITION w4 VALUES LESS THAN (MAXVALUE));
INSERT INTO trips SELECT n, 1 FROM generate_series(0, 27) AS g(n);
INSERT INTO trips VALUES (NULL, 100);
CREATE TABLE offers (kind VARCHAR(9), opens INTEGER, closes INTEGER);
INSERT INTO offers VALUES ('short', 1, 2), ('short', 20, 21), ('nested', 7, 13), ('nested', 8, 9),
  ('broken', NULL, 5), ('broken', 9, 3), ('zero', 0, 0);

SELECT SUM(fare) FROM trips JOIN offers ON day BETWEEN opens AND closes WHERE kind = 'short';
--| 4
--> plan PARTITION RANGE SUBQUERY||KEY(SQ)|KEY(SQ)
--> explains IN RANGES
--> reads TRIPS: W1 W3 W4

SELECT SUM(fare) FROM trips JOIN offers ON day >= opens AND day < closes WHERE kind = 'short';
--| 2
--> reads TRIPS: W1 W3

SELECT SUM(fare) FROM trips JOIN offers ON day BETWEEN opens AND closes WHERE kind IN ('nested', 'broken');
--| 9
--> reads TRIPS: W2

SELECT SUM(fare) FROM trips JOIN offers ON closes < day WHERE kind = 'nested';
--| 32
--> reads TRIPS: W2 W3 W4

SELECT SUM(fare) FROM trips WHERE EXISTS (SELECT 1 FROM offers WHERE day + 0.5 <= closes AND kind = 'broken');
--| 5
--> reads TRIPS: W1

SELECT SUM(fare), COUNT(kind) FROM trips LEFT JOIN offers ON day BETWEEN opens AND closes AND kind = 'short';
--| 128 | 4
--> reads TRIPS: W1 W2 W3 W4
--> explains keeps the rows that have no match

SELECT COUNT(*), COUNT(day) FROM trips FULL JOIN offers ON day BETWEEN opens AND closes;
--| 33 | 30

-- A bound that fails for some build row is left to the condition, where its guard is.
SELECT COUNT(kind) FROM trips FULL JOIN offers ON opens <> 0 AND day < 2 / opens;
--| 8

SELECT COUNT(*) FROM offers a JOIN offers b ON a.opens <= b.closes AND a.closes >= b.opens;
--| 7

SELECT SUM(fare) FROM trips WHERE day = (SELECT MAX(opens) FROM offers);
--| 1
--> plan PARTITION RANGE SINGLE||KEY|KEY
--> reads TRIPS: W3

SELECT SUM(fare) FROM trips WHERE day > (SELECT closes FROM offers WHERE opens = 20);
--| 6
--> plan PARTITION RANGE ITERATOR||KEY|4
--> reads TRIPS: W4

SELECT SUM(fare) FROM trips WHERE day = (SELECT opens FROM offers WHERE kind = 'none');
--| NULL

SELECT SUM(fare) FROM trips WHERE day = (SELECT opens FROM offers);
--> error 21000: more than one row

SELECT SUM(CASE WHEN fare < 0 THEN (SELECT opens FROM offers) ELSE fare END) FROM trips;
--| 128

SELECT day, n FROM (SELECT day, COUNT(*) OVER (PARTITION BY day) AS n FROM trips) WHERE day = 8;
--| 8 | 1
--> plan WINDOW BUFFER
--> reads TRIPS: W2

SELECT day, n FROM (SELECT day, COUNT(*) OVER (PARTITION BY fare) AS n FROM trips) WHERE day = 8;
--| 8 | 28
--> explains a window that is not partitioned by the key

SELECT day FROM (SELECT day, RANK() OVER (ORDER BY fare) AS unused FROM trips) WHERE day = 8;
--| 8
--> never WINDOW SORT

SELECT COUNT(*) FROM (SELECT day, fare FROM trips GROUP BY day, ROLLUP (fare)) WHERE day = 8;
--| 2
--> plan HASH GROUP BY ROLLUP
--> reads TRIPS: W2

SELECT total FROM (SELECT day, SUM(fare) AS total FROM trips GROUP BY ROLLUP (day)) WHERE day IS NULL ORDER BY 1;
--| 100
--| 128
--> explains a subtotal that leaves the key out

SELECT n FROM (SELECT day, ROWNUM AS n FROM (SELECT day FROM trips ORDER BY day)) WHERE day = 8;
--| 9
--> explains the rows must be numbered first

WITH daily AS (SELECT day, SUM(fare) AS total FROM trips GROUP BY day)
SELECT a.total + b.total FROM daily a, daily b WHERE a.day = 1 AND b.day = 15;
--| 2
--> plan TEMP TABLE TRANSFORMATION
--> reads TRIPS: W1 W3

WITH daily AS (SELECT day, SUM(fare) AS total FROM trips GROUP BY day)
SELECT SUM(b.total) FROM daily a, daily b WHERE a.day = 1;
--| 128
--> explains DAILY is computed once

WITH RECURSIVE walk (day) AS (SELECT day FROM trips WHERE day = 0 UNION ALL SELECT day + 1 FROM walk WHERE day < 9)
SELECT day FROM walk WHERE day = 8;
--| 8
--> plan UNION ALL (RECURSIVE WITH)|WALK

-- (NULL, 5) leaves every pair with a 5 unknown, and (9, 3) is there.
SELECT a, b, (a, b) IN (SELECT opens, closes FROM offers)
FROM (VALUES (4, 5), (4, 6), (9, 3), (NULL, 2), (NULL, 4)) AS t (a, b) ORDER BY a, b;
--| 4 | 5 | NULL
--| 4 | 6 | false
--| 9 | 3 | true
--| NULL | 2 | NULL
--| NULL | 4 | false

-- Neither of these could try each of its ten billion pairs.
SELECT COUNT(*) FROM generate_series(1, 100000) AS a(n) JOIN generate_series(1, 100000) AS b(m) ON n BETWEEN m AND m + 1;
--| 199999

SELECT COUNT(*) FROM generate_series(1, 100000) AS a(n)
WHERE (n, n) NOT IN (SELECT NULLIF(m, 7), m FROM generate_series(3, 100000) AS b(m));
--| 2
