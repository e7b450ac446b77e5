-- January 2025, prepared in a table of its own while queries on SALES go on undisturbed.
-- It has the columns and indexes of SALES, so that it can be exchanged with a partition.
CREATE TABLE new_sales (
  day        DATE NOT NULL,
  product_id INTEGER NOT NULL,
  store_id   INTEGER NOT NULL,
  quantity   SMALLINT,
  amount     DECIMAL(9,2)
);

CREATE BITMAP INDEX new_sales_product ON new_sales (product_id);
CREATE BITMAP INDEX new_sales_store ON new_sales (store_id);

INSERT INTO new_sales
SELECT day,
       1 + MOD(dice, 20000),
       1 + MOD(MOD(dice, 999983), 200),
       1 + MOD(dice, 7),
       (1 + MOD(dice, 7)) * (1.99 + MOD(dice, 25))
FROM (SELECT day, MOD(MOD(ticket * ticket, 2147483647) * ticket, 2147483647) AS dice
      FROM (SELECT c.day, c.day_number * 100003 + n AS ticket
            FROM calendar c, generate_series(1, 5000) AS g(n)
            WHERE c.year = 2025 AND c.month = 1) tickets) rolls;
