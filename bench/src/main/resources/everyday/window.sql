-- name: window.lag
SELECT AVG(order_date - previous), COUNT(previous)
FROM (SELECT order_date, LAG(order_date) OVER (PARTITION BY customer_id ORDER BY id) AS previous FROM orders) w;
-- name: window.top-of-each
SELECT COUNT(*), SUM(price) FROM (SELECT price, ROW_NUMBER() OVER (PARTITION BY product_id ORDER BY price DESC, id) AS place FROM orders) w
WHERE place <= 3;
-- name: window.latest-of-each
SELECT COUNT(*), SUM(quantity) FROM (SELECT quantity FROM orders
  QUALIFY ROW_NUMBER() OVER (PARTITION BY session_key ORDER BY id DESC) = 1) w;
-- name: window.moving-average
SELECT MAX(average) FROM (SELECT AVG(price) OVER (PARTITION BY store_id ORDER BY id ROWS BETWEEN 6 PRECEDING AND CURRENT ROW) AS average FROM orders) w;
-- name: window.running-total
SELECT SUM(total) FROM (SELECT SUM(quantity) OVER (ORDER BY id) AS total FROM orders) w;
-- name: window.share
SELECT COUNT(*) FROM (SELECT price, AVG(price) OVER (PARTITION BY product_id) AS average FROM orders) w WHERE price > average * 1.37;
-- name: window.ranks
SELECT SUM(place), MAX(dense), SUM(tenth) FROM (SELECT RANK() OVER w AS place, DENSE_RANK() OVER w AS dense, NTILE(10) OVER w AS tenth
  FROM orders WINDOW w AS (PARTITION BY channel ORDER BY price)) r;
-- name: window.range
SELECT MAX(week), SUM(dearest) FROM (SELECT SUM(quantity) OVER w AS week, MAX(price) OVER w AS dearest FROM orders
  WINDOW w AS (PARTITION BY store_id ORDER BY order_date RANGE BETWEEN INTERVAL '7' DAY PRECEDING AND CURRENT ROW)) r;
-- name: window.fill-gaps
SELECT SUM(filled) FROM (SELECT LAST_VALUE(discount IGNORE NULLS) OVER (PARTITION BY product_id ORDER BY id) AS filled FROM orders) w;
-- name: window.running-distinct
SELECT SUM(seen) FROM (SELECT COUNT(DISTINCT city) OVER (PARTITION BY country ORDER BY id) AS seen FROM customers) w;
-- name: window.moving-median
SELECT SUM(middle) FROM (SELECT MEDIAN(referrer_id) OVER (ORDER BY born, id ROWS 500 PRECEDING) AS middle FROM customers) w;
-- name: window.over-groups
SELECT order_date, total, SUM(total) OVER (ORDER BY order_date), total - LAG(total, 7) OVER (ORDER BY order_date)
FROM (SELECT order_date, SUM(price) AS total FROM orders GROUP BY order_date) d ORDER BY 1;
