-- The clause, the dictionary, and what becomes of a clustering when its tables change.
CREATE TABLE shops (shop INTEGER, region VARCHAR(9), city VARCHAR(9), opened DATE);
CREATE TABLE goods (item INTEGER, kind VARCHAR(9), city VARCHAR(9));
CREATE TABLE sales (day DATE, shop INTEGER, item INTEGER, amount INTEGER)
CLUSTERING sales JOIN shops ON (sales.shop = shops.shop) JOIN main.goods ON (goods.item = main.sales.item)
  BY INTERLEAVED ORDER ((day), (region, shops.city), kind) YES ON LOAD NO ON DATA MOVEMENT
  WITH MATERIALIZED ZONEMAP (sales_zm)
PARTITION BY HASH (shop) PARTITIONS 2;
CREATE TABLE returns (day DATE, amount INTEGER) PARTITION BY HASH (amount) PARTITIONS 2 NOLOGGING
CLUSTERING BY ORDER (day, amount) NO ON LOAD WITHOUT MATERIALIZED ZONEMAP;
--> restart
SELECT * FROM user_clustering_tables ORDER BY 1;
--| RETURNS | LINEAR | NO | YES | YES | NO
--| SALES | INTERLEAVED | YES | NO | YES | YES
SELECT * FROM user_clustering_keys ORDER BY table_name, position;
--| RETURNS | MAIN | RETURNS | DAY | 1 | 1
--| RETURNS | MAIN | RETURNS | AMOUNT | 2 | 1
--| SALES | MAIN | SALES | DAY | 1 | 1
--| SALES | MAIN | SHOPS | REGION | 2 | 2
--| SALES | MAIN | SHOPS | CITY | 3 | 2
--| SALES | MAIN | GOODS | KIND | 4 | 3
SELECT * FROM user_clustering_dimensions ORDER BY 3;
--| SALES | MAIN | GOODS
--| SALES | MAIN | SHOPS
SELECT table_name FROM user_tables WHERE clustering = 'YES' ORDER BY 1;
--| RETURNS
--| SALES

-- MODIFY keeps what it leaves out, the joins among it.
ALTER TABLE sales MODIFY CLUSTERING YES ON DATA MOVEMENT;
ALTER TABLE sales MODIFY CLUSTERING BY LINEAR ORDER (region, amount);
ALTER TABLE returns DROP CLUSTERING;
SELECT * FROM user_clustering_tables;
--| SALES | LINEAR | YES | YES | YES | YES
ALTER TABLE returns DROP CLUSTERING;
--> error 42P16: RETURNS & it has none
ALTER TABLE returns MODIFY CLUSTERING NO ON LOAD;
--> error 42P16: use ADD CLUSTERING
ALTER TABLE sales ADD CLUSTERING BY LINEAR ORDER (day);
--> error 42P16: use MODIFY CLUSTERING

-- New names are followed, and a column that is used stays.
ALTER TABLE shops RENAME COLUMN shop TO id;
ALTER TABLE shops RENAME COLUMN region TO area;
ALTER TABLE sales RENAME COLUMN shop TO store;
ALTER TABLE shops RENAME TO stores;
RENAME sales TO facts;
ALTER TABLE facts DROP COLUMN day;
--> restart
SELECT * FROM user_clustering_joins;
--| FACTS | FACTS | STORE | MAIN | STORES | ID
SELECT detail_name, detail_column FROM user_clustering_keys ORDER BY position;
--| STORES | AREA
--| FACTS | AMOUNT
ALTER TABLE facts DROP COLUMN amount;
--> error 2BP01: table FACTS is clustered by it
ALTER TABLE stores DROP COLUMN area;
--> error 2BP01: table FACTS is clustered by it
ALTER TABLE stores DROP COLUMN id;
--> error 2BP01: table FACTS is clustered by it

-- Without its dimension a table takes rows unsorted, until there is one again.
DROP TABLE stores;
SELECT valid FROM user_clustering_tables;
--| NO
INSERT INTO facts VALUES (1, 0, 2), (1, 0, 1);
--> count 2
SELECT amount FROM facts;
--| 2
--| 1
CREATE TABLE stores (area VARCHAR(9), id DATE);
SELECT valid FROM user_clustering_tables;
--| NO
CREATE OR REPLACE TABLE stores (area VARCHAR(9), id BIGINT);
SELECT valid FROM user_clustering_tables;
--| YES
ALTER TABLE facts MOVE;
SELECT amount FROM facts;
--| 1
--| 2

-- Mistakes
CREATE TABLE t (item INTEGER, day DATE) CLUSTERING BY LINEAR ORDER (kind);
--> error 42S22: no column KIND in T
CREATE TABLE t (item INTEGER, day DATE) CLUSTERING BY LINEAR ORDER (day, t.day);
--> error 42P16: DAY twice
CREATE TABLE t (item INTEGER) CLUSTERING t JOIN goods ON (t.item = goods.item) BY LINEAR ORDER (item);
--> error 42702: ITEM is in T and GOODS
CREATE TABLE t (item INTEGER) CLUSTERING goods JOIN t ON (t.item = goods.item) BY LINEAR ORDER (kind);
--> error 42P16: must start with that table
CREATE TABLE t (item INTEGER) CLUSTERING t JOIN nothing ON (t.item = nothing.item) BY LINEAR ORDER (kind);
--> error 42S02: NOTHING
CREATE TABLE t (item INTEGER) CLUSTERING t JOIN t ON (t.item = t.item) BY LINEAR ORDER (item);
--> error 42P16: table T twice
CREATE TABLE t (item INTEGER) CLUSTERING t JOIN goods ON (kind = city) BY LINEAR ORDER (kind);
--> error 42P16: each equality must join
CREATE TABLE t (day DATE) CLUSTERING t JOIN goods ON (day = item) BY LINEAR ORDER (kind);
--> error 42P16: DAY is DATE, but GOODS.ITEM is INTEGER
CREATE TABLE t (i INTEGER) CLUSTERING t JOIN goods ON (i = item) BY INTERLEAVED ORDER ((i, kind));
--> error 42P16: must be of one table
CREATE TABLE t (a INTEGER, b INTEGER, c INTEGER, d INTEGER, e INTEGER) CLUSTERING BY INTERLEAVED ORDER (a, b, c, d, e);
--> error 42P16: 4 interleaved groups
CREATE TABLE t (a INTEGER) CLUSTERING BY LINEAR ORDER (a) YES ON LOAD NO ON LOAD;
--> error 42601: given twice
CREATE TABLE t (a INTEGER) CLUSTERING BY LINEAR (a);
--> error 42601: expected

-- The new words are still names.
CREATE TABLE load (yes INTEGER, linear INTEGER, allow INTEGER);
ALTER TABLE load ADD clustering INTEGER;
ALTER TABLE load MODIFY clustering BIGINT;
ALTER TABLE load ADD CLUSTERING BY LINEAR ORDER (linear, yes);
ALTER TABLE load DROP COLUMN clustering;
