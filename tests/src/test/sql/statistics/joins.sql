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
