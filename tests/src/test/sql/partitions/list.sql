CREATE TABLE orders (country VARCHAR(2), n INT) PARTITION BY LIST (country) (
  PARTITION north VALUES ('NO', 'SE'), PARTITION south VALUES ('IT', NULL), PARTITION west VALUES ('PT'));
INSERT INTO orders VALUES ('JP', 0);
--> error 23514: ORDERS & COUNTRY = 'JP' & DEFAULT
ALTER TABLE orders ADD PARTITION again VALUES ('ES', 'SE');
--> error 42P17: AGAIN & 'SE' & NORTH
ALTER TABLE orders ADD PARTITION high VALUES LESS THAN ('ZZ');
--> error 42P17: HIGH & LIST
ALTER TABLE orders ADD PARTITION others VALUES (DEFAULT);
ALTER TABLE orders ADD PARTITION east VALUES ('PL');
--> error 42P17: OTHERS & SPLIT
INSERT INTO orders VALUES ('NO', 1), ('SE', 2), ('IT', 4), (NULL, 8), ('PT', 16), ('JP', 32);
--> restart

SELECT n FROM orders WHERE country IS NULL;
--| 8
--> plan PARTITION LIST SINGLE||2|2
--> reads ORDERS: SOUTH
SELECT SUM(n) FROM orders WHERE country IN ('SE', 'PT');
--| 18
--> plan PARTITION LIST INLIST||KEY(I)|KEY(I)
--> reads ORDERS: NORTH WEST
SELECT n FROM orders WHERE country = 'JP';
--| 32
--> plan PARTITION LIST SINGLE||4|4
SELECT SUM(n) FROM orders WHERE country > 'O';
--| 18
--> plan PARTITION LIST OR||KEY(OR)|KEY(OR)
--> reads ORDERS: NORTH WEST OTHERS
SELECT SUM(n) FROM orders WHERE country NOT IN ('NO', 'SE');
--| 52
--> plan PARTITION LIST ITERATOR||2|4
SELECT n FROM orders WHERE country > ?;
--> unbound
--> plan PARTITION LIST ITERATOR||KEY|KEY
SELECT SUM(n) FROM orders JOIN (VALUES ('IT'), ('NO')) AS v(country) USING (country);
--| 5
--> plan PARTITION LIST SUBQUERY||KEY(SQ)|KEY(SQ)
--> reads ORDERS: NORTH SOUTH

-- The DEFAULT inherits the values of a dropped list.
UPDATE orders PARTITION FOR (NULL) SET country = 'PT' WHERE n = 8;
DELETE FROM orders PARTITION FOR ('IT');
--> count 1
ALTER TABLE orders DROP PARTITION north;
INSERT INTO orders VALUES ('SE', 64);
--> restart
SELECT SUM(n) FROM orders WHERE country IN ('SE', 'PT');
--| 88
--> reads ORDERS: WEST OTHERS

CREATE TABLE stock (site TEXT, floor NUMBER, n INT) PARTITION BY LIST (site, floor) AUTOMATIC (
  PARTITION home VALUES (('a', 1), ('a', 1.5)), PARTITION annex VALUES ('b', NULL));
INSERT INTO stock VALUES ('a', 1, 1), ('a', 2, 2), ('b', NULL, 4), ('A', 2, 8), (NULL, NULL, 16);
INSERT INTO stock VALUES ('a', 2.0, 32), ('a', 1.5, 64);
--> restart
SELECT SUM(n) FROM stock WHERE site = 'a' AND floor = 2;
--| 34
--> plan PARTITION LIST SINGLE||3|3
--> reads STOCK: SYS_P_A_2
SELECT SUM(n) FROM stock WHERE floor IS NULL;
--| 20
--> reads STOCK: ANNEX SYS_P_NULL_NULL
SELECT SUM(n) FROM stock PARTITION FOR ('A', 2);
--| 8
SELECT n FROM stock PARTITION FOR ('a');
--> error 42P17: (SITE, FLOOR) & has 1

CREATE TABLE bad (k INT) PARTITION BY LIST (k) (PARTITION a VALUES (DEFAULT), PARTITION b VALUES (1));
--> error 42P17: partition A & last
CREATE TABLE bad (k INT) PARTITION BY LIST (k) AUTOMATIC (PARTITION a VALUES (DEFAULT));
--> error 42P17: partition A & AUTOMATIC
