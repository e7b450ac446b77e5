-- Enough rows for bit sets and for buckets. 7919 * n runs through all remainders of the primes 100003 and 400009.
CREATE TABLE events AS
SELECT n, MOD(7919 * n, 100003) AS visitor, MOD(7919 * n, 400009) AS item, CASE MOD(n, 3) WHEN 0 THEN 'tap' WHEN 1 THEN 'swipe' END AS kind
FROM generate_series(1, 530000) AS g(n);
INSERT INTO events VALUES (0, NULL, -5, 'shake'), (0, 9000000000, -5, 'shake');

SELECT kind, COUNT(DISTINCT visitor), COUNT(*) FROM events GROUP BY kind ORDER BY 1;
--| shake | 1 | 2
--| swipe | 100003 | 176667
--| tap | 100003 | 176666
--| NULL | 100003 | 176667
SELECT COUNT(*), SUM(item), SUM(times), MAX(times), COUNT(kind) FROM (SELECT item, COUNT(*) AS times, MAX(kind) FILTER (WHERE n = 0) AS kind FROM events GROUP BY item);
--| 400010 | 80003400031 | 530002 | 2 | 1
-- Calls that keep their rows move to buckets at far fewer groups.
SELECT COUNT(*), SUM(middle) FROM (SELECT MEDIAN(n) AS middle FROM events WHERE n BETWEEN 1 AND 100000 GROUP BY MOD(n, 2000));
--| 2000 | 100001000.0
