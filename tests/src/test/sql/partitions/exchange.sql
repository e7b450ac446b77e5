CREATE TABLE ledger (period INTEGER, account INTEGER, amount DECIMAL(7,2)) PARTITION BY RANGE (period) (
  PARTITION y21 VALUES LESS THAN (202200), PARTITION y22 VALUES LESS THAN (202300));
CREATE BITMAP INDEX ledger_account ON ledger (account) LOCAL;
INSERT INTO ledger VALUES (202106, 1, 1), (202206, 2, 2);

-- The columns match by position, whatever their names.
CREATE TABLE incoming (p INTEGER, a INTEGER, m DECIMAL(7,2));
INSERT INTO incoming SELECT 202301 + MOD(n, 12), MOD(n, 100), 0.25 FROM generate_series(1, 6000) AS g(n);
ALTER TABLE ledger ADD PARTITION y23 VALUES LESS THAN (202400);

-- Each of these is refused, and changes nothing.
ALTER TABLE ledger EXCHANGE PARTITION y22 WITH TABLE incoming WITHOUT VALIDATION;
--> error 23514: Y22 & 2023

ALTER TABLE ledger EXCHANGE PARTITION y23 WITH TABLE incoming INCLUDING INDEXES;
--> error 42809: LEDGER_ACCOUNT & INCOMING

ALTER TABLE ledger EXCHANGE PARTITION y24 WITH TABLE incoming;
--> error 42704: Y24 & LEDGER

CREATE TABLE narrow (period INTEGER, account INTEGER);
ALTER TABLE ledger EXCHANGE PARTITION y23 WITH TABLE narrow;
--> error 42804: NARROW & LEDGER & column

CREATE TABLE rounded (period INTEGER, account INTEGER, amount DECIMAL(7,1));
ALTER TABLE ledger EXCHANGE PARTITION y23 WITH TABLE rounded;
--> error 42804: AMOUNT & DECIMAL(7,1) & DECIMAL(7,2)

ALTER TABLE ledger EXCHANGE PARTITION y23 WITH TABLE ledger;
--> error 42809: LEDGER & partitioned

CREATE TABLE undated (period INTEGER, account INTEGER, amount DECIMAL(7,2));
INSERT INTO undated VALUES (202305, 1, 1), (NULL, 1, 1);
ALTER TABLE ledger EXCHANGE PARTITION y23 WITH TABLE undated;
--> error 23514: Y23 & NULL

SELECT COUNT(*) FROM ledger;
--| 2

-- Without INCLUDING INDEXES the exchange builds the index that the rows lack.
ALTER TABLE ledger EXCHANGE PARTITION y23 WITH TABLE incoming;
--> restart

SELECT COUNT(*), SUM(amount) FROM ledger WHERE account = 2;
--| 61 | 17.00
--> plan BITMAP INDEX*|LEDGER_ACCOUNT

SELECT COUNT(*) FROM incoming;
--| 0

-- Rows move both ways at once.
CREATE BITMAP INDEX incoming_a ON incoming (a);
INSERT INTO incoming VALUES (202101, 5, 50);
ALTER TABLE ledger EXCHANGE PARTITION y21 WITH TABLE incoming INCLUDING INDEXES;

SELECT * FROM incoming;
--| 202106 | 1 | 1.00

DROP TABLE incoming;

SELECT * FROM ledger WHERE period < 202200;
--| 202101 | 5 | 50.00

-- The next partition takes over a dropped one's range and position.
ALTER TABLE ledger DROP PARTITION y21;
INSERT INTO ledger VALUES (199912, 9, 9);
--> restart

SELECT period FROM ledger WHERE period < 202300 ORDER BY period;
--| 199912
--| 202206
--> plan PARTITION RANGE SINGLE||1|1
--> reads LEDGER: Y22

ALTER TABLE ledger DROP PARTITION y23;

INSERT INTO ledger VALUES (202301, 1, 1);
--> error 23514: LEDGER & 202301

ALTER TABLE ledger DROP PARTITION y22;
--> error 42809: Y22 & only
