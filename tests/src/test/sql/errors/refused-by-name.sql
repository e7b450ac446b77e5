-- Well-known syntax that Coppice lacks is named, and not called a syntax error.
CREATE TABLE notes (similar VARCHAR, at TIMESTAMP);
SELECT at AT TIME ZONE 'UTC' FROM notes;
--> error 0A000: line 1: & AT TIME ZONE
SELECT 1 FROM notes WHERE similar NOT SIMILAR TO 'a|b';
--> error 0A000: SIMILAR TO
SELECT CURRENT_TIMESTAMP(3);
--> error 0A000: precision
WITH none AS (SELECT 1) DELETE FROM notes;
--> error 0A000: WITH before DELETE
CREATE TABLE twin (LIKE notes);
--> error 0A000: CREATE TABLE LIKE
CREATE TABLE twin AS SELECT * FROM notes WITH NO DATA;
--> error 0A000: WITH NO DATA
START TRANSACTION READ ONLY;
--> error 0A000: transaction mode

-- Their words remain names.
SELECT COUNT(similar) at, COUNT(at) isolation FROM notes;
--| 0 | 0
