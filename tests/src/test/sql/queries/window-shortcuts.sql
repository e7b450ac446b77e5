-- Windows that do without a full sort: pushed ranks, totals of partitions, and sliding aggregates.

CREATE TABLE bids (id INTEGER, lot VARCHAR(9), bidder VARCHAR(20), amount DECIMAL(38, 2), odds DOUBLE);
INSERT INTO bids VALUES (1, 'ash', 'Woodlander Ann', 5, 0.5), (2, 'oak', 'Woodlander Bob', 9, -1),
  (3, 'ash', 'Woodlander Bob', 7, NULL), (4, NULL, 'Cy', 1000000000000000000000000000000, 2), (5, 'ash', NULL, 7, 0.25),
  (6, 'oak', 'Cy', NULL, 1e300), (7, 'ash', 'Woodlander Ann', 2, 0.5), (8, NULL, 'Di', 2000000000000000000000000000000, -1e300),
  (9, 'elm', 'Di', -4, 0), (10, 'oak', 'Woodlander Al', 9, 3), (11, 'yew', 'Di', 3, 1), (12, NULL, 'Al', -1000000000000000000000000000000, 2);

SELECT id, place FROM (SELECT id, ROW_NUMBER() OVER (PARTITION BY lot ORDER BY amount DESC, id) AS place FROM bids) b
WHERE place <= 2 ORDER BY id;
--| 2 | 2
--| 3 | 1
--| 4 | 2
--| 5 | 2
--| 6 | 1
--| 8 | 1
--| 9 | 1
--| 11 | 1
--> plan WINDOW SORT PUSHED RANK
SELECT id, RANK() OVER (PARTITION BY lot ORDER BY amount DESC NULLS LAST) AS place FROM bids QUALIFY 2 > place ORDER BY id;
--| 2 | 1
--| 3 | 1
--| 5 | 1
--| 8 | 1
--| 9 | 1
--| 10 | 1
--| 11 | 1
--> plan WINDOW SORT PUSHED RANK
SELECT id, DENSE_RANK() OVER w AS dense, RANK() OVER w FROM bids WINDOW w AS (ORDER BY bidder DESC NULLS LAST)
QUALIFY dense IN (2, 3) ORDER BY id;
--| 1 | 2 | 3
--| 7 | 2 | 3
--| 10 | 3 | 5
--> plan WINDOW SORT PUSHED RANK
SELECT DISTINCT ON (lot) lot, id FROM bids ORDER BY lot, odds, id DESC;
--| ash | 5
--| elm | 9
--| oak | 2
--| yew | 11
--| NULL | 8
--> plan WINDOW SORT PUSHED RANK
SELECT b.id, best.id FROM bids b, LATERAL (SELECT id FROM bids o WHERE o.lot = b.lot ORDER BY id DESC LIMIT 2) best
WHERE b.id < 3 ORDER BY 1, 2;
--| 1 | 5
--| 1 | 7
--| 2 | 6
--| 2 | 10
--> plan WINDOW SORT PUSHED RANK
SELECT amount FROM bids WHERE id <> 6 AND lot <> 'ash' ORDER BY amount DESC FETCH FIRST 1 ROW WITH TIES;
--| 9.00
--| 9.00
--> plan WINDOW SORT PUSHED RANK
SELECT id FROM bids QUALIFY ROW_NUMBER() OVER (ORDER BY id) <= 0;
--> no rows
SELECT id FROM bids QUALIFY ROW_NUMBER() OVER (ORDER BY id) <= ?;
--> unbound
--> plan WINDOW SORT PUSHED RANK

-- Other calls must see all the rows, and so must a term that can fail.
SELECT id, LEAD(id) OVER w, ROW_NUMBER() OVER w AS place FROM bids WINDOW w AS (PARTITION BY lot ORDER BY id)
QUALIFY place = 1 AND id < 5 ORDER BY id;
--| 1 | 3 | 1
--| 2 | 6 | 1
--| 4 | 8 | 1
SELECT * FROM (SELECT id, ROW_NUMBER() OVER w AS place, COUNT(*) OVER (PARTITION BY lot) AS n FROM bids
  WINDOW w AS (PARTITION BY lot ORDER BY id)) b WHERE place = 1 ORDER BY id;
--| 1 | 1 | 4
--| 2 | 1 | 3
--| 4 | 1 | 3
--| 9 | 1 | 1
--| 11 | 1 | 1
--> plan WINDOW SORT PUSHED RANK
--> plan WINDOW BUFFER
SELECT id FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id) AS place FROM bids) b WHERE place > 10 ORDER BY id;
--| 11
--| 12
--> never WINDOW SORT PUSHED RANK
SELECT id FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY id) AS place FROM bids) b WHERE 1 / (place - 9) < 1 AND place < 3;
--> error 22012: zero

SELECT id, AVG(amount) OVER (PARTITION BY lot), MEDIAN(id) OVER (PARTITION BY lot), COUNT(DISTINCT bidder) OVER ()
FROM bids WHERE lot IS NOT NULL AND id < 7 ORDER BY id;
--| 1 | 6.3333333333333333 | 3.0 | 3
--| 2 | 9 | 4.0 | 3
--| 3 | 6.3333333333333333 | 3.0 | 3
--| 5 | 6.3333333333333333 | 3.0 | 3
--| 6 | 9 | 4.0 | 3
--> plan WINDOW BUFFER
--> never WINDOW SORT

