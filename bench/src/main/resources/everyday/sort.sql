-- name: sort.latest
SELECT * FROM orders ORDER BY order_date DESC, id DESC LIMIT 20;
-- name: sort.earliest-of-a-kind
SELECT id, ordered_at, price FROM orders WHERE status = 'returned' ORDER BY ordered_at, id LIMIT 100;
-- name: sort.top-wide
SELECT * FROM orders ORDER BY price DESC, id LIMIT 50;
-- name: sort.top-computed
SELECT id, price * quantity AS total, url FROM orders ORDER BY total DESC, id LIMIT 10;
-- name: sort.top-text
SELECT session_key, id FROM orders ORDER BY session_key, id LIMIT 10;
-- name: sort.deep-page
SELECT id, tracking FROM orders ORDER BY tracking LIMIT 20 OFFSET 100000;
-- name: sort.first-rows
SELECT COUNT(*) FROM (SELECT * FROM orders WHERE quantity = 7 LIMIT 1000) f;
-- name: sort.all-numbers
SELECT SUM(MOD(place * id, 1009)) FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY tracking, id) AS place FROM orders) s;
-- name: sort.all-text
SELECT SUM(MOD(place * id, 1009)) FROM (SELECT id, ROW_NUMBER() OVER (ORDER BY country, email, id) AS place FROM customers) s;
-- name: sort.distinct-on
SELECT COUNT(*), SUM(price) FROM (SELECT DISTINCT ON (customer_id) customer_id, price FROM orders ORDER BY customer_id, id DESC) l;
