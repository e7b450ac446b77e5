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
