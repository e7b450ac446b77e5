-- CHAR ignores trailing blanks: it stores none, and text that is compared with it loses them.

CREATE TABLE woods (code CHAR(4) PRIMARY KEY, name VARCHAR(9))
PARTITION BY LIST (code) (PARTITION ash VALUES ('ASH '), PARTITION other VALUES (DEFAULT));
INSERT INTO woods VALUES ('ASH', 'Ashdown'), ('OK      ', 'Oakley'), ('    ', 'nameless');
INSERT INTO woods VALUES ('ASH  ', 'again');
--> error 23505: ASH
INSERT INTO woods VALUES ('  ASH', 'long');
--> error 22001: CHAR(4)

SELECT name, code || '.' FROM woods WHERE code = 'ASH    ';
--| Ashdown | ASH.
--> reads WOODS: ASH
SELECT name FROM woods WHERE code IN ('OK ', '') ORDER BY 1;
--| Oakley
--| nameless
SELECT COUNT(*) FROM woods WHERE code > 'ASH' AND code <> 'OK  ';
--| 0
SELECT CASE code WHEN 'OK ' THEN 1 END, CAST('a b' AS CHAR(2)) || '.' FROM woods WHERE name = 'Oakley';
--| 1 | a.

CREATE TABLE visits (code VARCHAR(6), wide CHAR(9));
INSERT INTO visits VALUES ('OK  ', 'OK  '), ('OK', 'OK'), ('ELM ', 'ELM');
SELECT COUNT(*) FROM visits JOIN woods USING (code);
--| 2
SELECT COUNT(*) FROM visits WHERE code NOT IN (SELECT code FROM woods);
--| 1
SELECT COUNT(DISTINCT code), COUNT(DISTINCT wide) FROM visits;
--| 3 | 2
SELECT COUNT(*) FROM (SELECT wide FROM visits UNION SELECT code FROM woods) u WHERE wide = 'OK ';
--| 1

ALTER TABLE visits MODIFY code CHAR(6);
--> error 42P16: the table has rows

-- What is made of CHARs alone is a CHAR, and so is text that shares a result with one.
SELECT COUNT(*) FROM woods WHERE UPPER(code) = 'OK  ' AND LOWER(code) = 'ok ' AND INITCAP(code) IN ('Ok ')
  AND code || code = 'OKOK ' AND CONCAT(code, code) = 'OKOK ' AND GREATEST(code, 'OK  ') = 'OK';
--| 1
SELECT COUNT(*) FROM woods WHERE NVL(code, 'none') = 'OK  ' AND COALESCE(NULL, code, name) = 'OK '
  AND CASE WHEN name > 'A' THEN code ELSE name END = 'OK ' AND DECODE(name, 'Oakley', 'OK  ', code) = 'OK';
--| 1
SELECT COUNT(*) FROM visits WHERE COALESCE(code, wide) = 'OK';
--| 2
SELECT COUNT(*) FROM (SELECT LAG(wide, 9, 'OK ') OVER (ORDER BY code) AS earlier FROM visits) v WHERE earlier = 'OK  ';
--| 3
SELECT code || ' ' || name, REVERSE(CAST(' a' AS CHAR(2))) || '.' FROM woods WHERE code = 'OK';
--| OK Oakley | a .
SELECT wide || '.' FROM (SELECT wide FROM visits INTERSECT SELECT code FROM visits) u ORDER BY 1;
--| ELM.
--| OK.
SELECT COUNT(*) FROM (SELECT code FROM visits INTERSECT ALL SELECT wide FROM visits) u;
--| 3
SELECT COUNT(*) FROM (SELECT wide FROM visits EXCEPT SELECT code FROM visits) u;
--| 0
SELECT COUNT(*) FROM (SELECT code FROM visits EXCEPT ALL SELECT wide FROM visits) u;
--| 0
SELECT COUNT(*) FROM (SELECT code FROM visits UNION SELECT wide FROM visits) u;
--| 2
SELECT COUNT(*) FROM (SELECT code FROM visits UNION ALL SELECT wide FROM visits) u WHERE code = 'ELM';
--| 2
WITH RECURSIVE r (code) AS (SELECT wide FROM visits UNION SELECT 'OK  ' FROM r) SELECT COUNT(*) FROM r WHERE code = 'OK ';
--| 1
SELECT COUNT(*) FROM visits WHERE COALESCE(code, CAST(wide AS VARCHAR)) = 'OK';
--| 1

CREATE TABLE shouts AS SELECT UPPER(wide) AS loud, NVL(wide, 'none') AS known FROM visits;
INSERT INTO shouts VALUES ('YEW  ', 'a longer text  ');
SELECT loud || known || '.' FROM shouts WHERE loud = 'YEW ';
--| YEWa longer text.

-- A foreign key asks for the very text that is stored.
CREATE TABLE signs (code VARCHAR(6) PRIMARY KEY);
CREATE TABLE walks (code CHAR(6) REFERENCES signs ON DELETE CASCADE);
INSERT INTO signs VALUES ('OK'), ('OK '), ('ELM ');
INSERT INTO walks VALUES ('OK ');
DELETE FROM signs WHERE code = 'OK ';
SELECT COUNT(*) FROM walks;
--| 1
INSERT INTO walks VALUES ('ELM');
--> error 23503: WALKS

SELECT COUNT(*) FROM visits v WHERE EXISTS (SELECT v.code INTERSECT SELECT wide FROM visits);
--| 3
