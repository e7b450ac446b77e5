package dev.coppice.tests.concurrent;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.number;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.file.DataFile;
import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Leftovers;
import dev.coppice.tests.support.Merges;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Two transactions that overlap in time. Each pair is tried in both orders. */
class OverlapTest {
  /** Enough rows for index files, with keys between those that there are. */
  private static final String LOAD =
      "INSERT INTO sales SELECT 2 * n + 1, 1, 15, n FROM generate_series(1, 5000) AS g(n)";

  @TempDir Path scratch;
  private final List<Connection> connections = new ArrayList<>();
  private Path directory;
  private Connection first;
  private Connection second;

  @BeforeEach
  void createTables() throws SQLException {
    directory = scratch.resolve("db" + connections.size());
    first = Jdbc.open(directory);
    second = Jdbc.open(directory);
    connections.addAll(List.of(first, second));
    execute(
        first,
        "BEGIN",
        "CREATE TABLE shops (id NUMBER PRIMARY KEY, name VARCHAR(9)) PARTITION BY RANGE (id) (PARTITION low VALUES LESS THAN (5), PARTITION high VALUES LESS THAN (99))",
        "INSERT INTO shops VALUES (1, 'a'), (2, 'b'), (3, 'c'), (7, 'd'), (9, 'e')",
        "CREATE TABLE sales (id INT PRIMARY KEY, shop INT REFERENCES shops, day INT, v INT) PARTITION BY RANGE (day) (PARTITION p1 VALUES LESS THAN (10), PARTITION p2 VALUES LESS THAN (20))",
        "INSERT INTO sales SELECT 2 * n, 1, 15, n FROM generate_series(1, 5000) AS g(n)",
        "CREATE INDEX by_shop ON sales (shop)",
        "CREATE TABLE stage (id INT, shop INT, day INT, v INT)",
        "INSERT INTO stage VALUES (-1, 2, 5, 0), (-5, 7, 5, 0)",
        "COMMIT");
  }

