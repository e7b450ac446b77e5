CREATE TABLE trees (id INTEGER, name VARCHAR(12), planted DATE, height DECIMAL(4,1)) PARTITION BY RANGE (id) (
  PARTITION first VALUES LESS THAN (3), PARTITION second VALUES LESS THAN (10));

COPY trees FROM 'src/test/csv/trees.csv';
--> count 3

COPY trees FROM 'src/test/csv/trees-without-header.csv';
--> count 1

SELECT * FROM trees ORDER BY id;
--| 1 | Ash, common | 1990-04-01 | 21.5
--| 2 | "Wych" elm | NULL | 8.0
--| 3 | Épicéa | 2001-11-30 | NULL
--| 4 | Hazel | 2010-01-01 | 3.3

COPY trees FROM 'src/test/csv/trees-with-bad-height.csv';
--> error 22018: line 3 & HEIGHT & tall

COPY trees FROM 'src/test/csv/no-such-file.csv';
--> error 58030: no-such-file.csv

SELECT COUNT(*) FROM trees;
--| 4
