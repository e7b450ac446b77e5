-- name: group.few
SELECT status, channel, COUNT(*), SUM(quantity), SUM(price * quantity), SUM(price * quantity * (1 - discount)), AVG(price)
FROM orders GROUP BY status, channel ORDER BY 1, 2;
-- name: group.sums-of-case
SELECT store_id, SUM(CASE WHEN status = 'returned' THEN price ELSE 0 END), SUM(CASE WHEN quantity > 25 THEN quantity END),
  SUM(CASE WHEN is_gift THEN 1 WHEN discount > 0.2 THEN 2 ELSE 0 END)
FROM orders GROUP BY store_id ORDER BY 1;
-- name: group.filters
SELECT channel, COUNT(*) FILTER (WHERE coupon IS NULL), SUM(price) FILTER (WHERE quantity < 10), MAX(weight) FILTER (WHERE is_gift)
FROM orders GROUP BY channel ORDER BY 1;
-- name: group.year-month
SELECT EXTRACT(YEAR FROM shipped_date), EXTRACT(MONTH FROM shipped_date), SUM(price) FROM orders GROUP BY 1, 2 ORDER BY 1, 2;
-- name: group.weeks
SELECT CAST(DATE_TRUNC('week', ordered_at) AS DATE), COUNT(*), AVG(quantity) FROM orders GROUP BY 1 ORDER BY 1;
-- name: group.bands
SELECT CASE WHEN price < 50 THEN 'low' WHEN price < 300 THEN 'middle' ELSE 'high' END AS band, FLOOR(weight / 100), COUNT(*)
FROM orders GROUP BY 1, 2 ORDER BY 1, 2;
-- name: group.products
SELECT product_id, SUM(price), MIN(order_date), MAX(quantity) FROM orders GROUP BY product_id ORDER BY 2 DESC, 1 LIMIT 20;
-- name: group.customers
SELECT customer_id, COUNT(*), SUM(price) FROM orders GROUP BY customer_id HAVING COUNT(*) > 18 ORDER BY 3 DESC, 1 LIMIT 20;
-- name: group.urls
SELECT url, COUNT(*), SUM(quantity) FROM orders GROUP BY url ORDER BY 2 DESC, 1 LIMIT 20;
-- name: group.sessions
SELECT session_key, COUNT(*), MAX(price) FROM orders GROUP BY session_key ORDER BY 2 DESC, 1 LIMIT 20;
-- name: group.nullable-text
SELECT coupon, status, AVG(price) FROM orders GROUP BY coupon, status ORDER BY 1, 2;
-- name: group.six-keys
SELECT COUNT(*), MAX(orders) FROM (SELECT COUNT(*) AS orders FROM orders
  GROUP BY order_date, customer_id, product_id, store_id, status, channel) g;
-- name: group.duplicates
SELECT COUNT(*) FROM (SELECT tracking FROM orders GROUP BY tracking HAVING COUNT(*) > 1) g;
-- name: group.distinct
SELECT COUNT(*) FROM (SELECT DISTINCT store_id, product_id FROM orders) d;
-- name: group.count-distinct
SELECT COUNT(DISTINCT customer_id) FROM orders;
-- name: group.distinct-by-group
SELECT store_id, COUNT(DISTINCT customer_id), COUNT(DISTINCT product_id), SUM(price) FROM orders GROUP BY store_id ORDER BY 1;
-- name: group.distinct-text
SELECT channel, COUNT(DISTINCT session_key) FROM orders GROUP BY channel ORDER BY 1;
-- name: group.approximate
SELECT channel, APPROX_COUNT_DISTINCT(tracking) > COUNT(*) / 3 FROM orders GROUP BY channel ORDER BY 1;
-- name: group.median
SELECT store_id, MEDIAN(quantity), MEDIAN(weight) FROM orders GROUP BY store_id ORDER BY 1;
-- name: group.percentiles
SELECT PERCENTILE_DISC(0.9) WITHIN GROUP (ORDER BY price), PERCENTILE_CONT(0.99) WITHIN GROUP (ORDER BY weight) FROM orders;
-- name: group.mode
SELECT channel, MODE() WITHIN GROUP (ORDER BY customer_id) FROM orders GROUP BY channel ORDER BY 1;
-- name: group.list
SELECT MAX(LENGTH(ids)), MIN(ids) FROM (SELECT STRING_AGG(name, ',' ORDER BY id) AS ids FROM customers GROUP BY city) g;
-- name: group.latest-value
SELECT product_id, MAX_BY(status, id), MIN_BY(price, id) FROM orders GROUP BY product_id ORDER BY 1 LIMIT 50;
-- name: group.rollup
SELECT channel, status, store_id, SUM(price), GROUPING(channel, status, store_id) FROM orders
GROUP BY ROLLUP (channel, status, store_id) ORDER BY 5, 1, 2, 3;
-- name: group.cube
SELECT channel, is_gift, quantity, COUNT(*), AVG(weight) FROM orders GROUP BY CUBE (channel, is_gift, quantity) ORDER BY 1, 2, 3;
-- name: group.pivot
SELECT * FROM (SELECT store_id, channel, price FROM orders) o PIVOT (SUM(price) FOR channel IN ('web', 'app', 'phone')) ORDER BY 1;
-- name: group.unpivot
SELECT measure, SUM(amount) FROM (SELECT quantity, store_id, product_id FROM orders) o
UNPIVOT (amount FOR measure IN (quantity AS 'q', store_id AS 's', product_id AS 'p')) GROUP BY measure ORDER BY 1;
