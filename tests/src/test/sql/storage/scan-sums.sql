-- A scan adds up a column that is only summed, counted or averaged. The totals are those of the rows.

CREATE TABLE loads AS
SELECT n AS id, MOD(n, 7) - 3 AS small, CAST(n / 4 AS DECIMAL(9,2)) AS price, CAST(1000 * n AS NUMBER) AS grams, NULLIF(MOD(n, 2), 0) AS odd
FROM generate_series(1, 8192) t (n);

SELECT SUM(small), COUNT(small), SUM(price), AVG(price), SUM(grams), AVG(grams), SUM(odd), COUNT(odd), COUNT(*) FROM loads;
--| -3 | 8192 | 8389632.00 | 1024.125 | 33558528000 | 4096500 | 4096 | 4096 | 8192
SELECT SUM(id), AVG(id), COUNT(id), MAX(price) FROM loads WHERE odd = 1;
--| 16777216 | 4096 | 4096 | 2047.75
SELECT SUM(id), MIN(id), SUM(DISTINCT small), SUM(price) FILTER (WHERE odd = 1) FROM loads;
--| 33558528 | 1 | 0 | 4194304.00

CREATE TABLE kinds (odd INTEGER PRIMARY KEY, name VARCHAR(9));
INSERT INTO kinds VALUES (1, 'odd'), (2, 'other');
DELETE FROM loads WHERE id = 1;
SELECT SUM(id), COUNT(id) FROM loads JOIN kinds USING (odd) WHERE name = 'odd';
--| 16777215 | 4095
