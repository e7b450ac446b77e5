-- Grouping before a join keeps the answer. Shop 1 is listed twice, shop 3 sells nothing, and shop 9 is unknown.

CREATE TABLE shops (shop INTEGER, town VARCHAR(9), staff INTEGER);
INSERT INTO shops VALUES (1, 'Ayr', 5), (1, 'Ayr', 6), (2, 'Bath', 2), (3, 'Cork', 4), (NULL, 'Derry', 1);
CREATE TABLE sales (shop INTEGER, amount DECIMAL(9,2), units INTEGER);
INSERT INTO sales VALUES (1, 10, 1), (1, 20, 2), (1, NULL, 4), (2, NULL, 5), (9, 7, 0), (NULL, 3, 0);

SELECT /*+ PLACE_GROUP_BY */ town, COUNT(*), COUNT(amount), SUM(amount), AVG(amount) = 15, MAX(staff)
FROM sales JOIN shops USING (shop) GROUP BY town ORDER BY town;
--| Ayr | 6 | 4 | 60.00 | true | 6
--| Bath | 1 | 0 | NULL | NULL | 2
--> plan HASH GROUP BY
--> plan HASH GROUP BY

-- A row that an outer join adds is one row, with no value.
SELECT /*+ PLACE_GROUP_BY */ town, COUNT(*), COUNT(units), SUM(units)
FROM shops LEFT JOIN sales USING (shop) GROUP BY town ORDER BY town;
--| Ayr | 6 | 6 | 14
--| Bath | 1 | 1 | 5
--| Cork | 1 | 0 | NULL
--| Derry | 1 | 0 | NULL
--> plan HASH GROUP BY
--> plan HASH GROUP BY

SELECT town, SUM(COALESCE(units, 100)) FROM shops LEFT JOIN sales USING (shop) GROUP BY town ORDER BY town;
--| Ayr | 14
--| Bath | 5
--| Cork | 100
--| Derry | 100

SELECT /*+ PLACE_GROUP_BY */ town, SUM(CASE WHEN staff > 5 THEN units ELSE 0 END), SUM(CASE WHEN staff > 5 THEN 1 ELSE 10 END)
FROM sales JOIN shops USING (shop) GROUP BY town ORDER BY town;
--| Ayr | 7 | 33
--| Bath | 0 | 10
--> plan HASH GROUP BY
--> plan HASH GROUP BY

-- Only the join keeps the zeros from the division.
SELECT town, SUM(20 / units) = 70 FROM sales JOIN shops ON sales.shop + 0 = shops.shop AND units < staff * 9
GROUP BY town ORDER BY town;
--| Ayr | true
--| Bath | false

-- A grand total has its row, and a count of zero, even if nothing joins.
SELECT /*+ PLACE_GROUP_BY */ town, COUNT(*), SUM(units) FROM sales JOIN shops USING (shop) WHERE units > 99 GROUP BY ROLLUP (town);
--| NULL | 0 | NULL
--> plan HASH GROUP BY ROLLUP
--> plan HASH GROUP BY

-- With no hint, it is done where many rows meet few keys, and the groups above are dear.
CREATE TABLE people AS SELECT n AS id, 'first ' || n AS given, 'last ' || n AS family, MOD(n, 5) AS land FROM generate_series(0, 999) AS g(n);
CREATE TABLE visits AS SELECT MOD(n, 1000) AS person, 1 AS hours FROM generate_series(1, 200000) AS g(n);

SELECT given, family, SUM(hours) FROM visits JOIN people ON person = id GROUP BY given, family ORDER BY 1 LIMIT 1;
--| first 0 | last 0 | 200
--> plan HASH GROUP BY
--> plan HASH GROUP BY

-- Equal parts are computed once, but no CASE loses its guard.
SELECT units * 2 + 1, units * 2, CASE WHEN units > 0 THEN 20 / units > 5 END, CASE WHEN units <> 0 THEN 20 / units = 4 END
FROM sales WHERE units IN (0, 5) ORDER BY 1;
--| 1 | 0 | NULL | NULL
--| 1 | 0 | NULL | NULL
--| 11 | 10 | false | true

-- An AVG that is taken from a SUM has the same digits as one that is not.
SELECT a.mean = b.mean, a.total FROM (SELECT AVG(amount * 7 / 9) AS mean, SUM(amount * 7 / 9) > 0 AS total FROM sales) a,
  (SELECT AVG(amount * 7 / 9) AS mean FROM sales) b;
--| true | true

SELECT shop, SUM(amount), AVG(amount) FROM sales WHERE shop = 2 GROUP BY shop;
--| 2 | NULL | NULL

-- A sum is divided once only if no quotient would have been rounded.
SELECT SUM(units / 8) = 1.5, SUM(amount / -0.5) = -80 FROM sales;
--| true | true

SELECT SUM(hours / 3) = 200000 * ROUND(1 / 3, 16) FROM visits;
--| true

-- A long sum is bounded in one walk: two for each term would never end.
CREATE TABLE fees (shop INTEGER, fee DECIMAL(5,0));
INSERT INTO fees VALUES (1, 10), (2, 30), (9, 50);

SELECT /*+ PLACE_GROUP_BY */ town, SUM((
  fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee +
  fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee +
  fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee + fee) / 100)
FROM fees JOIN shops USING (shop) GROUP BY town ORDER BY town;
--| Ayr | 9.6
--| Bath | 14.4
--> plan HASH GROUP BY
--> plan HASH GROUP BY
