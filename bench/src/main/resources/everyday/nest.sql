-- name: nest.in
SELECT COUNT(*), SUM(price) FROM orders WHERE customer_id IN (SELECT id FROM customers WHERE balance < 0);
-- name: nest.not-in
SELECT COUNT(*) FROM sessions WHERE session_key NOT IN (SELECT session_key FROM orders WHERE status = 'returned');
-- name: nest.not-exists
SELECT country, COUNT(*) FROM customers c
WHERE NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id AND o.order_date >= DATE '2024-06-01') GROUP BY 1 ORDER BY 1;
-- name: nest.exists-later
SELECT COUNT(*) FROM orders a WHERE a.status = 'lost' AND a.customer_id > 1
AND EXISTS (SELECT 1 FROM orders b WHERE b.customer_id = a.customer_id AND b.id > a.id);
-- name: nest.above-average
SELECT COUNT(*) FROM orders o WHERE price > (SELECT AVG(price) * 1.37 FROM orders i WHERE i.product_id = o.product_id);
-- name: nest.scalar-columns
SELECT SUM(bought), MAX(latest) FROM (SELECT (SELECT COUNT(*) FROM orders o WHERE o.product_id = p.id) AS bought,
  (SELECT MAX(order_date) FROM orders o WHERE o.product_id = p.id) AS latest FROM products p) s;
-- name: nest.lateral-top
SELECT SUM(t.price) FROM stores s, LATERAL (SELECT price FROM orders o WHERE o.store_id = s.id ORDER BY price DESC LIMIT 3) t;
-- name: nest.union
SELECT COUNT(*) FROM (SELECT customer_id, channel FROM orders WHERE is_gift UNION SELECT customer_id, channel FROM orders WHERE quantity > 40) u;
-- name: nest.except
SELECT COUNT(*) FROM (SELECT customer_id FROM orders WHERE channel = 'web' EXCEPT SELECT customer_id FROM orders WHERE channel = 'app') e;
-- name: nest.intersect
SELECT COUNT(*) FROM (SELECT url FROM orders WHERE status = 'lost' INTERSECT SELECT url FROM orders WHERE status = 'cancelled') i;
-- name: nest.cohorts
WITH firsts AS (SELECT customer_id, MIN(order_date) AS first_day FROM orders GROUP BY customer_id)
SELECT YEAR(first_day), QUARTER(first_day), DATEDIFF('month', first_day, order_date), COUNT(*)
FROM orders o JOIN firsts f ON o.customer_id = f.customer_id GROUP BY 1, 2, 3 ORDER BY 1, 2, 3;
-- name: nest.with-twice
WITH totals AS (SELECT product_id, store_id, SUM(price) AS total FROM orders GROUP BY 1, 2)
SELECT COUNT(*) FROM totals WHERE total > (SELECT AVG(total) * 3 FROM totals);
-- name: nest.recursive
WITH RECURSIVE tree (id, depth) AS (SELECT id, 0 FROM customers WHERE referrer_id IS NULL
  UNION ALL SELECT c.id, depth + 1 FROM customers c JOIN tree t ON c.referrer_id = t.id)
SELECT depth, COUNT(*) FROM tree GROUP BY depth ORDER BY 1;
