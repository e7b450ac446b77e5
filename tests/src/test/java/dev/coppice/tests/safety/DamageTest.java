package dev.coppice.tests.safety;

import static dev.coppice.tests.safety.Sales.assertFails;
import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.catalog.change.AppendRows;
import dev.coppice.storage.catalog.segment.Segment;
import dev.coppice.storage.catalog.segment.SegmentColumn;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.core.vector.Batch;
import dev.coppice.storage.core.vector.LongVector;
import dev.coppice.storage.core.vector.Vector;
import dev.coppice.storage.file.DataFile;
import dev.coppice.storage.file.Disk;
import dev.coppice.storage.format.segment.SegmentWriter;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that are damaged or missing, as queries and CHECK DATABASE meet them. */
class DamageTest {
  private static final String DAMAGED = "XX001";

  enum Harm {
    FLIPPED,
    CUT,
    MISSING;

    void strike(Path file) throws IOException {
      switch (this) {
        case FLIPPED -> Sales.flipBit(file, Files.size(file) / 2);
        case CUT -> Files.write(Sales.writable(file), Arrays.copyOf(Files.readAllBytes(file), 100));
        case MISSING -> Files.delete(file);
      }
    }
  }

  @TempDir Path directory;

  @BeforeEach
  void createSales() throws SQLException {
    try (Connection connection = Jdbc.open(directory)) {
      Sales.create(connection);
    }
  }

  private Path harm(DataFile file, Harm harm) throws IOException {
    Path path = Sales.pathOf(directory, file);
    harm.strike(path);
    return path.getFileName();
  }

  @Test
  void aSoundDatabaseReportsWhatWasChecked() throws SQLException, IOException {
    long bytes = 0;
    for (String name : Disk.local().list(directory.resolve("data"))) {
      bytes += Files.size(directory.resolve("data").resolve(name));
    }
    try (Connection connection = Jdbc.open(directory);
        PreparedStatement check = connection.prepareStatement("CHECK DATABASE")) {
      execute(connection, "DELETE FROM sales WHERE v = 1");
      assertThat(check.getMetaData().getColumnName(5)).isEqualTo("LIVE_ROWS");
      assertThat(Jdbc.rows(check.executeQuery()))
          .containsExactly("1 | 3 | 3 | 3 | 59999 | " + bytes);
    }
  }

  @ParameterizedTest
  @CsvSource({"FLIPPED, DROP", "CUT, TRUNCATE", "MISSING, DROP", "MISSING, TRUNCATE"})
  void aDamagedSegmentCostsOnlyItsPartition(Harm harm, String cure)
      throws SQLException, IOException {
    Path name = harm(Sales.segment(directory, 1).file(), harm);
    try (Connection connection = Jdbc.open(directory)) {
      for (String sql :
          List.of(
              "SELECT SUM(k + shop + v) FROM sales",
              "UPDATE sales SET v = v + 1",
              "CREATE BITMAP INDEX i ON sales (v) LOCAL",
              "ALTER TABLE sales SPLIT PARTITION p2 AT (15)",
              "ALTER TABLE sales MOVE PARTITION p2 ORDER BY v",
              "CHECK DATABASE")) {
        assertFails(connection, sql, DAMAGED)
            .hasMessageContainingAll("table SALES, partition P2", name.toString());
      }
      assertThat(query(connection, "SELECT COUNT(DISTINCT v) FROM sales WHERE k < 10 OR k >= 20"))
          .containsExactly("40000");
      execute(connection, "ALTER TABLE sales " + cure + " PARTITION p2", "CHECK DATABASE");
      assertThat(query(connection, "SELECT COUNT(DISTINCT v) FROM sales")).containsExactly("40000");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aDamagedIndexCanBeBuiltAgain(Harm harm) throws SQLException, IOException {
    Path name = harm(Sales.segment(directory, 2).column(1).indexFile(), harm);
    String byIndex =
        "SELECT /*+ STAR_TRANSFORMATION */ COUNT(DISTINCT v) FROM sales WHERE shop = 7";
    try (Connection connection = Jdbc.open(directory)) {
      assertFails(connection, byIndex, DAMAGED)
          .hasMessageContainingAll("table SALES, partition P3", name.toString());
      assertFails(connection, "CHECK DATABASE", DAMAGED)
          .hasMessageContainingAll("partition P3, index on SHOP", name.toString());
      execute(connection, "ALTER INDEX sales_shop REBUILD", "CHECK DATABASE");
      assertThat(query(connection, byIndex)).containsExactly("594");
    }
  }

  @Test
  void aMergeThatMeetsDamageFailsNoStatementAndHidesNothing() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(directory)) {
      execute(connection, "TRUNCATE TABLE sales", "INSERT INTO sales VALUES (1, 1, 1)");
      Path name = harm(Sales.segment(directory, 0).file(), Harm.MISSING);
      for (int insert = 0; insert < 10; insert++) {
        execute(connection, "INSERT INTO sales VALUES (1, 1, 1)");
      }
      assertFails(connection, "CHECK DATABASE", DAMAGED).hasMessageContaining(name.toString());
    }
  }

