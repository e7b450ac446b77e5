-- name: text.contains
SELECT COUNT(*) FROM orders WHERE url LIKE '%newsletter%';
-- name: text.long-like
SELECT COUNT(*), SUM(price) FROM orders WHERE note LIKE '%neighbour%number 12%';
-- name: text.ignoring-case
SELECT COUNT(*) FROM orders WHERE note ILIKE '%SIDE DOOR%';
-- name: text.prefix
SELECT COUNT(*) FROM orders WHERE session_key LIKE 'ab%';
-- name: text.equality
SELECT COUNT(*), SUM(price) FROM orders WHERE session_key = 'c4ca4238a0b923820dcc509a6f75849b';
-- name: text.regex-match
SELECT COUNT(*) FROM orders WHERE ${REGEXP_LIKE=>regexp_matches}(note, 'call 0[0-9]*77 before (9|10)');
-- name: text.regex-capture
SELECT ${REGEXP_SUBSTR(url, '^https?://(?:www\.)?([^/]+)/', 1, 1, 'c', 1)=>regexp_extract(url, '^https?://(?:www\.)?([^/]+)/', 1)} AS host,
  COUNT(*) FROM orders WHERE order_date >= DATE '2024-01-01' GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10;
-- name: text.regex-replace
SELECT MAX(REGEXP_REPLACE(email, '[0-9]+', '#'${=>, 'g'})), SUM(LENGTH(REGEXP_REPLACE(name, '[aeiou]', ''${=>, 'g'}))) FROM customers;
-- name: text.upper-concat
SELECT MAX(UPPER(status) || '/' || channel || '/' || session_key) FROM orders;
-- name: text.lower
SELECT COUNT(*) FROM orders WHERE LOWER(note) LIKE 'please ring%';
-- name: text.lengths
SELECT AVG(LENGTH(url)), MAX(LENGTH(note)), MIN(session_key) FROM orders;
-- name: text.substring
SELECT SUBSTR(session_key, 1, 2) AS bucket, COUNT(*) FROM orders GROUP BY 1 ORDER BY 1;
-- name: text.split
SELECT SPLIT_PART(url, '/', 3) AS host, SUM(price) FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 10;
-- name: text.replace-trim
SELECT SUM(LENGTH(TRIM(REPLACE(note, 'Please', '')))), SUM(INSTR(note, 'call')) FROM orders;
-- name: text.number-to-text
SELECT MAX(LPAD(CAST(customer_id AS VARCHAR), 9, '0') || '-' || CAST(price AS VARCHAR)) FROM orders;
-- name: text.text-to-number
SELECT SUM(CAST(SUBSTR(coupon, 6) AS INTEGER)) FROM orders;
-- name: text.date-mask
SELECT ${TO_CHAR(ordered_at, 'YYYY-MM HH24')=>strftime(ordered_at, '%Y-%m %H')} AS label, COUNT(*) FROM orders GROUP BY 1 ORDER BY 1;
-- name: text.hash
SELECT MIN(MD5(email)) FROM customers;
