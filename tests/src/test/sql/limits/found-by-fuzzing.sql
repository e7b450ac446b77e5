CREATE TABLE places (name TEXT) PARTITION BY LIST (name) (PARTITION home VALUES ('1'));

ALTER TABLE places ADD PARTITION east VALUES (1);
--> error 42P17: does not suit a key & do not mix

CREATE TABLE sites (name TEXT) PARTITION BY RANGE (name) (PARTITION early VALUES LESS THAN (DATE '2024-01-01'));
--> error 42P17: does not suit a key & do not mix