  @Test
  void aSubpartitionIsNamedWithItsPartition() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(directory)) {
      execute(
          connection,
          "DROP TABLE sales",
          """
          CREATE TABLE sales (k INTEGER, shop INTEGER) PARTITION BY RANGE (k) SUBPARTITION BY LIST (shop)
            (PARTITION p VALUES LESS THAN (9) (SUBPARTITION a VALUES (1), SUBPARTITION b VALUES (2)))""",
          "INSERT INTO sales VALUES (1, 1), (2, 2)");
      harm(Sales.segment(directory, 1).file(), Harm.MISSING);
      assertFails(connection, "SELECT * FROM sales ORDER BY k", DAMAGED)
          .hasMessageContaining("table SALES, partition P, subpartition B");
    }
  }

  @Test
  void theCheckNamesEveryFileThoughQueriesHaveReadThemBefore() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(directory)) {
      execute(connection, "SELECT SUM(k + v) FROM sales WHERE shop = 7");
      Path first = harm(Sales.segment(directory, 0).file(), Harm.FLIPPED);
      Path index = harm(Sales.segment(directory, 0).column(1).indexFile(), Harm.FLIPPED);
      Path last = harm(Sales.segment(directory, 2).file(), Harm.MISSING);
      Sales.flipBit(directory.resolve("log/0000000001.commits"), 100);
      assertFails(connection, "CHECK DATABASE", DAMAGED)
          .hasMessageContainingAll(
              "4 damaged files", first.toString(), index.toString(), last.toString(), ".commits")
          .hasMessageNotContaining("P2");
    }
  }

  @Test
  void noFlippedBitOfASegmentChangesAnAnswer() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(directory)) {
      execute(
          connection,
          "DROP TABLE sales",
          "CREATE TABLE sales (n INTEGER, word TEXT)",
          "INSERT INTO sales VALUES (1, 'a'), (NULL, 'a'), (3, NULL), (4, 'a')");
    }
    Path file = Sales.pathOf(directory, Sales.segment(directory, 0).file());
    List<Object> sound = contents();
    for (long offset = 0; offset < Files.size(file); offset++) {
      Sales.flipBit(file, offset);
      try {
        assertThat(contents()).as("byte %s", offset).isEqualTo(sound);
      } catch (CoppiceException e) {
        assertThat(e).hasMessageContainingAll("table SALES", file.getFileName().toString());
      }
      Sales.flipBit(file, offset);
    }
  }

  private List<Object> contents() {
    try (Store store = Store.open(directory, true)) {
      return Contents.of(store);
    }
  }

  @Test
  void damageToTheLastCommitIsReportedAndCostsNoFile() throws SQLException, IOException {
    Path log = directory.resolve("log/0000000001.commits");
    long offset = Files.size(log) - 30;
    Sales.flipBit(log, offset);
    assertThatThrownBy(() -> Jdbc.open(directory)).hasMessageContaining(log + " is damaged");
    Sales.flipBit(log, offset);
    try (Connection connection = Jdbc.open(directory)) {
      assertThat(query(connection, "SELECT COUNT(DISTINCT v) FROM sales")).containsExactly("60000");
    }
  }

  @Test
  void theCheckFindsRowsInTheWrongPartition() throws SQLException {
    assertCheckFinds(
        "key 15, which does not belong",
        (transaction, table) -> write(transaction, table, row -> 15));
  }

  @Test
  void theCheckFindsWrongStatistics() throws SQLException {
    assertCheckFinds(
        "statistics that the catalog has of column K",
        (transaction, table) -> {
          Segment segment = write(transaction, table, row -> row % 9);
          SegmentColumn narrower = write(transaction, table, row -> row % 8).column(0);
          return segment.withColumns(List.of(narrower, segment.column(1), segment.column(2)));
        });
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 9})
  void theCheckFindsAnIndexOfOtherRows(int keys) throws SQLException {
    assertCheckFinds(
        "disagrees with its column",
        (transaction, table) ->
            write(transaction, table, row -> row % keys)
                .withColumns(
                    write(transaction, table, row -> (row == 77 ? 0 : row) % keys).columns()));
  }

  /** Adds to P1, through the storage API, a segment that no statement would write. */
  private void assertCheckFinds(String finding, BiFunction<Transaction, Table, Segment> unsound)
      throws SQLException {
    try (Store store = Store.open(directory, false);
        Transaction transaction = store.begin();
        Connection connection = Jdbc.open(directory)) {
      Table table = transaction.snapshot().table("SALES");
      transaction.apply(
          new AppendRows(
              "SALES",
              Map.of(table.partitions().get(0).id(), List.of(unsound.apply(transaction, table)))));
      transaction.commit();
      assertFails(connection, "CHECK DATABASE", DAMAGED)
          .hasMessageContainingAll("1 damaged file:", "table SALES, partition P1", finding);
    }
  }

  private static Segment write(Transaction transaction, Table table, IntToLongFunction valueOfRow) {
    long[] values = IntStream.range(0, 5000).mapToLong(valueOfRow).toArray();
    List<Vector> columns = new ArrayList<>();
    table
        .columns()
        .forEach(column -> columns.add(new LongVector(column.type(), values, values.length, null)));
    return SegmentWriter.write(
        table, List.of(new Batch(columns, values.length)), transaction.files());
  }
}
