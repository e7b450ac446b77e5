package dev.coppice.tests.safety;

import static dev.coppice.tests.safety.Sales.assertFails;
import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.file.Disk;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An application that reads the files of its open database, which frees all its locks. */
@DisabledOnOs(OS.WINDOWS)
class LostLocksTest {
  private static final String SUM = "SELECT SUM(n) FROM t";

  @TempDir Path database;

  private void loseLocks() throws IOException {
    Files.readAllBytes(database.resolve("coppice.lock"));
  }

  /** Its opening looks for orphans, and its commit for retired files. */
  private void inAnotherProcess(String sql) throws IOException {
    try (Child other = new Child(SqlProcess.class, database, "read_only=false")) {
      other.send(sql);
      assertThat(other.finish()).containsExactly("done");
    }
  }

  @Test
  void aWriterKeepsItsUncommittedFilesAndItsSnapshot() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      execute(
          connection,
          "CREATE TABLE t AS SELECT 1 AS n",
          "CREATE TABLE old AS SELECT 7 AS n",
          "BEGIN",
          "INSERT INTO t VALUES (2)");
      try (Child other = new Child(SqlProcess.class, database, "read_only=false")) {
        other.send("DROP TABLE old");
        // Lost over and over, so that no renewal comes to the rescue.
        while (!other.hasLine()) {
          loseLocks();
        }
        assertThat(other.nextLine()).isEqualTo("done");
      }
      assertThat(query(connection, "SELECT n + 1 FROM old")).containsExactly("8");
      execute(connection, "COMMIT", "CHECK DATABASE");
      assertThat(query(connection, SUM)).containsExactly("3");
    }
  }

  @Test
  void aReaderTakesItsPinAgain() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      execute(connection, "CREATE TABLE t AS SELECT 1 AS n UNION ALL SELECT 2");
    }
    try (Connection connection = Sales.open(database, "read_only=true")) {
      execute(connection, "BEGIN");
      loseLocks();
      execute(connection, "SELECT 1");
      inAnotherProcess("DROP TABLE t");
      assertThat(query(connection, SUM)).containsExactly("3");

      for (String name : Disk.local().list(database.resolve("data"))) {
        Files.delete(database.resolve("data").resolve(name));
      }
      assertFails(connection, SUM, "72000").hasMessageContaining("run the transaction again");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CUT", "MISSING"})
  void aCommitAcknowledgesNoFileThatIsGone(DamageTest.Harm harm) throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      execute(connection, "CREATE TABLE t (n INTEGER)", "BEGIN", "INSERT INTO t VALUES (2)");
      Path data = database.resolve("data");
      harm.strike(data.resolve(Disk.local().list(data).get(0)));
      assertFails(connection, "COMMIT", "58030").hasMessageContaining("nothing was committed");
      assertThat(query(connection, SUM)).containsExactly("NULL");
    }
  }

  @Test
  void commitsStayApartThoughTheCommitByteIsLostAllTheTime() throws Exception {
    int each = 150;
    try (Connection connection = Jdbc.open(database);
        Child other = new Child(SqlProcess.class, database, "read_only=false")) {
      other.send("CREATE SCHEMA ready");
      assertThat(other.nextLine()).isEqualTo("done");
      AtomicBoolean done = new AtomicBoolean();
      FutureTask<Void> zipper =
          new FutureTask<>(
              () -> {
                while (!done.get()) {
                  loseLocks();
                }
                return null;
              });
      new Thread(zipper).start();
      try {
        for (int at = 0; at < each; at++) {
          other.send("CREATE SCHEMA theirs" + at);
          execute(connection, "CREATE SCHEMA ours" + at);
          assertThat(other.nextLine()).isEqualTo("done");
        }
      } finally {
        done.set(true);
        zipper.get();
      }
    }
    try (Store store = Store.open(database, true);
        Transaction transaction = store.begin()) {
      assertThat(transaction.snapshot().version()).isEqualTo(2 * each + 1);
    }
  }
}
