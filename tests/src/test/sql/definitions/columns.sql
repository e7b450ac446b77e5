CREATE TABLE f (k INTEGER, shop INTEGER, v NUMBER(6,1), note VARCHAR(3)) PARTITION BY RANGE (k) (
  PARTITION p1 VALUES LESS THAN (5000), PARTITION p2 VALUES LESS THAN (10000));
CREATE INDEX f_shop ON f (shop);
CREATE INDEX f_note ON f (note);
INSERT INTO f SELECT n, MOD(n, 3) * 1000, n / 10, 'n' || MOD(n, 2) FROM generate_series(0, 9999) AS g(n);

-- A new column holds its default in the rows that there are, and can be indexed.
ALTER TABLE f ADD (rate NUMBER(4,2) DEFAULT 1.5 NOT NULL, tag VARCHAR(5));
CREATE INDEX f_rate ON f (rate);
ALTER TABLE f MODIFY rate DEFAULT 2;
INSERT INTO f (k, tag) VALUES (1, 'new');
--> restart

SELECT rate, COUNT(*), COUNT(tag) FROM f WHERE rate IN (1.5, 2) GROUP BY rate ORDER BY rate;
--| 1.50 | 10000 | 0
--| 2.00 | 1 | 1

ALTER TABLE f ADD COLUMN IF NOT EXISTS tag INTEGER;
ALTER TABLE f ADD tag INTEGER;
--> error 42S21: TAG
ALTER TABLE f ADD (fine INTEGER, must INTEGER NOT NULL);
--> error 23502: MUST
SELECT fine FROM f;
--> error 42S22: FINE
ALTER TABLE f ADD id INTEGER GENERATED ALWAYS AS IDENTITY;
--> error 42P16: ID & draw
CREATE SEQUENCE s;
ALTER TABLE f ADD id INTEGER DEFAULT s.NEXTVAL;
--> error 42P16: ID & draw
ALTER TABLE f ADD code VARCHAR(2) DEFAULT 'long';
--> error 22001: CODE
ALTER TABLE f ADD one INTEGER DEFAULT 1 UNIQUE;
--> error 23505: ONE
ALTER TABLE f ADD typeless;
--> error 42611: TYPELESS

-- Widening leaves the files and indexes as they are.
ALTER TABLE f MODIFY (shop NUMBER(38,20), note VARCHAR(10), k NUMBER(12,1), rate NUMBER);
ALTER TABLE f ALTER COLUMN v SET DATA TYPE DECIMAL(10,3);
INSERT INTO f VALUES (4999.5, 0.5, 0.125, 'ten chars!', 0.001, NULL);

SELECT COUNT(*), SUM(v), MAX(k), SUM(rate) FROM f WHERE shop IN (0.5, 2000) AND k > 4995 AND k < 5003;
--| 3 | 999.825 | 5000.0 | 3.001
SELECT MIN(k), MAX(k), CAST(MAX(shop) AS INTEGER) FROM f;
--| 0.0 | 9999.0 | 2000

ALTER TABLE f MODIFY note VARCHAR(2);
--> error 42P16: NOTE & VARCHAR(10) & VARCHAR(2)

-- NOT NULL looks at live rows only.
ALTER TABLE f MODIFY shop NOT NULL;
--> error 23502: SHOP
UPDATE f SET note = NULL WHERE k = 7;
DELETE FROM f WHERE note IS NULL;
ALTER TABLE f ALTER COLUMN note SET NOT NULL;
INSERT INTO f (k) VALUES (1);
--> error 23502: NOTE
ALTER TABLE f ALTER COLUMN note DROP NOT NULL, ALTER COLUMN rate DROP DEFAULT;
INSERT INTO f (k) VALUES (1);
--> error 23502: RATE

-- Indexes and checks follow a column, or go with it.
ALTER TABLE f ADD CONSTRAINT small CHECK (f.v < 5000 AND note <> 'v') ADD CHECK (shop >= 0);
ALTER TABLE f RENAME COLUMN v TO amount;
RENAME f TO facts;
ALTER TABLE facts DROP (shop, tag);
--> restart

SELECT constraint_name, search_condition FROM user_constraints;
--| SMALL | "AMOUNT" < 5000 AND note <> 'v'
SELECT index_name FROM user_indexes ORDER BY 1;
--| F_NOTE
--| F_RATE
SELECT * FROM facts WHERE note = 'n1' AND k = 5001;
--| 5001.0 | 500.100 | n1 | 1.5
INSERT INTO facts VALUES (1, 5000, 'x', 1);
--> error 23514: SMALL
ALTER TABLE facts DROP COLUMN k;
--> error 2BP01: K & partition key
ALTER TABLE facts DROP COLUMN note;
--> error 2BP01: NOTE & SMALL
ALTER TABLE facts RENAME COLUMN note TO k;
--> error 42S21: K
ALTER TABLE facts DROP COLUMN note CASCADE CONSTRAINTS DROP COLUMN IF EXISTS never;

-- The map from columns to slots and constants follows a segment through an exchange.
CREATE TABLE stage (gone TEXT, k NUMBER(12,1));
INSERT INTO stage VALUES ('x', 1), ('y', 7000);
ALTER TABLE stage ADD (amount NUMBER(10,3) DEFAULT 8, rate NUMBER DEFAULT 9) DROP COLUMN gone;
ALTER TABLE facts EXCHANGE PARTITION p1 WITH TABLE stage;
--> error 23514: 7000
DELETE FROM stage WHERE k = 7000;
ALTER TABLE facts EXCHANGE PARTITION p1 WITH TABLE stage;
--> restart

SELECT * FROM facts WHERE rate = 9;
--| 1.0 | 8.000 | 9
SELECT COUNT(*), SUM(rate) FROM stage;
--| 5000 | 7498.501

-- An empty table's column may take any type that its default suits.
TRUNCATE TABLE stage DROP STORAGE;
ALTER TABLE stage MODIFY k DATE;
ALTER TABLE stage MODIFY rate DATE;
--> error 42804: RATE
SELECT column_name, data_type, nullable, data_default FROM user_tab_columns WHERE table_name = 'STAGE' ORDER BY column_id;
--| K | DATE | Y | NULL
--| AMOUNT | DECIMAL | Y | 8
--| RATE | NUMBER | Y | 9
ALTER TABLE IF EXISTS nowhere ADD c INTEGER;
