-- Which statements sort, and in what order.
CREATE TABLE shops (shop BIGINT, region VARCHAR(9), city VARCHAR(9));
INSERT INTO shops VALUES (1, 'west', 'b'), (2, 'east', 'z'), (3, 'west', 'a'), (4, NULL, 'a'),
  (2, 'north', 'z'), (NULL, 'east', 'a'), (9999999999, 'east', 'a');

-- Shop 2 has two rows, and shop 5 has none. Each fact is kept once.
CREATE TABLE sales CLUSTERING sales JOIN shops ON (sales.shop = shops.shop) BY LINEAR ORDER (region, day, city)
AS SELECT * FROM (VALUES (5, 1), (1, 2), (NULL, 0), (3, 2), (4, 1), (2, 9), (1, 1)) AS v(shop, day);
SELECT * FROM sales;
--| 2 | 9
--| 1 | 1
--| 3 | 2
--| 1 | 2
--| 4 | 1
--| NULL | 0
--| 5 | 1
SELECT COUNT(*) FROM sales s JOIN shops d ON s.shop = d.shop WHERE region = 'north';
--| 1
--> plan TABLE ACCESS FULL WITH ZONEMAP|SALES

CREATE TABLE t (k INTEGER, v INTEGER) CLUSTERING BY LINEAR ORDER (v) NO ON LOAD NO ON DATA MOVEMENT
PARTITION BY RANGE (k) (PARTITION low VALUES LESS THAN (10), PARTITION high VALUES LESS THAN (MAXVALUE));
INSERT INTO t VALUES (1, 3), (2, 1), (11, 4), (12, 2);
ALTER TABLE t MOVE;
SELECT v FROM t;
--| 3
--| 1
--| 4
--| 2
ALTER TABLE t MOVE PARTITION high UPDATE INDEXES ALLOW CLUSTERING ONLINE;
ALTER TABLE t MODIFY CLUSTERING YES ON DATA MOVEMENT;
ALTER TABLE t MOVE DISALLOW CLUSTERING;
SELECT v FROM t;
--| 3
--| 1
--| 2
--| 4
ALTER TABLE t MERGE PARTITIONS low, high INTO PARTITION whole;
SELECT v FROM t;
--| 1
--| 2
--| 3
--| 4
ALTER TABLE t MOVE ORDER BY v DESC;
SELECT v FROM t;
--| 4
--| 3
--| 2
--| 1
ALTER TABLE t SPLIT PARTITION whole AT (10) INTO (PARTITION low, PARTITION high);
SELECT v FROM t;
--| 1
--| 3
--| 2
--| 4
ALTER TABLE t MOVE ALLOW CLUSTERING ORDER BY v;
--> error 42601: expected

-- COPY sorts, and so does the merge of eight single rows.
COPY (SELECT * FROM t ORDER BY v DESC) TO '${scratch}/t.csv';
CREATE TABLE u (k INTEGER, v INTEGER) CLUSTERING BY LINEAR ORDER (v);
COPY u FROM '${scratch}/t.csv';
SELECT LISTAGG(v) WITHIN GROUP (ORDER BY n) FROM (SELECT v, ROWNUM AS n FROM u);
--| 1234
TRUNCATE TABLE u;
INSERT INTO u VALUES (0, 5);
INSERT INTO u VALUES (0, 8);
INSERT INTO u VALUES (0, 2);
INSERT INTO u VALUES (0, 7);
INSERT INTO u VALUES (0, 1);
INSERT INTO u VALUES (0, 4);
INSERT INTO u VALUES (0, 6);
INSERT INTO u VALUES (0, 3);
--> restart
SELECT LISTAGG(v) WITHIN GROUP (ORDER BY n) FROM (SELECT v, ROWNUM AS n FROM u);
--| 12345678

-- Zone maps prune partitions, by keys of any type.
CREATE TABLE kinds (code CHAR(4), n NUMBER, d DOUBLE, at TIMESTAMP, a INTEGER, b VARCHAR(3), kind VARCHAR(9));
INSERT INTO kinds VALUES ('a', 1.5, 0, TIMESTAMP '2024-01-01 00:00:01', 1, 'x', 'outer'),
  ('b', 2, 1, TIMESTAMP '2024-01-01 00:00:02', 2, 'y', 'inner'),
  ('c', 3.25, 2, TIMESTAMP '2024-01-01 00:00:03', 3, 'z', 'outer'),
  ('c', 1e20, -0e0, NULL, 3, NULL, 'outer');
