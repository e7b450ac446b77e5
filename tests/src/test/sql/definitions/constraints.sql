CREATE TABLE shops (shop INTEGER, name TEXT, boss INTEGER);
INSERT INTO shops VALUES (1, 'a', NULL), (2, 'a', 1), (NULL, 'b', 9);

-- A constraint is checked against the rows that there are, NOVALIDATE or not.
ALTER TABLE shops ADD PRIMARY KEY (shop);
--> error 23502: SHOP
ALTER TABLE shops ADD UNIQUE (name) ENABLE NOVALIDATE;
--> error 23505: SHOPS & 'a'
CREATE UNIQUE INDEX names ON shops (name);
--> error 23505: NAMES
SELECT COUNT(*) FROM user_indexes;
--| 0
ALTER TABLE shops ADD CHECK (boss < 5);
--> error 23514: SHOPS_BOSS_CK
ALTER TABLE shops ADD CHECK (bos < 5);
--> error 42S22: BOS
DELETE FROM shops WHERE shop IS NULL;
ALTER TABLE shops ADD (FOREIGN KEY (boss) REFERENCES shops, PRIMARY KEY (shop));
ALTER TABLE shops ADD PRIMARY KEY (name);
--> error 42P16: SHOPS_PK
ALTER TABLE shops MODIFY shop NULL;
--> error 42P16: SHOP & SHOPS_PK

CREATE TABLE bad (name TEXT REFERENCES shops (name));
--> error 42830: SHOPS & NAME
CREATE TABLE bad (name TEXT REFERENCES shops);
--> error 42804: NAME & SHOPS.SHOP
CREATE TABLE bad (a INT CONSTRAINT c UNIQUE, b INT CONSTRAINT c UNIQUE);
--> error 42S01: C & twice

CREATE TABLE sales (k INTEGER, shop INTEGER CONSTRAINT sold_in REFERENCES shops) PARTITION BY RANGE (k) (
  PARTITION p1 VALUES LESS THAN (10), PARTITION p2 VALUES LESS THAN (20));
INSERT INTO sales VALUES (1, 1), (11, 2);
ALTER TABLE shops DROP COLUMN name RENAME TO stores;
--> restart

SELECT constraint_name, constraint_type, table_name, r_table_name, r_constraint_name, delete_rule, status FROM user_constraints ORDER BY 1;
--| SHOPS_BOSS_FK | R | STORES | STORES | SHOPS_PK | NO ACTION | ENABLED
--| SHOPS_PK | P | STORES | NULL | NULL | NULL | ENABLED
--| SOLD_IN | R | SALES | STORES | SHOPS_PK | NO ACTION | ENABLED
SELECT column_name, position FROM user_cons_columns WHERE constraint_name = 'SHOPS_BOSS_FK';
--| BOSS | 1

-- Nothing takes a foreign key's parent away unasked.
DROP TABLE stores;
--> error 2BP01: SOLD_IN & SALES
TRUNCATE TABLE stores;
--> error 2BP01: SOLD_IN & SALES
ALTER TABLE stores DROP PRIMARY KEY;
--> error 2BP01: SHOP & CASCADE
ALTER TABLE stores DISABLE CONSTRAINT shops_pk;
--> error 2BP01: CASCADE
ALTER TABLE stores DROP COLUMN shop;
--> error 2BP01: CASCADE

-- Nor do rows that come or go wholesale get past a constraint.
CREATE TABLE stage AS SELECT 2 k, 7 shop;
ALTER TABLE sales EXCHANGE PARTITION p1 WITH TABLE stage WITHOUT VALIDATION;
--> error 23503: SOLD_IN & 7
ALTER TABLE sales ADD UNIQUE (k);
CREATE TABLE returns (k INTEGER REFERENCES sales (k) ON DELETE CASCADE);
INSERT INTO returns VALUES (1);
ALTER TABLE sales DROP PARTITION p1;
--> error 23503: RETURNS
TRUNCATE returns;
ALTER TABLE sales DISABLE CONSTRAINT sold_in;
ALTER TABLE sales EXCHANGE PARTITION p1 WITH TABLE stage;
ALTER TABLE sales ENABLE CONSTRAINT sold_in;
--> error 23503: SOLD_IN & 7
ALTER TABLE sales DROP PARTITION p1;
ALTER TABLE sales MODIFY CONSTRAINT sold_in RELY ENABLE;

ALTER TABLE stores DISABLE PRIMARY KEY CASCADE;
INSERT INTO stores VALUES (1, 8);
SELECT constraint_name FROM user_constraints WHERE status = 'DISABLED' ORDER BY 1;
--| SHOPS_BOSS_FK
--| SHOPS_PK
--| SOLD_IN
ALTER TABLE sales ENABLE CONSTRAINT sold_in;
--> error 42830: STORES & enabled
DROP TABLE stores CASCADE CONSTRAINTS;
ALTER TABLE sales DROP CONSTRAINT sold_in;
--> error 42704: SOLD_IN
ALTER TABLE sales DROP CONSTRAINT IF EXISTS sold_in;

-- A unique index and its key come and go together.
CREATE UNIQUE INDEX one_k ON stage (k);
INSERT INTO stage VALUES (1, 0);
--> error 23505: ONE_K
SELECT uniqueness FROM user_indexes;
--| UNIQUE
DROP INDEX one_k;
INSERT INTO stage VALUES (1, 0);
--> count 1
