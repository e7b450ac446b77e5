CREATE TABLE orders (id INTEGER NOT NULL, code VARCHAR(3), price NUMBER(4,2), items SMALLINT, placed DATE)
PARTITION BY RANGE (id) (PARTITION only_one VALUES LESS THAN (200000));
INSERT INTO orders (id, code) VALUES (0, 'abc');

-- The bad row comes after many good ones.
INSERT INTO orders (id) SELECT n FROM generate_series(1, 200000) AS g(n);
--> error 23514: ORDERS & 200000

INSERT INTO orders (code) VALUES ('x');
--> error 23502: ID & NULL

INSERT INTO orders (id, code) VALUES (1, 'ok'), (2, 'long');
--> error 22001: CODE & long

-- Rounding carries it over the limit.
INSERT INTO orders (id, price) VALUES (1, 99.995);
--> error 22003: PRICE & 99.995

INSERT INTO orders (id, items) VALUES (1, 32768);
--> error 22003: ITEMS & 32768

INSERT INTO orders (id, items) VALUES (1, 'some');
--> error 22018: ITEMS & some

INSERT INTO orders (id, placed) VALUES (1, TIMESTAMP '2024-01-01 09:30:00');
--> error 22008: PLACED & TIMESTAMP & TRUNC

SELECT 1 / id FROM orders;
--> error 22012: zero

SELECT 9223372036854775807 + (id + 1) FROM orders;
--> error 22003: BIGINT

SELECT CAST(code AS INTEGER) FROM orders;
--> error 22018: abc

SELECT TO_DATE('2023-02-29', 'YYYY-MM-DD') FROM orders;
--> error 22008: 2023-02-29
--> restart

SELECT id, code FROM orders;
--| 0 | abc

-- The clock alone may lose its time of day.
INSERT INTO orders (id, placed) VALUES (1, SYSDATE);
--> count 1
