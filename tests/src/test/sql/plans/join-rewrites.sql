-- Rewrites of joins keep the answer. Land 1 is listed twice, and each table has a NULL.

CREATE TABLE lands (land INTEGER, name VARCHAR(9));
INSERT INTO lands VALUES (1, 'north'), (1, 'north'), (2, 'south'), (3, 'east'), (NULL, 'north');
CREATE TABLE buyers AS SELECT n AS buyer, NULLIF(MOD(n, 20), 0) AS land FROM generate_series(0, 39999) AS g(n);
CREATE TABLE sellers AS SELECT n AS seller, NULLIF(MOD(n, 20), 0) AS land FROM generate_series(0, 19) AS g(n);
CREATE TABLE deals AS SELECT MOD(n, 40000) AS buyer, MOD(FLOOR(n / 40000), 20) AS seller FROM generate_series(0, 799999) AS g(n);

-- The query never compares the buyers with the lands, yet those restrict them.
SELECT COUNT(*) FROM deals d, buyers b, sellers s, lands l
WHERE d.buyer = b.buyer AND d.seller = s.seller AND b.land = s.land AND s.land = l.land AND name = 'north';
--| 4000
--> explains "B"."LAND" IN KEYS

-- The lands join one party first. A copy of them narrows the other party, and so the trades.
CREATE TABLE traders AS SELECT n AS trader, NULLIF(MOD(n, 20), 0) AS land FROM generate_series(0, 39999) AS g(n);
CREATE TABLE trades AS SELECT MOD(n, 40000) AS buyer, MOD(n + FLOOR(n / 40000), 40000) AS trader FROM generate_series(0, 799999) AS g(n);

SELECT COUNT(*) FROM trades d, buyers b, traders t, lands l
WHERE d.buyer = b.buyer AND d.trader = t.trader AND b.land = l.land AND t.land = l.land AND name = 'north';
--| 4000
--> plan HASH JOIN*SEMI

-- Two columns of one table that equal a third must equal each other.
SELECT COUNT(*) FROM buyers b, sellers s, lands l WHERE b.buyer = s.land AND b.land = l.land AND s.land = l.land;
--| 4

-- An outer join that keeps only the rows with no match is an anti join.
SELECT COUNT(*), COUNT(name) FROM sellers s LEFT JOIN lands l ON s.land = l.land WHERE l.land IS NULL;
--| 17 | 0
--> plan HASH JOIN*ANTI

-- Here a match can have a NULL too.
SELECT COUNT(*), COUNT(name) FROM sellers s LEFT JOIN lands l ON s.land IS NOT DISTINCT FROM l.land WHERE l.land IS NULL;
--| 17 | 1
--> never HASH JOIN*ANTI

-- A condition that is not true for NULL makes an outer join inner.
SELECT COUNT(*) FROM sellers s LEFT JOIN lands l ON s.land = l.land WHERE COALESCE(l.land, 0) > 1;
--| 2
--> never HASH JOIN*OUTER

SELECT COUNT(*) FROM sellers s LEFT JOIN lands l ON s.land = l.land WHERE COALESCE(l.land, 9) > 1;
--| 19
--> plan HASH JOIN*OUTER

-- A large subquery is searched for the few rows that the joins leave, and is not built.
SELECT COUNT(*) FROM deals d, sellers s WHERE d.seller = s.seller AND s.land = 4
AND EXISTS (SELECT 1 FROM deals o WHERE o.buyer = d.buyer AND o.seller > d.seller + 14);
--| 40000
--> explains "O"."BUYER" IN KEYS

-- So many equal columns are joined by the stated equalities alone.
SELECT COUNT(*), SUM(s13.seller) FROM sellers s0
JOIN sellers s1 ON s1.land = s0.land JOIN sellers s2 ON s2.land = s1.land JOIN sellers s3 ON s3.land = s2.land
JOIN sellers s4 ON s4.land = s3.land JOIN sellers s5 ON s5.land = s4.land JOIN sellers s6 ON s6.land = s5.land
JOIN sellers s7 ON s7.land = s6.land JOIN sellers s8 ON s8.land = s7.land JOIN sellers s9 ON s9.land = s8.land
JOIN sellers s10 ON s10.land = s9.land JOIN sellers s11 ON s11.land = s10.land JOIN sellers s12 ON s12.land = s11.land
JOIN sellers s13 ON s13.land = s12.land;
--| 19 | 190

-- A left join comes after the inner joins that do not read its columns, so that it can build the few rows they leave.
CREATE TABLE sold AS SELECT n AS id, MOD(n, 50) AS item FROM generate_series(1, 1000) AS g(n);
CREATE TABLE returned AS SELECT 3 * n AS id, n AS refund FROM generate_series(1, 300) AS g(n);
CREATE TABLE wanted AS SELECT n AS item, 'item ' || n AS name FROM generate_series(0, 49) AS g(n);
SELECT COUNT(*), SUM(refund) FROM sold s LEFT JOIN returned r ON r.id = s.id JOIN wanted w ON w.item = s.item WHERE name = 'item 7';
--| 20 | 864
--> plan HASH JOIN OUTER
SELECT COUNT(*), SUM(refund) FROM sold s LEFT JOIN returned r ON r.id = s.id JOIN wanted w ON w.item = COALESCE(r.refund, s.item) WHERE name = 'item 7';
--| 15 | 7
--> plan HASH JOIN RIGHT OUTER

-- A branch of a union that a condition rules out is dropped.
SELECT COUNT(*) FROM (SELECT 's' AS kind, id FROM sold UNION ALL SELECT 'r', id FROM returned) WHERE kind = 'r';
--| 300
--> never TABLE ACCESS FULL|SOLD

-- A left join comes before a join that multiplies its rows, unless it can fail: that join is its guard.
CREATE TABLE evens AS SELECT 2 * n AS k, n - 1 AS v FROM generate_series(1, 10) AS g(n);
CREATE TABLE odds AS SELECT 2 * MOD(n, 10) + 1 AS k, n AS z FROM generate_series(1, 1000) AS g(n);
SELECT COUNT(*), MAX(q + z) FROM evens e JOIN odds o ON o.k = e.k
LEFT JOIN (SELECT k, MAX(1 / v) AS q FROM evens GROUP BY k) r ON r.k = e.k JOIN sold s ON s.id = o.z;
--| 0 | NULL
SELECT COUNT(*), MAX(q + z) FROM (
  SELECT z, (SELECT MAX(1 / v) FROM evens r WHERE r.k = e.k) AS q FROM evens e JOIN odds o ON o.k = e.k) JOIN sold s ON s.id = z;
--| 0 | NULL
