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

-- What is made of CHARs and text literals is a CHAR.
SELECT COUNT(*) FROM woods WHERE UPPER(code) = 'OK  ' AND LOWER(code) = 'ok ' AND INITCAP(code) IN ('Ok ')
  AND code || code = 'OKOK ' AND CONCAT(code, code) = 'OKOK ' AND GREATEST(code, 'OK  ') = 'OK';
--| 1
SELECT COUNT(*) FROM woods WHERE NVL(code, 'none') = 'OK  ' AND COALESCE(NULL, code) = 'OK '
  AND CASE WHEN name > 'A' THEN code ELSE 'x' END = 'OK ' AND DECODE(name, 'Oakley', 'OK  ', code) = 'OK';
--| 1
SELECT COUNT(*) FROM (SELECT LAG(wide, 9, 'OK ') OVER (ORDER BY code) AS earlier FROM visits) v WHERE earlier = 'OK  ';
--| 3
SELECT code || ' ' || name, REVERSE(CAST(' a' AS CHAR(2))) || '.' FROM woods WHERE code = 'OK';
--| OK Oakley | a .
SELECT COUNT(*) FROM (SELECT 'OK ' AS w UNION ALL SELECT 'YEW ' UNION ALL SELECT wide FROM visits) u WHERE w = 'OK  ';
--| 3

-- Beside a VARCHAR the result is a VARCHAR, and its value is unchanged.
SELECT COALESCE(code, wide) || '.', CASE WHEN wide > 'A' THEN code ELSE wide END || '.', GREATEST(code, wide) || '.',
  COALESCE(NULLIF(wide, 'ELM'), NULLIF(code, 'ELM '), 'x ') || '.', LAG(wide, 9, code) OVER (ORDER BY code) || '.'
FROM visits ORDER BY code;
--| ELM . | ELM . | ELM . | x . | ELM .
--| OK. | OK. | OK. | OK. | OK.
--| OK  . | OK  . | OK  . | OK. | OK  .
SELECT code || '.', COUNT(*) FROM (SELECT wide AS code FROM visits UNION ALL SELECT code FROM visits) u GROUP BY code ORDER BY code;
--| ELM. | 1
--| ELM . | 1
--| OK. | 3
--| OK  . | 1
SELECT COUNT(*) FROM (SELECT code FROM visits UNION ALL SELECT wide FROM visits) u WHERE code = 'ELM ';
--| 1
WITH RECURSIVE r (code) AS (SELECT wide FROM visits UNION SELECT v.code FROM r, visits v) SELECT COUNT(*) FROM r WHERE code = 'OK  ';
--| 1
CREATE TABLE kept AS SELECT NVL(code, wide) AS code FROM visits;
SELECT SUM(LENGTH(code)) FROM kept;
--| 10

-- Set operations match such rows without the blanks, and return them as they are.
SELECT code || '.' FROM (SELECT code FROM visits INTERSECT SELECT wide FROM visits) u ORDER BY 1;
--| ELM .
--| OK.
SELECT wide || '.' FROM (SELECT wide FROM visits INTERSECT SELECT code FROM visits) u ORDER BY 1;
--| ELM.
--| OK.
SELECT code || '.' FROM (SELECT code FROM visits INTERSECT ALL SELECT wide FROM visits) u ORDER BY code;
--| ELM .
--| OK.
--| OK  .
SELECT code || '.' FROM (SELECT code FROM visits EXCEPT SELECT code FROM woods) u;
--| ELM .
SELECT COUNT(*) FROM (SELECT wide FROM visits EXCEPT SELECT code FROM visits) u;
--| 0
SELECT COUNT(*) FROM (SELECT code FROM visits EXCEPT ALL SELECT wide FROM visits) u;
--| 0
SELECT code || '.' FROM (SELECT code FROM visits UNION SELECT code FROM woods) u ORDER BY code;
--| .
--| ASH.
--| ELM .
--| OK.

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

-- Each item of an IN list compares as it would alone.
SELECT code || '.' FROM signs WHERE code IN (CAST('OK' AS CHAR(6)), 'ELM');
--| OK.
SELECT s.code || '.' FROM signs s, walks w WHERE s.code NOT IN (w.code, 'ELM');
--| ELM .
SELECT COUNT(*) FROM signs WHERE code IN (CAST('ELM' AS CHAR(6)), 'OK ');
--| 1
