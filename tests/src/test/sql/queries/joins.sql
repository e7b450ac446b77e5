-- Keys whose types have no common type of 38 digits are still compared exactly.
CREATE TABLE huge (id INTEGER, k DECIMAL(38,0));
INSERT INTO huge VALUES (1, 1), (2, 99999999999999999999999999999999999999), (4, -100000000), (8, NULL),
  (16, 99999999);

CREATE TABLE fine (k DECIMAL(38,30));
INSERT INTO fine VALUES (1), (0.000000000000000000000000000001), (99999999);

SELECT SUM(id) FROM huge h JOIN fine f ON h.k = f.k;
--| 17

SELECT COUNT(*) FROM huge h FULL JOIN fine f ON h.k = f.k;
--| 6

SELECT COUNT(*) FROM fine WHERE k IN (SELECT k FROM huge);
--| 2

-- A key that is too large to match is not a NULL.
SELECT SUM(id) FROM huge WHERE k NOT IN (SELECT k FROM fine);
--| 6

SELECT COUNT(*) FROM fine WHERE k NOT IN (SELECT k FROM huge WHERE id < 8);
--| 2

SELECT COUNT(*) FROM generate_series(99999999, 100000001) AS g(n) LEFT JOIN fine f ON n = f.k
WHERE f.k IS NULL;
--| 2

-- An EXISTS that does not depend on the outer row stops at its first row.
SELECT COUNT(*) FROM huge WHERE EXISTS (SELECT 1 FROM generate_series(1, 100000000000) AS g(n));
--| 5

SELECT COUNT(*) FROM huge
WHERE NOT EXISTS (SELECT 1 FROM generate_series(1, 100000000000) AS g(n) WHERE n > 10);
--| 0

SELECT SUM(id) FROM huge WHERE id = 1 OR EXISTS (SELECT 1 FROM generate_series(1, 100000000000) AS g(n));
--| 31

SELECT SUM(id) FROM huge WHERE id = 1 OR EXISTS (SELECT 1 FROM fine WHERE k < 0);
--| 1
