CREATE TABLE stems (height INTEGER);
CREATE SEQUENCE tags;

-- A cached plan does not outlive its sequence.
EXPLAIN SELECT tags.NEXTVAL FROM stems;
--| ------------------------------------------------------------
--| | Id  | Operation           | Name  | Rows | Pstart| Pstop |
--| ------------------------------------------------------------
--| |   0 | SELECT STATEMENT    |       |    1 |       |       |
--| |   1 |  SEQUENCE           | TAGS  |    1 |       |       |
--| |   2 |   TABLE ACCESS FULL | STEMS |    1 |       |       |
--| ------------------------------------------------------------
--> once
DROP SEQUENCE tags;
EXPLAIN SELECT tags.NEXTVAL FROM stems;
--> error 42P01: there is no sequence TAGS

SELECT (WITH RECURSIVE up (n) AS (SELECT s.height UNION ALL SELECT n + 1 FROM up WHERE n < 3) SELECT MAX(n) FROM up) FROM stems s;
--> error 42S02: a recursive WITH query cannot read the tables of a query around it
SELECT (WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < height) SELECT MAX(n) FROM up) FROM stems;
--> error 42S22: a recursive WITH query cannot read the tables of a query around it

COPY stems TO '${scratch}/stems.csv';
SELECT * FROM '${scratch}/stems.csv' (DECIMAL_SEPARATOR 'either');
--> error 22023: '.' or ','
