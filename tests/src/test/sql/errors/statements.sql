CREATE TABLE t (k INTEGER, name VARCHAR(5));

SELECT k
FROM t WHERE k = = 1;
--> error 42601: line 2:18

SELECT 'unended FROM t;
--> error 42601: line 1:8

SELECT * FROM nowhere;
--> error 42S02: line 1:15 & NOWHERE

SELECT k, nmae FROM t;
--> error 42S22: line 1:11 & NMAE

SELECT k FROM t a, t b;
--> error 42702: line 1:8 & K

SELECT name, COUNT(*) FROM t GROUP BY k;
--> error 42803: NAME

SELECT frobnicate(k) FROM t;
--> error 42883: FROBNICATE

SELECT * FROM t PARTITION (p1);
--> error 42809: T & partitioned

INSERT INTO t VALUES (1);
--> error 21S01: value

INSERT INTO t (k, nope) VALUES (1, 2);
--> error 42S22: NOPE

ALTER SESSION SET pruning = FALSE;
--> error 22023: pruning

CREATE TABLE t (k INTEGER);
--> error 42S01: T

CREATE TABLE u (twin INTEGER, twin DATE);
--> error 42S21: TWIN

CREATE TABLE u (k DECIMAL(39,0));
--> error 42611: 39

CREATE BITMAP INDEX i ON t (nope);
--> error 42S22: NOPE

DROP INDEX no_index;
--> error 42S12: NO_INDEX

CREATE TABLE u (k INTEGER) PARTITION BY RANGE (nope) (PARTITION p VALUES LESS THAN (1));
--> error 42S22: NOPE

CREATE TABLE u (k INTEGER) PARTITION BY RANGE (k) (
  PARTITION one VALUES LESS THAN (5), PARTITION other VALUES LESS THAN (5));
--> error 42P17: OTHER

CREATE TABLE u (k INTEGER) PARTITION BY RANGE (k) (
  PARTITION twin VALUES LESS THAN (1), PARTITION twin VALUES LESS THAN (2));
--> error 42710: TWIN

CREATE TABLE u (k INTEGER) PARTITION BY RANGE (k) (PARTITION void VALUES LESS THAN (NULL));
--> error 42P17: VOID & NULL

-- None of those left a table behind.
CREATE TABLE u (k INTEGER) PARTITION BY RANGE (k) (PARTITION everything VALUES LESS THAN (MAXVALUE));

ALTER TABLE u ADD PARTITION more VALUES LESS THAN (10);
--> error 42P17: MORE & MAXVALUE

SELECT * FROM u PARTITION (absent);
--> error 42704: ABSENT
