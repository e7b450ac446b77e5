-- Joins on more keys than a runtime filter lists, which lie far apart: the scan gets a Bloom filter.
CREATE TABLE member AS
SELECT n, n * n * 1000003 AS id, CAST(n * n * 1000003 AS NUMBER) AS serial, CAST(n * n AS DECIMAL(16, 2)) * 1.01 AS price,
       CAST(n AS DOUBLE) / 7 AS weight, 'member ' || n AS name, CAST('m' || n AS CHAR(9)) AS code
FROM generate_series(0, 99999) AS g(n);
INSERT INTO member (n) VALUES (-10);

-- Every tenth member, with the key 0 and the NULLs.
CREATE TABLE chosen AS SELECT * FROM member WHERE MOD(n, 10) = 0;

SELECT COUNT(*), SUM(m.n), SUM(c.n) FROM member m JOIN chosen c ON m.id = c.id;
--| 10000 | 499950000 | 499950000
--> once
SELECT COUNT(*), SUM(m.n) FROM member m JOIN chosen c ON m.id IS NOT DISTINCT FROM c.id;
--| 10001 | 499949990
--> once
SELECT COUNT(*), SUM(m.n) FROM member m JOIN chosen c ON m.serial = c.id;
--| 10000 | 499950000
--> once
SELECT COUNT(*), SUM(m.n) FROM member m JOIN chosen c ON m.id = CAST(c.id AS DECIMAL(18, 1));
--| 10000 | 499950000
--> once
SELECT COUNT(*), SUM(m.n) FROM member m WHERE price IN (SELECT price FROM chosen);
--| 10000 | 499950000
--> once
SELECT COUNT(*), SUM(m.n) FROM member m JOIN chosen c ON m.weight = CASE WHEN c.n = 0 THEN -c.weight ELSE c.weight END;
--| 10000 | 499950000
--> once
SELECT COUNT(*), SUM(m.n) FROM member m JOIN chosen c ON m.name IS NOT DISTINCT FROM c.name;
--| 10001 | 499949990
--> once
SELECT COUNT(*), SUM(m.n) FROM member m JOIN chosen c ON m.code = c.code AND m.name = c.name;
--| 10000 | 499950000
--> once

-- The rows come from an index, and some are deleted.
CREATE BITMAP INDEX member_n ON member (n);
DELETE FROM member WHERE n < 100;
--> count 101
SELECT COUNT(*), SUM(m.n) FROM member m JOIN chosen c ON m.name = c.name WHERE m.n < 1000;
--| 90 | 49050
