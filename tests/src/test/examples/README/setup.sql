-- Two years of sales: a hundred shops, each with one sale of 9.90 a day.
CREATE TABLE calendar (day DATE PRIMARY KEY, year INTEGER, month INTEGER);
INSERT INTO calendar
SELECT day, YEAR(day), MONTH(day) FROM (SELECT DATE '2023-01-01' + n AS day FROM generate_series(0, 730) AS g(n));
CREATE TABLE sales (day DATE, shop INTEGER, amount NUMBER(10,2))
PARTITION BY RANGE (day) INTERVAL (INTERVAL '1' MONTH) (PARTITION old VALUES LESS THAN (DATE '2023-01-01'));
INSERT INTO sales SELECT day, shop, 9.90 FROM calendar, generate_series(1, 100) AS g(shop);

-- The exported files that the page loads.
COPY (SELECT * FROM sales WHERE day < DATE '2024-01-01') TO 'orders-2023.csv.gz';
COPY (SELECT * FROM sales WHERE day >= DATE '2024-01-01') TO 'orders-2024.csv.gz';
