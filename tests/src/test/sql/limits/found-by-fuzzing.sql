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
