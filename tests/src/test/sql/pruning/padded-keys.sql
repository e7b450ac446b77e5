-- A VARCHAR key is compared with a CHAR without its trailing blanks, and prunes all the same.
CREATE TABLE loads (dock VARCHAR(6), bit INTEGER) PARTITION BY LIST (dock) (
  PARTITION a VALUES ('A'), PARTITION a_padded VALUES ('A  '), PARTITION ab VALUES ('AB'),
  PARTITION b VALUES ('B 1', 'B 1 '), PARTITION b2 VALUES ('B 2'));
INSERT INTO loads VALUES ('A', 1), ('A  ', 2), ('AB', 4), ('B 1', 8), ('B 1 ', 16), ('B 2', 32);
CREATE TABLE docks (dock CHAR(4), side VARCHAR(5));
INSERT INTO docks VALUES ('A', 'north'), ('AB', 'east'), ('B 1', 'south');

SELECT SUM(bit) FROM loads l JOIN docks d ON l.dock = d.dock WHERE side = 'north';
--| 3
--> plan PARTITION LIST SUBQUERY||KEY(SQ)|KEY(SQ)
--> reads LOADS: A A_PADDED
SELECT SUM(bit) FROM loads l JOIN docks d ON l.dock = d.dock WHERE side = 'south';
--| 24
--> reads LOADS: B
SELECT SUM(bit) FROM loads WHERE RTRIM(dock) <= 'A';
--| 3
--> reads LOADS: A A_PADDED
SELECT SUM(bit) FROM loads WHERE RTRIM(dock) > 'A';
--| 60

-- A tab sorts before a blank.
SELECT SUM(bit) FROM loads WHERE RTRIM(dock) < U&'A\0009';
--| 3