-- An average has 16 places, so its product with a fraction is rounded, half away from zero.
SELECT id, mean * 1.5, -0.25 * mean, mean * 900.01
FROM (SELECT id, AVG(id * id - 40) OVER (PARTITION BY lot) AS mean FROM bids) b WHERE id IN (2, 4) ORDER BY id;
--| 2 | 10.0000000000000001 | -1.6666666666666667 | 6000.0666666666666967
--| 4 | 52.0000000000000001 | -8.6666666666666667 | 31200.3466666666666967

-- These share the partitions of the first.
SELECT id, ROW_NUMBER() OVER (PARTITION BY bidder, lot ORDER BY id DESC), MAX(id) OVER (PARTITION BY lot),
  LAG(id, 1, 0) OVER (PARTITION BY lot ORDER BY id), RANK() OVER (PARTITION BY lot ORDER BY odds)
FROM bids ORDER BY id;
--| 1 | 2 | 7 | 0 | 2
--| 2 | 1 | 10 | 0 | 1
--| 3 | 1 | 7 | 1 | 4
--| 4 | 1 | 12 | 0 | 2
--| 5 | 1 | 7 | 3 | 1
--| 6 | 1 | 10 | 2 | 3
--| 7 | 1 | 7 | 5 | 2
--| 8 | 1 | 12 | 4 | 1
--| 9 | 1 | 9 | 0 | 1
--| 10 | 1 | 10 | 6 | 2
--| 11 | 1 | 11 | 0 | 1
--| 12 | 1 | 12 | 8 | 2

SELECT id, SUM(amount) OVER w, MIN(amount) OVER w, SUM(odds) OVER w, MAX(odds) OVER w
FROM bids WINDOW w AS (ORDER BY id ROWS 2 PRECEDING) ORDER BY id;
--| 1 | 5.00 | 5.00 | 0.5 | 0.5
--| 2 | 14.00 | 5.00 | -0.5 | 0.5
--| 3 | 21.00 | 5.00 | -0.5 | 0.5
--| 4 | 1000000000000000000000000000016.00 | 7.00 | 1.0 | 2.0
--| 5 | 1000000000000000000000000000014.00 | 7.00 | 2.25 | 2.0
--| 6 | 1000000000000000000000000000007.00 | 7.00 | 1.0E300 | 1.0E300
--| 7 | 9.00 | 2.00 | 1.0E300 | 1.0E300
--| 8 | 2000000000000000000000000000002.00 | 2.00 | 0.5 | 1.0E300
--| 9 | 1999999999999999999999999999998.00 | -4.00 | -1.0E300 | 0.5
--| 10 | 2000000000000000000000000000005.00 | -4.00 | -1.0E300 | 3.0
--| 11 | 8.00 | -4.00 | 4.0 | 3.0
--| 12 | -999999999999999999999999999988.00 | -1000000000000000000000000000000.00 | 6.0 | 3.0
SELECT id, COUNT(DISTINCT bidder) OVER (ORDER BY id), COUNT(DISTINCT lot) FILTER (WHERE id > 2) OVER (ORDER BY id),
  SUM(DISTINCT MOD(id, 3)) OVER (ORDER BY id ROWS 1 PRECEDING), MEDIAN(id * id) OVER (ORDER BY id ROWS 3 PRECEDING),
  STATS_MODE(lot) OVER (ORDER BY id), MAX(id) OVER (ORDER BY id DESC ROWS MOD(id, 3) PRECEDING)
FROM bids ORDER BY id;
--| 1 | 1 | 0 | 1 | 1.0 | ash | 2
--| 2 | 2 | 0 | 3 | 2.5 | ash | 4
--| 3 | 2 | 1 | 2 | 4.0 | ash | 3
--| 4 | 3 | 1 | 1 | 6.5 | ash | 5
--| 5 | 3 | 1 | 3 | 12.5 | ash | 7
--| 6 | 3 | 2 | 2 | 20.5 | ash | 6
--| 7 | 3 | 2 | 1 | 30.5 | ash | 8
--| 8 | 4 | 2 | 3 | 42.5 | ash | 10
--| 9 | 4 | 3 | 2 | 56.5 | ash | 9
--| 10 | 5 | 3 | 1 | 72.5 | ash | 11
--| 11 | 5 | 4 | 3 | 90.5 | ash | 12
--| 12 | 6 | 4 | 2 | 110.5 | ash | 12
SELECT PERCENTILE_DISC(id / 12.0) WITHIN GROUP (ORDER BY id) OVER (ORDER BY id ROWS 1 PRECEDING) FROM bids;
--> error 22023: one fraction
SELECT SUM(CAST(RPAD('9', 38, '9') AS DECIMAL(38, 0))) OVER (ORDER BY id ROWS 1 PRECEDING) FROM bids;
--> error 22003: SUM
