package dev.coppice.tests.safety;

import static dev.coppice.tests.safety.Sales.assertFails;
import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.Store;
import dev.coppice.storage.file.Disk;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A database in hard surroundings: a full disk, no permission, a stranger's files, interrupts. */
class SurroundingsTest extends DatabaseDirectory {
  private static final String COUNT = "SELECT COUNT(DISTINCT v) FROM sales";

  @ParameterizedTest
  @ValueSource(strings = {"data", "log"})
  void aFullDiskFailsTheStatementAndNotTheNext(String full) throws SQLException, IOException {
    SimulatedDisk disk = new SimulatedDisk(top);
    try (Store store = Store.open(disk, database, false);
        Connection connection = Jdbc.open(database)) {
      Sales.create(connection);
      List<Object> old = Contents.of(store);
      disk.observe(
          (operation, path) -> {
            if (operation.equals("write") && path.startsWith(database.resolve(full))) {
              throw new IOException(Faults.NO_SPACE);
            }
          });
      for (String sql :
          List.of("INSERT INTO sales SELECT * FROM sales", "UPDATE sales SET v = 1")) {
        assertFails(connection, sql, "58030").hasMessageContaining(Faults.NO_SPACE);
      }
      assertThat(Contents.of(store)).isEqualTo(old);
      assertThat(disk.list(database.resolve("data"))).hasSameElementsAs(Contents.files(store));
      disk.observe((operation, path) -> {});
      execute(connection, "INSERT INTO sales VALUES (1, 1, -1)", "CHECK DATABASE");
      assertThat(query(connection, COUNT)).containsExactly("60001");
    }
  }

  @Test
  void aReadOnlyConnectionNeedsNoPermissionToWriteAndChangesNothing()
      throws SQLException, IOException {
    SimulatedDisk disk = new SimulatedDisk(top);
    try (Store unused = Store.open(disk, database, false);
        Connection connection = Jdbc.open(database)) {
      Sales.create(connection);
      execute(
          connection,
          "CREATE SEQUENCE ids",
          "CREATE TABLE stage (k INTEGER, shop INTEGER, v BIGINT)");
    }
    // A writer would clear both away.
    disk.create(database.resolve("data/000000000000001-1.arrow"), List.of());
    try (Disk.OpenFile log = disk.openForWriting(database.resolve("log/0000000001.commits"))) {
      log.write(log.length(), ByteBuffer.allocate(99));
    }
    List<String> changes = new ArrayList<>();
    disk.observe(
        (operation, path) -> {
          if (path.startsWith(database) && operation.equals("open for writing")) {
            throw new AccessDeniedException(path.toString());
          } else if (path.startsWith(database)
              && (Faults.changesDisk(operation) || operation.equals("lock for writing"))) {
            changes.add(operation + " " + path);
          }
        });
    try (Store unused = Store.open(disk, database, true);
        Connection connection = Sales.open(database, "read_only=true;file_access=true")) {
      connection.setReadOnly(false);
      for (String sql :
          List.of(
              "INSERT INTO sales VALUES (1, 1, 1)",
              "UPDATE sales SET v = 0",
              "DELETE FROM sales WHERE 1 = 0",
              "MERGE INTO sales USING stage s ON (sales.k = s.k) WHEN MATCHED THEN UPDATE SET v = 0",
              "COPY sales FROM 'rows.csv'",
              "TRUNCATE TABLE sales",
              "CREATE TABLE t AS SELECT * FROM sales",
              "DROP INDEX sales_shop",
              "ALTER TABLE sales EXCHANGE PARTITION p1 WITH TABLE stage",
              "ALTER TABLE sales MOVE PARTITION p1",
              "ALTER INDEX sales_shop REBUILD",
              "COMMENT ON TABLE sales IS 'x'",
              "SELECT ids.NEXTVAL",
              "EXPLAIN ANALYZE SELECT ids.NEXTVAL")) {
        assertThatThrownBy(() -> execute(connection, sql), sql)
            .hasMessageContaining("without read_only");
      }
      execute(
          connection,
          "BEGIN",
          "EXPLAIN PLAN FOR " + COUNT,
          "EXPLAIN ANALYZE DELETE FROM sales",
          "CHECK DATABASE",
          "BACKUP TO '" + top.resolve("copy") + "'",
          "COMMIT");
      assertThat(query(connection, COUNT)).containsExactly("60000");
      assertThatThrownBy(() -> Jdbc.open(database)).hasMessageContaining("permission denied");
    }
    assertThat(changes).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"letter.txt", "data/letter.txt", "log/letter.txt", "log"})
  void aDirectoryOfSomethingElseIsLeftAlone(String name) throws IOException {
    Path letter = database.resolve(name);
    Files.createDirectories(letter.getParent());
    Files.writeString(letter, "dear");
    for (String properties : List.of("read_only=false", "read_only=true")) {
      assertThatThrownBy(() -> Sales.open(database, properties))
          .hasMessageContaining("is not a Coppice database");
    }
    try (Stream<Path> all = Files.walk(database)) {
      assertThat(all).allMatch(letter::startsWith);
    }
    assertThat(letter).hasContent("dear");
  }

  @Test
  void aThreadThatIsInterruptedOverAndOverHarmsNobody() throws Exception {
    try (Connection connection = Jdbc.open(database)) {
      Sales.create(connection);
      AtomicInteger inserted = new AtomicInteger();
      FutureTask<Void> work =
          new FutureTask<>(
              () -> {
                for (int round = 1; round <= 10; round++) {
                  Thread.currentThread().interrupt();
                  workOrBeCancelled(round, inserted);
                }
                return null;
              });
      Thread victim = new Thread(work);
      victim.start();
      while (!work.isDone()) {
        victim.interrupt();
        assertThat(query(connection, COUNT + " WHERE v > 0")).containsExactly("60000");
      }
      work.get();
      execute(connection, "INSERT INTO sales VALUES (1, 1, 0)", "CHECK DATABASE");
      assertThat(query(connection, COUNT)).containsExactly(String.valueOf(60001 + inserted.get()));
    }
  }

  private void workOrBeCancelled(int round, AtomicInteger inserted) throws SQLException {
    try (Connection own = Jdbc.open(database)) {
      execute(own, "INSERT INTO sales VALUES (1, 1, -" + round + ")");
      inserted.incrementAndGet();
      execute(own, "CHECK DATABASE", "BACKUP TO '" + top.resolve("copy" + round) + "'");
      assertThat(query(own, COUNT + " WHERE v > 0")).containsExactly("60000");
    } catch (SQLException e) {
      if (!"57014".equals(e.getSQLState())) {
        throw e;
      }
    }
  }
}
