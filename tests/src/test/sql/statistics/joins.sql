-- Nine orders in ten come from one customer.
CREATE TABLE orders AS
SELECT CASE WHEN MOD(n, 10) > 0 THEN 1 ELSE MOD(n / 10, 100) + 1 END::INTEGER AS customer, MOD(n, 50)::INTEGER + 1 AS product
FROM generate_series(1, 100000) AS g(n);
CREATE TABLE customers AS SELECT n AS id, CASE WHEN n > 95 THEN 'south' ELSE 'north' END AS region FROM generate_series(1, 100) AS g(n);
CREATE TABLE products AS SELECT n AS id, GREATEST(n, 46) AS kind FROM generate_series(1, 50) AS g(n);

EXPLAIN PLAN FOR SELECT * FROM orders JOIN customers c ON c.id = customer JOIN products p ON p.id = product WHERE region = 'south' AND kind = 46;
SELECT object_name FROM plan_table WHERE object_name IS NOT NULL ORDER BY id;
--| CUSTOMERS
--| PRODUCTS
--| ORDERS
--> once

EXEC DBMS_STATS.GATHER_SCHEMA_STATS(USER);

-- The region turns out to be rare and the kind common, so the customers are now joined first.
EXPLAIN PLAN SET STATEMENT_ID = 'order' FOR
SELECT * FROM orders JOIN customers c ON c.id = customer JOIN products p ON p.id = product WHERE region = 'south' AND kind = 46;
SELECT object_name FROM plan_table WHERE statement_id = 'order' AND object_name IS NOT NULL ORDER BY id;
--| PRODUCTS
--| CUSTOMERS
--| ORDERS
--> once

EXPLAIN PLAN SET STATEMENT_ID = 'frequent' FOR SELECT * FROM orders JOIN customers ON id = customer WHERE id <= 2;
EXPLAIN PLAN SET STATEMENT_ID = 'rare' FOR SELECT * FROM orders JOIN customers ON id = customer WHERE id > 50;
EXPLAIN PLAN SET STATEMENT_ID = 'self' FOR SELECT * FROM orders a JOIN orders b ON a.customer = b.customer;
EXPLAIN PLAN SET STATEMENT_ID = 'grouped' FOR
SELECT * FROM (SELECT customer, COUNT(*) FROM orders GROUP BY customer) JOIN customers ON id = customer WHERE id <= 2;
SELECT statement_id, cardinality FROM plan_table WHERE id = 0 AND statement_id <> 'order' ORDER BY 1;
--| frequent | 90200
--| grouped | 2
--| rare | 5000
--| self | 8119000000
--> once

-- Rows that came after the gather are estimated by their own bounds.
INSERT INTO orders SELECT 200 + MOD(n, 10), 1 FROM generate_series(1, 5000) AS g(n);
EXPLAIN PLAN SET STATEMENT_ID = 'later' FOR SELECT * FROM orders WHERE customer >= 205;
SELECT cardinality FROM plan_table WHERE id = 0 AND statement_id = 'later';
--| 2500
--> once

-- Every kind of value has a place in a histogram, and can be compared with another type's.
CREATE TABLE odd AS
SELECT MOD(n, 50) = 0 AS rare, CASE MOD(n, 4) WHEN 0 THEN 'NaN'::DOUBLE WHEN 1 THEN '-Infinity'::DOUBLE ELSE n END AS real_number,
  RPAD('é', 60, 'x') || CASE WHEN n > 300 THEN 0 ELSE n END AS long_text, DATE '2020-01-01' + MOD(n * n, 700) AS day,
  CAST(NULL AS INTEGER) AS nothing
FROM generate_series(1, 1000) AS g(n);
EXEC DBMS_STATS.GATHER_TABLE_STATS(USER, 'odd', method_opt => 'FOR ALL COLUMNS SIZE 40');
EXPLAIN PLAN SET STATEMENT_ID = 'odd 1' FOR SELECT * FROM odd WHERE rare;
EXPLAIN PLAN SET STATEMENT_ID = 'odd 2' FOR SELECT * FROM odd WHERE real_number = 'NaN'::DOUBLE;
EXPLAIN PLAN SET STATEMENT_ID = 'odd 3' FOR SELECT * FROM odd WHERE long_text = RPAD('é', 60, 'x') || '0';
EXPLAIN PLAN SET STATEMENT_ID = 'odd 4' FOR SELECT * FROM odd WHERE nothing IS NULL AND day < TIMESTAMP '2030-01-01 12:00:00';
SELECT cardinality FROM plan_table WHERE id = 0 AND statement_id LIKE 'odd%' ORDER BY statement_id;
--| 20
--| 250
--| 700
--| 1000
--> once

SELECT COUNT(*) FROM odd a JOIN odd b ON a.real_number = b.real_number AND a.long_text = b.long_text AND a.rare = b.rare
JOIN customers ON id = a.real_number WHERE a.real_number BETWEEN -1 AND 3 AND b.long_text LIKE 'é%';
--| 2