CREATE TABLE f (p INTEGER, code CHAR(2), n DECIMAL(5, 2), d DOUBLE, at TIMESTAMP(0), a SMALLINT, b VARCHAR(1))
PARTITION BY LIST (p) (PARTITION p1 VALUES (1), PARTITION p2 VALUES (2));
INSERT INTO f SELECT CASE kind WHEN 'outer' THEN 1 ELSE 2 END, code, n, d, at, a, b FROM kinds WHERE n < 9;
ALTER TABLE f ADD CLUSTERING f JOIN kinds ON (f.code = kinds.code) BY LINEAR ORDER (kind) MOVE;
SELECT COUNT(*) FROM f JOIN kinds k ON f.code = k.code WHERE kind = 'inner';
--| 1
--> plan PARTITION LIST ITERATOR||KEY(ZM)|KEY(ZM)
--> plan TABLE ACCESS FULL WITH ZONEMAP|F|KEY(ZM)|KEY(ZM)
--> reads F: P2
SELECT COUNT(*) FROM f JOIN kinds k ON f.n = k.n WHERE kind = 'inner';
--| 1
--> plan PARTITION LIST ALL
--> never *ZONEMAP
--> reads F: P1 P2
ALTER TABLE f MODIFY CLUSTERING f JOIN kinds ON (f.n = kinds.n) BY LINEAR ORDER (kind) MOVE;
SELECT COUNT(*) FROM f JOIN kinds k ON f.n = k.n WHERE kind = 'inner';
--| 1
--> reads F: P2
ALTER TABLE f MODIFY n NUMBER;
SELECT COUNT(*) FROM f JOIN kinds k ON f.n = k.n WHERE kind = 'inner';
--| 1
--> reads F: P2
ALTER TABLE f MODIFY CLUSTERING f JOIN kinds ON (f.d = kinds.d) BY LINEAR ORDER (kind) MOVE;
SELECT COUNT(*) FROM f JOIN kinds k ON f.d = k.d WHERE kind = 'inner';
--| 1
--> reads F: P2
ALTER TABLE f MODIFY CLUSTERING f JOIN kinds ON (f.at = kinds.at) BY LINEAR ORDER (kind) MOVE;
SELECT COUNT(*) FROM f JOIN kinds k ON f.at = k.at WHERE kind = 'inner';
--| 1
--> reads F: P2
ALTER TABLE f MODIFY CLUSTERING f JOIN kinds ON (f.a = kinds.a AND f.b = kinds.b) BY LINEAR ORDER (kind) MOVE;
SELECT COUNT(*) FROM f JOIN kinds k ON f.a = k.a AND f.b = k.b WHERE kind = 'inner';
--| 1
--> reads F: P2
SELECT COUNT(*) FROM f;
--| 3
ALTER TABLE f MODIFY CLUSTERING WITHOUT MATERIALIZED ZONEMAP;
SELECT COUNT(*) FROM f JOIN kinds k ON f.a = k.a AND f.b = k.b WHERE kind = 'inner';
--| 1
--> never *ZONEMAP
--> reads F: P1 P2

-- Leaves of like size share a plan, though their values, scales and NULLs differ.
CREATE TABLE shops_by_name AS SELECT * FROM (VALUES (1, 'z'), (9999999999, 'a')) AS v(shop, name);
CREATE TABLE leaves (p INTEGER, shop BIGINT, v NUMBER)
CLUSTERING leaves JOIN shops_by_name ON (leaves.shop = shops_by_name.shop) BY ORDER (name, v)
PARTITION BY RANGE (p) (PARTITION a VALUES LESS THAN (2), PARTITION b VALUES LESS THAN (3), PARTITION c VALUES LESS THAN (4));
INSERT INTO leaves VALUES (1, 1, 7), (1, 1, 7), (2, NULL, 0.125), (2, 9999999999, NULL), (3, 1, 1.5), (3, 9999999999, 123456789012);
SELECT * FROM leaves;
--| 1 | 1 | 7
--| 1 | 1 | 7
--| 2 | 9999999999 | NULL
--| 2 | NULL | 0.125
--| 3 | 9999999999 | 123456789012
--| 3 | 1 | 1.5
