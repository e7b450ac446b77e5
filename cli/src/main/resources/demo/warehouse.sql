-- A small retail warehouse: two years of sales, and the three dimensions that describe them.
-- All rows come from arithmetic on generate_series, so they are the same every time.

-- One row for each day from 2023 to 2025.
CREATE TABLE calendar (
  day DATE NOT NULL, day_number INTEGER, year INTEGER, month INTEGER, event VARCHAR(14));

INSERT INTO calendar
SELECT day, n, EXTRACT(YEAR FROM day), EXTRACT(MONTH FROM day),
       CASE WHEN EXTRACT(MONTH FROM day) = 12 AND EXTRACT(DAY FROM day) BETWEEN 18 AND 24
            THEN 'Christmas week' END
FROM (SELECT n, DATE '2022-12-31' + n AS day FROM generate_series(1, 1096) AS g(n)) days;

-- 20,000 products of 1,000 brands.
CREATE TABLE products (product_id INTEGER NOT NULL, brand VARCHAR(9), department VARCHAR(10));

INSERT INTO products
SELECT n,
       'Brand ' || LPAD(CAST(MOD(n, 1000) AS VARCHAR), 3, '0'),
       CASE MOD(n, 4) WHEN 0 THEN 'Grocery' WHEN 1 THEN 'Garden' WHEN 2 THEN 'Kitchen' ELSE 'Toys' END
FROM generate_series(1, 20000) AS g(n);

-- 200 stores in four regions.
CREATE TABLE stores (store_id INTEGER NOT NULL, region VARCHAR(5), format VARCHAR(11));

INSERT INTO stores
SELECT n,
       CASE MOD(n, 4) WHEN 0 THEN 'North' WHEN 1 THEN 'East' WHEN 2 THEN 'South' ELSE 'West' END,
       CASE MOD(n, 3) WHEN 0 THEN 'Corner shop' WHEN 1 THEN 'High street' ELSE 'Superstore' END
FROM generate_series(1, 200) AS g(n);

-- The facts, a month to a partition. Each bound is the first day that the partition does not hold.
CREATE TABLE sales (
  day        DATE NOT NULL,
  product_id INTEGER NOT NULL,
  store_id   INTEGER NOT NULL,
  quantity   SMALLINT,
  amount     DECIMAL(9,2)
) PARTITION BY RANGE (day) (
  PARTITION jan_2023 VALUES LESS THAN (DATE '2023-02-01'),
  PARTITION feb_2023 VALUES LESS THAN (DATE '2023-03-01'),
  PARTITION mar_2023 VALUES LESS THAN (DATE '2023-04-01'),
  PARTITION apr_2023 VALUES LESS THAN (DATE '2023-05-01'),
  PARTITION may_2023 VALUES LESS THAN (DATE '2023-06-01'),
  PARTITION jun_2023 VALUES LESS THAN (DATE '2023-07-01'),
  PARTITION jul_2023 VALUES LESS THAN (DATE '2023-08-01'),
  PARTITION aug_2023 VALUES LESS THAN (DATE '2023-09-01'),
  PARTITION sep_2023 VALUES LESS THAN (DATE '2023-10-01'),
  PARTITION oct_2023 VALUES LESS THAN (DATE '2023-11-01'),
  PARTITION nov_2023 VALUES LESS THAN (DATE '2023-12-01'),
  PARTITION dec_2023 VALUES LESS THAN (DATE '2024-01-01'),
  PARTITION jan_2024 VALUES LESS THAN (DATE '2024-02-01'),
  PARTITION feb_2024 VALUES LESS THAN (DATE '2024-03-01'),
  PARTITION mar_2024 VALUES LESS THAN (DATE '2024-04-01'),
  PARTITION apr_2024 VALUES LESS THAN (DATE '2024-05-01'),
  PARTITION may_2024 VALUES LESS THAN (DATE '2024-06-01'),
  PARTITION jun_2024 VALUES LESS THAN (DATE '2024-07-01'),
  PARTITION jul_2024 VALUES LESS THAN (DATE '2024-08-01'),
  PARTITION aug_2024 VALUES LESS THAN (DATE '2024-09-01'),
  PARTITION sep_2024 VALUES LESS THAN (DATE '2024-10-01'),
  PARTITION oct_2024 VALUES LESS THAN (DATE '2024-11-01'),
  PARTITION nov_2024 VALUES LESS THAN (DATE '2024-12-01'),
  PARTITION dec_2024 VALUES LESS THAN (DATE '2025-01-01')
);

-- LOCAL: each partition has its own part of the index, which comes and goes with it.
CREATE BITMAP INDEX sales_product ON sales (product_id) LOCAL;
CREATE BITMAP INDEX sales_store ON sales (store_id) LOCAL;

-- 5,000 sales a day. The cube of a ticket number, modulo a large prime, serves as a random number.
INSERT INTO sales
SELECT day,
       1 + MOD(dice, 20000),
       1 + MOD(MOD(dice, 999983), 200),
       1 + MOD(dice, 7),
       (1 + MOD(dice, 7)) * (1.99 + MOD(dice, 25))
FROM (SELECT day, MOD(MOD(ticket * ticket, 2147483647) * ticket, 2147483647) AS dice
      FROM (SELECT c.day, c.day_number * 100003 + n AS ticket
            FROM calendar c, generate_series(1, 5000) AS g(n)
            WHERE c.year < 2025) tickets) rolls;
