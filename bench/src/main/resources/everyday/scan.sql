-- name: scan.count
SELECT COUNT(*), COUNT(discount), COUNT(coupon) FROM orders;
-- name: scan.sums
SELECT SUM(quantity), SUM(price), AVG(discount) FROM orders;
-- name: scan.doubles
SELECT SUM(weight), AVG(weight * quantity), MAX(weight) FROM orders WHERE channel <> 'app';
-- name: scan.extremes
SELECT MIN(price), MAX(tracking), MIN(order_date), MAX(id) FROM orders;
-- name: scan.last-of-a-kind
SELECT MAX(order_date), MAX(id) FROM orders WHERE status = 'lost' AND is_gift;
-- name: scan.revenue
SELECT SUM(price * quantity * (1 - COALESCE(discount, 0))) FROM orders WHERE quantity BETWEEN 5 AND 40;
-- name: scan.division
SELECT SUM(price / quantity), AVG(quantity / price) FROM orders;
-- name: scan.rounding
SELECT SUM(ROUND(price * 1.19, 1)), SUM(FLOOR(price)), SUM(ABS(quantity - 20)), SUM(MOD(tracking, 10)) FROM orders;
-- name: scan.mathematics
SELECT SUM(SQRT(weight)), AVG(LN(weight + 1)), MAX(POWER(weight, 2)) FROM orders;
-- name: scan.wide-equality
SELECT id, price FROM orders WHERE tracking IN (123456789012345, 7) OR tracking = 2147483647000003;
-- name: scan.one-row
SELECT * FROM orders WHERE id = 654321;
-- name: scan.one-customer
SELECT order_date, price, status FROM orders WHERE customer_id = 4242 ORDER BY id;
-- name: scan.in-list
SELECT COUNT(*), SUM(price) FROM orders WHERE product_id IN (3, 58, 211, 977, 1500, 4096, 7001, 12000, 15555);
-- name: scan.disjunction
SELECT COUNT(*), SUM(quantity) FROM orders WHERE price > 450 OR (quantity < 3 AND status = 'returned') OR coupon IS NOT NULL;
-- name: scan.two-columns
SELECT COUNT(*), AVG(shipped_date - order_date) FROM orders WHERE shipped_date > order_date + 7 AND quantity > discount * 100;
-- name: scan.time-of-day
SELECT COUNT(*), SUM(price) FROM orders WHERE EXTRACT(HOUR FROM ordered_at) BETWEEN 9 AND 17 AND EXTRACT(DOW FROM order_date) = 5;
-- name: scan.statistics
SELECT STDDEV_SAMP(price), VAR_POP(weight), CORR(price, quantity), REGR_SLOPE(weight, price) FROM orders;
-- name: scan.greatest
SELECT SUM(GREATEST(quantity, 10)), SUM(LEAST(price, 100)), COUNT(NULLIF(store_id, 7)) FROM orders;
-- name: scan.fetch
SELECT id, order_date, customer_id, price, status, url FROM orders WHERE store_id <= 2 ORDER BY id;
