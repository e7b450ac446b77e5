package dev.coppice.tests.safety;

import static dev.coppice.tests.safety.Sales.assertFails;
import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.storage.Store;
import dev.coppice.storage.Transaction;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.file.DataFile;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** BACKUP TO, on a real disk and on one that fails. */
class BackupTest extends DatabaseDirectory {
  private Path copy;
  private String backup;

  @BeforeEach
  void nameCopy() {
    copy = top.resolve("copy");
    backup = "BACKUP TO '" + copy + "'";
  }

  @Test
  void copiesWhatIsCommittedAndOpensAsADatabase() throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:coppice:")) {
      Sales.create(connection);
      execute(
          connection,
          "DELETE FROM sales WHERE k = 0",
          "BEGIN",
          "DELETE FROM sales",
          backup,
          "COMMIT");
    }
    try (Connection connection = Jdbc.open(copy)) {
      execute(connection, "CHECK DATABASE", "ALTER TABLE sales DROP PARTITION p3");
      assertThat(query(connection, "SELECT COUNT(DISTINCT v) FROM sales")).containsExactly("38000");
    }
    assertThat(copy.resolve("data").toFile().list()).hasSize(4);
  }

  @Test
  void keepsItsSnapshotWhileOthersWriteAndSkipsTheValuesTheyDraw() throws SQLException {
    SimulatedDisk disk = new SimulatedDisk(top);
    AtomicLong drawn = new AtomicLong();
    List<Object> before;
    try (Store store = Store.open(disk, database, false);
        Connection connection = Jdbc.open(database);
        Connection writer = Jdbc.open(database)) {
      Sales.create(connection);
      execute(connection, "CREATE SEQUENCE ids NOCACHE");
      before = Contents.of(store);
      onceBefore(
          disk,
          copy.resolve("data"),
          () -> {
            execute(writer, "TRUNCATE TABLE sales");
            drawn.set(Long.parseLong(query(writer, "SELECT ids.NEXTVAL").get(0)));
          });
      execute(connection, backup);
    }
    try (Store store = Store.open(disk, copy, false);
        Transaction transaction = store.begin()) {
      assertThat(Contents.of(store)).isEqualTo(before);
      assertThat(drawn).hasValue(1);
      assertThat(transaction.nextValues(transaction.snapshot().sequence("IDS"), 1))
          .containsExactly(2);
    }
  }

  @Test
  void refusesPlacesThatItMustNotWriteTo() throws SQLException, IOException {
    Path letter = Files.writeString(Files.createDirectory(copy).resolve("letter.txt"), "dear");
    Path link = Files.createSymbolicLink(top.resolve("link"), database);
    try (Connection connection = Jdbc.open(database);
        Connection confined = Sales.open(database, "file_access=false")) {
      assertFails(connection, backup, "58030")
          .hasMessageContaining("not empty: it holds letter.txt");
      assertFails(connection, "BACKUP TO '" + letter + "'", "58030")
          .hasMessageContaining("not a directory");
      assertFails(connection, "BACKUP TO ''", "58030").hasMessageContaining("not a file name");
      for (Path inside : List.of(database, database.resolve("data"), link.resolve("new"))) {
        assertFails(connection, "BACKUP TO '" + inside + "'", "42501")
            .hasMessageContaining("inside the database");
      }
      assertFails(confined, "BACKUP TO '" + top.resolve("new") + "'", "42501")
          .hasMessageContaining("file_access");
    }
    assertThat(copy.toFile().list()).containsExactly("letter.txt");
    assertThat(top.toFile().list()).containsExactlyInAnyOrder("database", "copy", "link");
  }

  @Test
  void failsOnDamageAndCanBeTriedAgain() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      Sales.create(connection);
      DataFile file = Sales.segment(database, 2).file();
      Sales.flipBit(Sales.pathOf(database, file), file.length() / 2);
      assertFails(connection, backup, "XX001").hasMessageContainingAll("partition P3", file.name());
      assertThatThrownBy(() -> Jdbc.open(copy)).hasMessageContaining("did not finish");
      execute(connection, "ALTER TABLE sales DROP PARTITION p3", backup);
    }
    try (Connection connection = Jdbc.open(copy)) {
      assertThat(query(connection, "SELECT COUNT(DISTINCT v) FROM sales")).containsExactly("40000");
    }
  }

  @Test
  void aBackupAndACheckCanBeCancelled() throws SQLException, IOException {
    SimulatedDisk disk = new SimulatedDisk(top);
    try (Store unused = Store.open(disk, database, false);
        Connection connection = Jdbc.open(database);
        Statement statement = connection.createStatement()) {
      Sales.create(connection);
      for (String sql : List.of(backup, "CHECK DATABASE")) {
        onceBefore(disk, database.resolve("data"), statement::cancel);
        assertThatThrownBy(() -> statement.execute(sql)).hasMessageContaining("cancelled");
      }
      assertThat(disk.list(copy)).containsExactly("unfinished-backup");
    }
  }

  @Test
  void aBackupThatFailsOrIsCutShortAnywhereIsWholeOrDoesNotOpen() throws SQLException {
    SimulatedDisk start = new SimulatedDisk(top);
    List<Object> contents;
    try (Store store = Store.open(start, database, false);
        Connection connection = Jdbc.open(database)) {
      Sales.create(connection);
      execute(connection, "ALTER TABLE sales DROP PARTITION p1", "DELETE FROM sales WHERE k < 20");
      contents = Contents.of(store);
    }
    for (int step = 0; ; step++) {
      SimulatedDisk disk = start.afterKill();
      Faults.AtStep fault = new Faults.AtStep(step, false);
      List<Crash> crashes = new ArrayList<>();
      SimulatedDisk.Observer collector = Faults.collectCrashes(disk, crashes);
      boolean acknowledged = false;
      try (Store unused = Store.open(disk, database, true);
          Connection connection = Sales.open(database, "read_only=true;file_access=true")) {
        disk.observe(
            (operation, path) -> {
              collector.before(operation, path);
              fault.before(operation, path);
            });
        execute(connection, backup);
        acknowledged = true;
      } catch (SQLException e) {
        assertThat(e.getMessage()).contains(Faults.NO_SPACE);
      }
      for (Crash crash : Crash.of(disk, "after " + fault, step)) {
        assertThat(opensAs(contents, crash) || !acknowledged).as(crash.how()).isTrue();
      }
      crashes.forEach(crash -> opensAs(contents, crash));
      if (!fault.hasStruck()) {
        break;
      }
    }
  }

  /** False if the copy is refused, or if nothing of it is there. */
  private boolean opensAs(List<Object> contents, Crash crash) {
    if (Stream.of("log", "data").noneMatch(name -> crash.disk().exists(copy.resolve(name)))) {
      return false;
    }
    try (Store store = Store.open(crash.disk(), copy, false)) {
      assertThat(Contents.of(store)).as(crash.how()).isEqualTo(contents);
      assertThat(store.check().segments()).isEqualTo(1);
      return true;
    } catch (CoppiceException e) {
      assertThat(e).as(crash.how()).hasMessageContaining("a backup that did not finish");
      return false;
    }
  }

  private interface Action {
    void run() throws SQLException;
  }

  /** Runs an action just before the next operation on something in a directory. */
  private static void onceBefore(SimulatedDisk disk, Path directory, Action action) {
    disk.observe(
        (operation, path) -> {
          if (directory.equals(path.getParent())) {
            disk.observe((later, laterPath) -> {});
            try {
              action.run();
            } catch (SQLException e) {
              throw new AssertionError(e);
            }
          }
        });
  }
}
