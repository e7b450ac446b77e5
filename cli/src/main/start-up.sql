-- The launcher and the build of the driver jar run this once, to learn which classes a typical statement loads.
CREATE TABLE facts (day DATE, shop INTEGER, amount NUMBER(10,2)) PARTITION BY RANGE (day) (
  PARTITION old VALUES LESS THAN (DATE '2024-02-01'), PARTITION new VALUES LESS THAN (MAXVALUE));
CREATE BITMAP INDEX facts_shop ON facts (shop) LOCAL;
CREATE TABLE shops (shop INTEGER, region VARCHAR(9));
INSERT INTO shops VALUES (1, 'north'), (2, 'north'), (3, 'south'), (4, 'south');
INSERT INTO facts SELECT DATE '2024-01-01' + MOD(n, 60), MOD(n, 99), n * 0.01 FROM generate_series(1, 10000) AS g(n);
CREATE TABLE calendar AS
SELECT day, MONTH(day) AS month FROM (SELECT DATE '2024-01-01' + n AS day FROM generate_series(0, 59) AS g(n));
SELECT SUM(amount * shop) AS total FROM facts, calendar
WHERE facts.day = calendar.day AND month = 2 AND amount BETWEEN 1 AND 90 AND shop < 50;
SELECT month, region, SUM(amount - f.shop) AS total FROM facts f, shops s, calendar c
WHERE f.shop = s.shop AND f.day = c.day AND (region = 'north' OR region = 'south') AND month >= 1
GROUP BY month, region ORDER BY month, total DESC;
EXPLAIN SELECT COUNT(*) FROM facts WHERE day >= DATE '2024-02-01';
SELECT region, COUNT(*), SUM(amount), AVG(amount) FROM facts f JOIN shops s ON f.shop = s.shop
WHERE region LIKE 'n%' AND amount BETWEEN 1 AND 90 GROUP BY region ORDER BY 2 DESC LIMIT 3;