  @AfterEach
  void close() throws SQLException {
    for (Connection connection : connections) {
      connection.close();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          UPDATE sales SET v = 0 WHERE id = 2              | DELETE FROM sales WHERE id = 4
          LOAD                                             | INSERT INTO sales VALUES (1, 1, 15, 0), (10003, 1, 15, 0)
          LOAD                                             | UPDATE shops SET name = 'x'
          LOAD                                             | DELETE FROM shops WHERE id = 2
          LOAD                                             | ALTER TABLE shops DROP PARTITION high
          INSERT INTO sales VALUES (1, 3, 5, 0)            | ALTER TABLE shops TRUNCATE PARTITION high
          INSERT INTO sales VALUES (-3, 1, 15, 0)          | ALTER TABLE sales EXCHANGE PARTITION p1 WITH TABLE stage
          DELETE FROM shops WHERE id IN (3, 9)             | ALTER TABLE sales EXCHANGE PARTITION p1 WITH TABLE stage
          LOAD                                             | CREATE INDEX by_v ON sales (v, shop)
          LOAD                                             | CREATE UNIQUE INDEX by_v ON sales (v, id)
          LOAD                                             | DROP INDEX by_shop
          LOAD                                             | ALTER INDEX by_shop REBUILD
          UPDATE sales SET v = v + 1                       | CREATE INDEX by_v ON sales (v)
          UPDATE sales SET v = v + 1                       | ALTER INDEX by_shop REBUILD
          UPDATE sales SET shop = 2                        | DROP INDEX by_shop
          UPDATE sales SET v = 0 WHERE id < 5000           | UPDATE sales SET shop = 2 WHERE id > 5000
          UPDATE sales SET id = -id WHERE id < 5000        | UPDATE sales SET id = id + 1 WHERE id > 5000
          CREATE INDEX by_day ON sales (day, v)            | CREATE INDEX by_v ON sales (v)
          DROP INDEX by_shop                               | CREATE INDEX by_v ON sales (v, shop)
          ALTER INDEX by_shop REBUILD                      | DROP INDEX by_shop
          LOAD                                             | ALTER TABLE sales ADD CHECK (v > 0)
          LOAD                                             | ALTER TABLE sales MODIFY v NOT NULL
          LOAD                                             | ALTER TABLE sales MOVE ORDER BY v DESC
          CREATE INDEX by_v ON sales (v)                   | ALTER TABLE sales MOVE
          DELETE FROM shops WHERE id = 9                   | ALTER TABLE stage ADD FOREIGN KEY (shop) REFERENCES shops
          INSERT INTO stage VALUES (1, 3, 1, 1)            | ALTER TABLE stage ADD FOREIGN KEY (shop) REFERENCES shops
          CREATE TABLE more (shop INT REFERENCES shops)    | ALTER TABLE stage ADD FOREIGN KEY (shop) REFERENCES shops
          LOAD                                             | COMMENT ON TABLE sales IS 'facts'
          """)
  void bothCommit(String one, String other) throws SQLException, IOException {
    execute(first, sql(one + ";" + other));
    List<String> serial = contents();

    for (List<String> order : List.of(List.of(one, other), List.of(other, one))) {
      createTables();
      overlap(order.get(0), order.get(1));

      assertThat(contents()).isEqualTo(serial);
      assertExactlyTheNeededFiles();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          UPDATE sales SET v = 0 WHERE id IN (2, 4) | DELETE FROM sales WHERE id IN (4, 6)                     | same row of partition P2
          LOAD                                      | INSERT INTO sales VALUES (77, 1, 5, 0)                   | ID = 77
          INSERT INTO sales VALUES (1, 9, 5, 0)     | ALTER TABLE shops DROP PARTITION high                    | SHOP = 9
          INSERT INTO sales VALUES (1, 9, 5, 0)     | ALTER TABLE shops TRUNCATE PARTITION high                | SHOP = 9
          INSERT INTO sales VALUES (-5, 1, 15, 0)   | ALTER TABLE sales EXCHANGE PARTITION p1 WITH TABLE stage | ID = -5
          DELETE FROM shops WHERE id = 7            | ALTER TABLE sales EXCHANGE PARTITION p1 WITH TABLE stage | SHOP = 7
          LOAD                                      | CREATE UNIQUE INDEX by_v ON sales (v)                    | BY_V
          INSERT INTO sales VALUES (1, 1, 5, 0)     | ALTER TABLE sales ADD CHECK (v > 0)                      | V = 0
          INSERT INTO sales VALUES (1, 1, 5, NULL)  | ALTER TABLE sales MODIFY v NOT NULL                      | SALES.V is NOT NULL
          INSERT INTO stage VALUES (NULL, 1, 1, 1)  | ALTER TABLE stage ADD PRIMARY KEY (id)                   | STAGE.ID is NOT NULL
          INSERT INTO stage VALUES (1, 4, 1, 1)     | ALTER TABLE stage ADD FOREIGN KEY (shop) REFERENCES shops | SHOP = 4
          DELETE FROM shops WHERE id = 7            | ALTER TABLE stage ADD FOREIGN KEY (shop) REFERENCES shops | SHOP = 7
          DELETE FROM shops WHERE id = 9            | CREATE TABLE more (shop INT REFERENCES shops); INSERT INTO more VALUES (9) | SHOP = 9
          ALTER TABLE shops DROP PRIMARY KEY CASCADE | ALTER TABLE stage ADD FOREIGN KEY (shop) REFERENCES shops | table SHOPS
          DELETE FROM sales WHERE id = 2            | ALTER TABLE sales MOVE ORDER BY v DESC                   | same row
          CREATE INDEX one ON sales (v)             | CREATE INDEX other ON sales (v)                          | same columns
          """)
  void theLaterFailsAndLeavesNothing(String one, String other, String reason)
      throws SQLException, IOException {
    for (List<String> order : List.of(List.of(one, other), List.of(other, one))) {
      createTables();
      execute(first, "BEGIN");
      execute(first, sql(order.get(0)));
      execute(second, sql(order.get(1)));
      List<String> won = contents();

      assertThatThrownBy(() -> execute(first, "COMMIT"))
          .isInstanceOf(SQLTransactionRollbackException.class)
          .hasMessageContaining(reason);
      assertThat(contents()).isEqualTo(won);
      assertExactlyTheNeededFiles();
    }
  }

  @Test
  void aParentThatWasDeletedAndPutBackServes() throws SQLException {
    overlap(
        "INSERT INTO sales VALUES (1, 2, 5, 0)",
        "DELETE FROM shops WHERE id = 2; INSERT INTO shops VALUES (2, 'again')");

    assertThat(query(first, "SELECT name FROM sales s JOIN shops p ON shop = p.id WHERE s.id = 1"))
        .containsExactly("again");
  }

  @Test
  void aNewIndexCoversRowsThatWereExchangedInMeanwhile() throws SQLException, IOException {
    execute(
        first, "INSERT INTO stage SELECT -9 - n, 1, 5, n FROM generate_series(1, 5000) AS g(n)");
    overlap(
        "CREATE INDEX by_v ON sales (v)",
        "ALTER TABLE sales EXCHANGE PARTITION p1 WITH TABLE stage");

    assertExactlyTheNeededFiles();
  }

  @Test
  void aSplitDoesNotBringBackIndexFilesThatWereRebuilt() throws SQLException, IOException {
    assertThatThrownBy(
            () ->
                overlap(
                    "ALTER TABLE sales SPLIT PARTITION p2 AT (12)", "ALTER INDEX by_shop REBUILD"))
        .isInstanceOf(SQLTransactionRollbackException.class);

    assertExactlyTheNeededFiles();
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5})
  void rowsAreFollowedThroughMergesThatDropDeletedRows(int deleted) throws SQLException {
    execute(
        first,
        "DELETE FROM stage",
        "INSERT INTO stage (id) VALUES (1), (2), (3)",
        "INSERT INTO stage (id) VALUES (4), (5), (6)");
    execute(first, "BEGIN", "UPDATE stage SET v = 1 WHERE id IN (3, 5)");
    try (Store store = Store.open(directory, false)) {
      for (int id : List.of(1, deleted, 2)) {
        execute(second, "DELETE FROM stage WHERE id = " + id, "INSERT INTO stage (id) VALUES (9)");
        Merges.mergeAll(store, "STAGE");
      }
    }

    if (deleted == 5) {
      assertThatThrownBy(() -> execute(first, "COMMIT")).hasMessageContaining("same row");
    } else {
      execute(first, "COMMIT");
      assertThat(query(first, "SELECT id, v FROM stage WHERE id < 9 ORDER BY id"))
          .containsExactly("3 | 1", "5 | 1", "6 | NULL");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 5})
  void aCopyAndABatchConflictOnlyOverAKey(int copied) throws SQLException, IOException {
    Path file =
        Files.writeString(scratch.resolve("rows.csv"), "id,shop,day,v\n" + copied + ",1,5,0\n");
    execute(first, "BEGIN", "COPY sales FROM '" + file + "'");
    try (PreparedStatement batch =
        second.prepareStatement("INSERT INTO sales VALUES (?, 1, 5, 0)")) {
      for (int id : List.of(1, 5, 9)) {
        batch.setInt(1, id);
        batch.addBatch();
      }
      batch.executeBatch();
    }

    if (copied == 5) {
      assertThatThrownBy(() -> execute(first, "COMMIT")).hasMessageContaining("ID = 5");
    } else {
      execute(first, "COMMIT");
    }
    assertThat(number(first, "SELECT COUNT(*) FROM sales WHERE day = 5"))
        .isEqualTo(copied == 5 ? 3 : 4);
  }

