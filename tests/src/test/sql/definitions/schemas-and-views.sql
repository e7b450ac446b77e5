CREATE SCHEMA sh;
CREATE SCHEMA IF NOT EXISTS sh;
CREATE TABLE t AS SELECT 1 AS a, 'main' AS b;
--> count 1
CREATE TABLE sh.t (a, b NOT NULL) AS SELECT 2, 'sh';
CREATE TABLE "SH.T" AS SELECT 3 AS a;
CREATE TABLE nowhere.t (a INT);
--> error 3F000: NOWHERE

SELECT x.a, y.a, z.a FROM t x, sh.t y, "SH.T" z;
--| 1 | 2 | 3

-- A view reads its own schema, and keeps the columns that * stood for.
CREATE VIEW sh.v AS SELECT * FROM t;
CREATE VIEW w (n) AS SELECT a + 10 FROM sh.v;
ALTER TABLE sh.t ADD c INTEGER;
--> restart

SELECT * FROM sh.v, w;
--| 2 | sh | 12
CREATE OR REPLACE VIEW sh.v AS SELECT 5 AS a;
SELECT * FROM w;
--| 15
CREATE OR REPLACE VIEW sh.v AS SELECT n AS a FROM main.w;
--> error 42000: SH.V & itself
CREATE VIEW t AS SELECT 1 AS a;
--> error 42S01: table T
CREATE VIEW twins AS SELECT a, a FROM t;
--> error 42S21: A & twice
CREATE VIEW short (x) AS SELECT a, b FROM t;
--> error 42P16: SHORT
CREATE VIEW early AS SELECT * FROM later;
--> error 42S02: line 1:36 & LATER
CREATE FORCE VIEW early AS SELECT * FROM later;
SELECT * FROM early;
--> error 42S02: EARLY & LATER
CREATE TABLE later AS SELECT 6 AS x;
RENAME early TO prompt;
SELECT x FROM prompt;
--| 6
SELECT view_name, text FROM user_views ORDER BY 1;
--| PROMPT | SELECT * FROM later
--| W | SELECT a + 10 FROM sh.v
INSERT INTO prompt VALUES (1);
--> error 42501: PROMPT & view
DROP TABLE IF EXISTS prompt;
--> error 42S02: PROMPT is a view
DROP VIEW prompt;
DROP VIEW IF EXISTS prompt;

SET SCHEMA sh;
SELECT USER, b FROM t, dual;
--| SH | sh
--> once
SELECT table_name FROM user_tables;
--| T
--> once
SET SCHEMA 'MAIN';
ALTER SESSION SET CURRENT_SCHEMA = nowhere;
--> error 3F000: NOWHERE

DROP SCHEMA sh;
--> error 2BP01: SH.T
DROP SCHEMA main CASCADE;
--> error 2BP01: MAIN
CREATE TABLE sh.numbered (id INT GENERATED ALWAYS AS IDENTITY);
DROP SCHEMA sh CASCADE;
DROP SCHEMA IF EXISTS sh;
SELECT * FROM w;
--> error 42S02: W & SH.V

-- A column that comes later changes neither what is distinct nor what a name means.
CREATE TABLE one AS SELECT 1 AS a;
CREATE TABLE two AS SELECT 2 AS b;
CREATE VIEW kinds AS SELECT DISTINCT * FROM one, two WHERE b > a;
ALTER TABLE one ADD b INTEGER;
INSERT INTO one VALUES (1, 0);
SELECT * FROM kinds;
--| 1 | 2
ALTER TABLE one DROP COLUMN a;
SELECT * FROM kinds;
--> error 42S22: KINDS & A

-- CREATE TABLE AS
CREATE OR REPLACE TABLE t (k, b DEFAULT 'none') PARTITION BY RANGE (k) (
  PARTITION low VALUES LESS THAN (2), PARTITION high VALUES LESS THAN (MAXVALUE))
AS SELECT a + n, b FROM t, generate_series(0, 2) AS g(n);
--> count 3
SELECT * FROM t PARTITION (high) ORDER BY k;
--| 2 | main
--| 3 | main
CREATE OR REPLACE TABLE t (k PRIMARY KEY) AS SELECT 1 FROM t;
--> error 23505: T_PK
CREATE TABLE IF NOT EXISTS t AS SELECT 1 AS a;
SELECT COUNT(*) FROM t;
--| 3
CREATE TABLE u AS SELECT NULL AS nothing;
--> error 42P16: NOTHING & CAST
CREATE TABLE u (a INT) AS SELECT 1;
--> error 42P16: A & CAST
