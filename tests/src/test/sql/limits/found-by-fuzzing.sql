CREATE TABLE places (name TEXT) PARTITION BY LIST (name) (PARTITION home VALUES ('1'));

ALTER TABLE places ADD PARTITION east VALUES (1);
--> error 42P17: does not suit a key & do not mix

CREATE TABLE sites (name TEXT) PARTITION BY RANGE (name) (PARTITION early VALUES LESS THAN (DATE '2024-01-01'));
--> error 42P17: does not suit a key & do not mix

INSERT INTO places VALUES ('1'), ('1');

SELECT name, COUNT(*) AS n FROM places GROUP BY name ORDER BY SUM(n);
--> error 42000: an aggregate cannot be used in an aggregate

SELECT name, COUNT(*) AS n FROM places GROUP BY name HAVING MAX(n + 1) > 0;
--> error 42S22: no column N

SELECT name, RANK() OVER (ORDER BY name) AS n FROM places GROUP BY name ORDER BY MAX(n + 1);
--> error 42000: a window function cannot be used in an aggregate

SELECT name, COUNT(*) AS n FROM places GROUP BY name ORDER BY SUM(n) OVER ();
--| 1 | 2

SELECT name FROM places ORDER BY 0 DESC NULLS LAST;
--> error 42000: position

SELECT name FROM places ORDER BY 2 DESC NULLS LAST;
--> error 42000: position

SELECT t.copy FROM places p JOIN LATERAL (SELECT p.name || 'x' AS copy) t ON (SELECT TRUE FROM dual);
--| 1x
--| 1x

SELECT t.copy FROM places p LEFT JOIN LATERAL (SELECT p.name || 'x' AS copy) t ON EXISTS (SELECT 1 FROM places q WHERE q.name > p.name);
--| NULL
--| NULL

SELECT 1 FROM places p RIGHT JOIN LATERAL (SELECT p.name) t ON (SELECT TRUE FROM dual);
--> error 0A000: LATERAL & RIGHT