  /** The first begins before the second, and commits after it. */
  private void overlap(String one, String other) throws SQLException {
    execute(first, sql("BEGIN;" + one));
    execute(second, sql(other));
    execute(first, "COMMIT");
  }

  private static String[] sql(String statements) {
    return statements.replace("LOAD", LOAD).split(";");
  }

  private List<String> contents() throws SQLException {
    return query(
        second,
        """
        SELECT 'sales', COUNT(*), SUM(id + v) FROM sales WHERE shop < 50 UNION ALL
        SELECT MAX(name), COUNT(*), SUM(id) FROM shops UNION ALL
        SELECT 'stage', COUNT(*), SUM(id) FROM stage""");
  }

  private void assertExactlyTheNeededFiles() throws SQLException, IOException {
    execute(second, "CHECK DATABASE");
    List<String> named = new ArrayList<>();
    try (Store store = Store.open(directory, false);
        Transaction look = store.begin()) {
      for (Table table : look.snapshot().tables().values()) {
        for (Segment segment : table.segments()) {
          assertThat(segment.files())
              .hasSize(
                  segment.columnFiles().size()
                      + (segment.rowCount() >= 5000 ? table.indexedColumns().size() : 0));
          segment.files().map(DataFile::name).forEach(named::add);
        }
      }
    }
    first.close();
    second.close();
    assertThat(Leftovers.dataFiles(directory)).containsExactlyInAnyOrderElementsOf(named);
  }
}
