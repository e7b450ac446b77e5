-- Rising keys need no search for duplicates, which must hide none.
CREATE TABLE t (id NUMBER, part INTEGER, UNIQUE (id), UNIQUE (part, id));
INSERT INTO t SELECT n, 1 FROM generate_series(1, 3000) AS g(n);
INSERT INTO t VALUES (3001, 1);
INSERT INTO t VALUES (3001, 2);
--> error 23505: ID = 3001
INSERT INTO t VALUES (3002, 1), (3002, 2);
--> error 23505: ID = 3002
INSERT INTO t VALUES (0, 1), (3000, 2), (3002, 3);
--> error 23505: ID = 3000

-- The repeat lies across the end of a batch.
INSERT INTO t SELECT 4000 + CASE WHEN n > 2048 THEN n - 1 ELSE n END, n FROM generate_series(1, 2100) AS g(n);
--> error 23505: ID = 6048

-- Each partition's keys rise, at other scales.
CREATE TABLE p (id NUMBER PRIMARY KEY, part INTEGER)
PARTITION BY LIST (part) (PARTITION a VALUES (1), PARTITION b VALUES (2));
INSERT INTO p VALUES (1, 1), (2, 1), (2, 2), (2.5, 2);
--> error 23505: ID = 2
INSERT INTO p VALUES (1, 1), (2, 1), (2.25, 2), (2.5, 2);
--> count 4
