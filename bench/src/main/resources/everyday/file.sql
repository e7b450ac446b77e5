-- name: file.parquet-totals
SELECT status, SUM(price * quantity), AVG(weight) FROM '$FILES/orders.parquet' GROUP BY status ORDER BY 1;
-- name: file.parquet-count
SELECT COUNT(*) FROM '$FILES/orders.parquet';
-- name: file.parquet-one-week
SELECT COUNT(*), SUM(price) FROM '$FILES/orders.parquet' WHERE order_date BETWEEN DATE '2023-03-06' AND DATE '2023-03-12';
-- name: file.parquet-few-rows
SELECT id, url, note FROM '$FILES/orders.parquet' WHERE customer_id = 4242 ORDER BY id;
-- name: file.parquet-text
SELECT COUNT(*) FROM '$FILES/orders.parquet' WHERE url LIKE '%newsletter%';
-- name: file.parquet-zstd
SELECT channel, SUM(price), MAX(session_key) FROM '$FILES/zstd.parquet' GROUP BY channel ORDER BY 1;
-- name: file.parquet-star
SELECT s.region, SUM(f.price) FROM '$FILES/orders.parquet' f JOIN calendar c ON f.order_date = c.day
JOIN stores s ON f.store_id = s.id WHERE c.quarter = '2024-Q2' GROUP BY 1 ORDER BY 1;
-- name: file.folders
SELECT COUNT(*), SUM(price) FROM '$FILES/years/*/*.parquet' WHERE yr = 2023;
-- name: file.csv-totals
SELECT channel, COUNT(*), SUM(quantity) FROM '$FILES/orders.csv' GROUP BY channel ORDER BY 1;
-- name: file.load-parquet
-- before
CREATE OR REPLACE TABLE scratch AS SELECT id, order_date, customer_id, price, status, url FROM orders WHERE 1 = 0;
-- timed
INSERT INTO scratch SELECT id, order_date, customer_id, price, status, url FROM '$FILES/orders.parquet' WHERE order_date >= DATE '2024-01-01';
-- check
SELECT COUNT(*), SUM(price), MAX(url) FROM scratch;
-- name: file.load-csv
-- before
CREATE OR REPLACE TABLE scratch AS SELECT * FROM orders WHERE 1 = 0;
-- timed
COPY scratch FROM '$FILES/orders.csv';
-- check
SELECT COUNT(*), SUM(price), MAX(note), MIN(ordered_at) FROM scratch;
-- name: file.write-parquet
COPY (SELECT * FROM orders WHERE order_date >= DATE '2024-10-01') TO '$FILES/$ENGINE.parquet' ${(OVERWRITE TRUE)=>};
-- check
SELECT COUNT(*), SUM(price), MAX(note), MIN(ordered_at) FROM '$FILES/$ENGINE.parquet';
-- name: file.write-csv
COPY (SELECT * FROM orders WHERE order_date >= DATE '2024-10-01') TO '$FILES/$ENGINE.csv' ${(OVERWRITE TRUE)=>};
-- check
SELECT COUNT(*), SUM(quantity), MAX(note), MIN(ordered_at) FROM '$FILES/$ENGINE.csv';
