-- name: change.create-as
CREATE OR REPLACE TABLE scratch AS SELECT * FROM orders WHERE order_date >= DATE '2024-10-01';
-- check
SELECT COUNT(*), SUM(price), MAX(note) FROM scratch;
-- name: change.summarize
CREATE OR REPLACE TABLE scratch AS SELECT order_date, store_id, channel, COUNT(*) AS orders, SUM(price) AS total FROM orders GROUP BY 1, 2, 3;
-- check
SELECT COUNT(*), SUM(orders), SUM(total) FROM scratch;
-- name: change.update-column
-- setup
CREATE OR REPLACE TABLE scratch AS SELECT * FROM orders WHERE order_date >= DATE '2024-07-01';
-- timed
UPDATE scratch SET price = price + 1 WHERE MOD(id, 8) = 0;
-- check
SELECT COUNT(*), SUM(price), MAX(note) FROM scratch;
-- name: change.update-row
-- setup
CREATE OR REPLACE TABLE scratch AS SELECT * FROM customers;
-- timed
UPDATE scratch SET balance = balance + 1, city = 'Moved' WHERE id = 4242;
-- check
SELECT SUM(balance), COUNT(city) FROM scratch;
-- name: change.update-from
-- setup
CREATE OR REPLACE TABLE scratch AS SELECT * FROM customers;
-- timed
UPDATE scratch SET balance = balance + t.total
FROM (SELECT customer_id, SUM(price) AS total FROM orders WHERE order_date >= DATE '2024-12-01' GROUP BY 1) t WHERE id = t.customer_id;
-- check
SELECT SUM(balance), MAX(email) FROM scratch;
-- name: change.small-merge
-- setup
CREATE OR REPLACE TABLE scratch AS SELECT * FROM customers;
-- timed
MERGE INTO scratch c USING (SELECT id * 7 - 700 AS id, name FROM products WHERE id <= 1000) s ON c.id = s.id
WHEN MATCHED THEN UPDATE SET balance = c.balance + 1
WHEN NOT MATCHED THEN INSERT (id, name, balance) VALUES (s.id, s.name, 0);
-- check
SELECT COUNT(*), SUM(balance), MAX(name) FROM scratch;
-- name: change.delete
-- before
CREATE OR REPLACE TABLE scratch AS SELECT id, order_date, price, status FROM orders WHERE order_date >= DATE '2024-01-01';
-- timed
DELETE FROM scratch WHERE status = 'returned';
-- check
SELECT COUNT(*), SUM(price) FROM scratch;
-- name: change.insert-row
-- setup
CREATE OR REPLACE TABLE scratch AS SELECT * FROM customers;
-- timed
INSERT INTO scratch (id, name, balance) VALUES (0, 'Walk-in', 1);
-- check
SELECT COUNT(*), SUM(balance) FROM scratch;
-- name: change.insert-with-key
-- before
CREATE OR REPLACE TABLE scratch (id BIGINT PRIMARY KEY, customer_id INTEGER NOT NULL, price DECIMAL(10,2) CHECK (price > 0));
-- timed
INSERT INTO scratch SELECT id, customer_id, price FROM orders WHERE order_date >= DATE '2024-07-01';
-- check
SELECT COUNT(*), SUM(price) FROM scratch;
