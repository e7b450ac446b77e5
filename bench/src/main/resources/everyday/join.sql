-- name: join.star
SELECT c.quarter, s.region, p.category, SUM(o.price) FROM orders o JOIN calendar c ON o.order_date = c.day
JOIN stores s ON o.store_id = s.id JOIN products p ON o.product_id = p.id
WHERE c.quarter LIKE '2023%' AND s.region IN ('Region 1', 'Region 2') GROUP BY 1, 2, 3 ORDER BY 1, 2, 3;
-- name: join.large-dimension
SELECT c.country, COUNT(*), SUM(o.price) FROM orders o JOIN customers c ON o.customer_id = c.id GROUP BY 1 ORDER BY 1;
-- name: join.both-sides
SELECT p.category, SUM(o.quantity * (o.price - p.list_price)) FROM orders o JOIN products p ON o.product_id = p.id
WHERE o.price > p.list_price GROUP BY 1 ORDER BY 1;
-- name: join.text-key
SELECT s.device, SUM(o.price), AVG(s.seconds) FROM orders o JOIN sessions s ON o.session_key = s.session_key GROUP BY 1 ORDER BY 1;
-- name: join.sparse-key
SELECT COUNT(*), SUM(a.price - b.price) FROM orders a JOIN orders b ON a.tracking = b.tracking WHERE b.channel = 'app';
-- name: join.two-keys
SELECT COUNT(*), SUM(o.price) FROM orders o JOIN (SELECT store_id, order_date, MAX(price) AS dearest FROM orders GROUP BY 1, 2) m
ON o.store_id = m.store_id AND o.order_date = m.order_date AND o.price = m.dearest;
-- name: join.next-row
SELECT COUNT(*) FROM orders a JOIN orders b ON b.id = a.id + 1 WHERE a.store_id = b.store_id;
-- name: join.or
SELECT COUNT(*), SUM(o.price) FROM orders o JOIN (SELECT id FROM products WHERE id <= 40) p ON o.product_id = p.id OR o.store_id = p.id;
-- name: join.null-safe
SELECT COUNT(*), SUM(g.uses) FROM orders o JOIN (SELECT coupon, COUNT(*) AS uses FROM orders WHERE store_id = 1 AND quantity < 3 GROUP BY coupon) g
ON o.coupon = g.coupon OR (o.coupon IS NULL AND g.coupon IS NULL) WHERE o.order_date < DATE '2022-07-01';
-- name: join.validity
SELECT SUM(o.quantity * c.cost) FROM orders o JOIN costs c ON o.product_id = c.product_id AND o.order_date BETWEEN c.valid_from AND c.valid_to;
-- name: join.bands
SELECT b.id, COUNT(*) FROM orders o JOIN bands b ON o.price >= b.low AND o.price < b.high GROUP BY 1 ORDER BY 1;
-- name: join.left
SELECT orders, COUNT(*) FROM (SELECT c.id, COUNT(o.id) AS orders FROM customers c
  LEFT JOIN orders o ON o.customer_id = c.id AND o.status = 'returned' GROUP BY c.id) n GROUP BY 1 ORDER BY 1;
-- name: join.full
SELECT COUNT(*), COUNT(a.total), COUNT(b.total)
FROM (SELECT customer_id, SUM(price) AS total FROM orders WHERE order_date < DATE '2022-07-01' GROUP BY 1) a
FULL JOIN (SELECT customer_id, SUM(price) AS total FROM orders WHERE order_date >= DATE '2024-07-01' GROUP BY 1) b
ON a.customer_id = b.customer_id AND 1 = 1;
-- name: join.top-with-names
SELECT o.id, c.name, p.name, o.price FROM orders o JOIN customers c ON o.customer_id = c.id JOIN products p ON o.product_id = p.id
ORDER BY o.ordered_at DESC, o.id LIMIT 25;
-- name: join.wide-groups
SELECT c.id, c.name, c.email, SUM(o.price) AS total FROM customers c JOIN orders o ON o.customer_id = c.id
GROUP BY c.id, c.name, c.email ORDER BY total DESC, c.id LIMIT 10;
-- name: join.many-to-many
SELECT a.channel, b.channel, COUNT(*) FROM orders a JOIN orders b ON a.product_id = b.product_id AND a.order_date = b.order_date
WHERE a.id < b.id AND a.order_date >= DATE '2024-01-01' AND a.product_id > 15000 GROUP BY 1, 2 ORDER BY 1, 2;
