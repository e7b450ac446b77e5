package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.coppice.storage.Store;
import dev.coppice.storage.core.error.CoppiceException;
import dev.coppice.storage.file.Disk;
import dev.coppice.tests.support.Jdbc;
import dev.coppice.tests.support.Merges;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * Each kind of write, with every file operation failed in turn and with a crash before each change
 * of the disk. What is left must open, pass its check, and hold the old state or the new.
 */
@Tag("slow")
class CrashTest extends DatabaseDirectory {
  private static final String[] SETUP = {
    """
    CREATE TABLE f (k INTEGER, shop INTEGER, v INTEGER) PARTITION BY RANGE (k) (
      PARTITION p1 VALUES LESS THAN (10), PARTITION p2 VALUES LESS THAN (20),
      PARTITION p3 VALUES LESS THAN (30))""",
    "CREATE BITMAP INDEX f_shop ON f (shop) LOCAL",
    "INSERT INTO f SELECT n, MOD(n, 3), n FROM generate_series(0, 29) AS g(n)",
    "CREATE TABLE stage (k INTEGER, shop INTEGER, v INTEGER)",
    "INSERT INTO stage VALUES (21, 1, 1), (22, 2, 2)",
    "CREATE TABLE loads (n INTEGER CONSTRAINT positive CHECK (n > 0))",
    "CREATE VIEW totals AS SELECT SUM(v) AS v FROM f",
    "CREATE SEQUENCE ids",
    "CREATE SCHEMA spare"
  };

  /** Enough rows for index files. */
  private static final String LARGE =
      "INSERT INTO stage SELECT 25, MOD(n, 7), n FROM generate_series(1, 4200) AS g(n)";

  private static final String CUBE =
      """
      CREATE MATERIALIZED VIEW m ENABLE QUERY REWRITE AS
      SELECT f.shop, SUM(f.v) AS v FROM f JOIN stage s ON f.shop = s.shop GROUP BY f.shop""";

  private static final String CUBE_ON_COMMIT = CUBE.replace("ENABLE", "REFRESH ON COMMIT ENABLE");

  /** Statements between semicolons. Those before an arrow only prepare the write. */
  private static final List<String> WRITES =
      List.of(
          "INSERT INTO f VALUES (1, 1, 1), (11, 1, 1)",
          "INSERT INTO loads VALUES (ids.NEXTVAL)",
          "COPY stage FROM '${csv}'",
          "UPDATE f SET k = k + 10 WHERE k = 5",
          LARGE + "; CREATE BITMAP INDEX i ON stage (shop) => UPDATE stage SET shop = shop + 1",
          "UPDATE stage SET v = 5; UPDATE stage SET k = 6 => UPDATE stage SET v = 7",
          "UPDATE stage SET v = 5; UPDATE stage SET k = 6 => ALTER TABLE stage DROP COLUMN v",
          "DELETE FROM f WHERE k < 12",
          "MERGE INTO f USING stage s ON (f.k = s.k) WHEN MATCHED THEN UPDATE SET v = s.v",
          "TRUNCATE TABLE stage",
          "CREATE TABLE t (n INTEGER)",
          "CREATE TABLE t AS SELECT * FROM stage",
          "DROP TABLE stage",
          "ALTER TABLE stage RENAME TO t",
          "ALTER TABLE f ADD (c INTEGER DEFAULT 7)",
          "ALTER TABLE stage DROP COLUMN v",
          "ALTER TABLE stage RENAME COLUMN v TO w",
          "ALTER TABLE stage MODIFY (v BIGINT)",
          "ALTER TABLE stage ADD CONSTRAINT stage_key PRIMARY KEY (k)",
          "ALTER TABLE loads DROP CONSTRAINT positive",
          "COMMENT ON TABLE f IS 'facts'",
          LARGE + " => CREATE BITMAP INDEX i ON stage (shop)",
          LARGE + "; CREATE BITMAP INDEX i ON stage (shop) => DROP INDEX i",
          LARGE + "; CREATE BITMAP INDEX i ON stage (shop) => ALTER INDEX i REBUILD",
          "CREATE VIEW v AS SELECT k FROM f",
          "DROP VIEW totals",
          CUBE,
          CUBE + " => DROP MATERIALIZED VIEW m",
          CUBE + " => ALTER MATERIALIZED VIEW m DISABLE QUERY REWRITE",
          CUBE + "; DELETE FROM f WHERE k IN (1, 11) => CALL DBMS_MVIEW.REFRESH('m')",
          CUBE_ON_COMMIT + " => INSERT INTO f VALUES (1, 1, 1)",
          CUBE_ON_COMMIT + " => ALTER TABLE f DROP PARTITION p1",
          "CREATE SEQUENCE s",
          "DROP SEQUENCE ids",
          "CREATE SCHEMA s",
          "DROP SCHEMA spare",
          "ALTER TABLE f ADD PARTITION p4 VALUES LESS THAN (40)",
          "ALTER TABLE f DROP PARTITION p1",
          "ALTER TABLE f SPLIT PARTITION p2 AT (15) INTO (PARTITION a, PARTITION b)",
          "ALTER TABLE f MERGE PARTITIONS p1, p2 INTO PARTITION early",
          "ALTER TABLE f TRUNCATE PARTITION p2",
          "ALTER TABLE f RENAME PARTITION p2 TO teens",
          "DELETE FROM f WHERE k = 11 => ALTER TABLE f MOVE PARTITION p2",
          "CREATE TABLE t FOR EXCHANGE WITH TABLE f",
          "ALTER TABLE f SET INTERVAL (10)",
          "ALTER TABLE f SET INTERVAL (10) => INSERT INTO f VALUES (1, 1, 1), (77, 1, 1)",
          "CREATE TABLE t PARTITION BY HASH (k) PARTITIONS 2 AS SELECT * FROM f",
          """
          CREATE TABLE t PARTITION BY HASH (k) PARTITIONS 2 AS SELECT * FROM f
          => ALTER TABLE t COALESCE PARTITION""",
          """
          CREATE TABLE t (k INTEGER, shop INTEGER) PARTITION BY LIST (shop) AUTOMATIC
          (PARTITION p VALUES (1)) => INSERT INTO t VALUES (1, 2)""",
          """
          CREATE TABLE t (k INTEGER, shop INTEGER) PARTITION BY RANGE (k) SUBPARTITION BY LIST (shop)
          (PARTITION p VALUES LESS THAN (9) (SUBPARTITION a VALUES (1), SUBPARTITION b VALUES (2)));
          INSERT INTO t VALUES (1, 1), (1, 2) => ALTER TABLE t DROP SUBPARTITION a""",
          LARGE + " => ALTER TABLE f EXCHANGE PARTITION p3 WITH TABLE stage",
          """
          BEGIN; ALTER TABLE f EXCHANGE PARTITION p3 WITH TABLE stage;
          ALTER TABLE f DROP PARTITION p1; INSERT INTO loads VALUES (1); COMMIT""");

  /** How a write ended, and what the same connection saw next. */
  private record Ending(SQLException failure, List<Object> contents) {}

  /** What happens on the open database before the faults begin. */
  private interface Prelude {
    Prelude NONE = (store, connection) -> {};

    void play(Store store, Connection connection) throws SQLException;
  }

  @BeforeEach
  void writeRows() throws IOException {
    Files.writeString(top.resolve("rows.csv"), "1,2,3\n4,5,6\n");
  }

  @TestFactory
  Stream<DynamicTest> statements() throws SQLException {
    SimulatedDisk start = after(new SimulatedDisk(top), SETUP);
    return WRITES.stream()
        .map(
            write ->
                dynamicTest(
                    write,
                    () -> {
                      String[] parts =
                          write
                              .replace("${csv}", top.resolve("rows.csv").toString())
                              .split("=>", -1);
                      tryEveryFault(
                          parts.length == 1 ? start : after(start, parts[0].split(";", -1)),
                          parts[parts.length - 1].split(";", -1));
                    }));
  }

  @Test
  void aCheckpoint() throws SQLException, IOException {
    String comment = "COMMENT ON TABLE f IS '" + "x".repeat(9_000) + "'";
    SimulatedDisk start = after(new SimulatedDisk(top), SETUP);
    String[] write = {"BEGIN", comment, "ALTER TABLE f DROP PARTITION p1", "COMMIT"};
    while (after(start, write).exists(database.resolve("log/0000000001.commits"))) {
      start = after(start, comment);
    }
    tryEveryFault(start, write);
  }

  @Test
  void anAutomaticMerge() throws SQLException, IOException {
    String insert = "INSERT INTO stage VALUES (1, 1, 1)";
    SimulatedDisk start = after(new SimulatedDisk(top), SETUP);
    for (int segments = 1; segments < 7; segments++) {
      start = after(start, insert);
    }
    Path data = database.resolve("data");
    assertThat(after(start, insert).list(data)).hasSizeLessThan(start.list(data).size());
    tryEveryFault(start, insert);
  }

  /** The exchange was made of the unmerged segments, so its commit takes the merge back. */
  @Test
  void aCommitThatAMergeOvertook() throws SQLException, IOException {
    SimulatedDisk start =
        after(after(new SimulatedDisk(top), SETUP), "INSERT INTO stage VALUES (23, 1, 1)");
    Prelude overtaken =
        (store, connection) -> {
          execute(connection, "BEGIN", "ALTER TABLE f EXCHANGE PARTITION p3 WITH TABLE stage");
          Merges.mergeAll(store, "STAGE");
        };
    tryEveryFault(start, overtaken, "COMMIT");
  }

  /** The other update has replaced the segment, so the commit copies its rows. */
  @Test
  void anUpdateThatAnotherOvertook() throws SQLException, IOException {
    Prelude overtaken =
        (store, connection) -> {
          execute(connection, "BEGIN", "UPDATE stage SET v = 5 WHERE k = 21");
          try (Connection other = Jdbc.open(database)) {
            execute(other, "UPDATE stage SET v = v WHERE k = 22");
          }
        };
    tryEveryFault(after(new SimulatedDisk(top), SETUP), overtaken, "COMMIT");
  }

  /** The write retires a file, and sets off a merge and a checkpoint. */
  @Test
  void anErrorAtAnyStepLeavesTheOldStateOrTheNewAndWedgesNothing()
      throws SQLException, IOException {
    String insert = "INSERT INTO stage VALUES (1, 1, 1)";
    SimulatedDisk start = after(new SimulatedDisk(top), SETUP);
    start = after(start, Collections.nCopies(6, insert).toArray(String[]::new));
    String[] work = {
      "BEGIN",
      insert,
      "ALTER TABLE f DROP PARTITION p1",
      "COMMENT ON TABLE f IS '" + "x".repeat(300_000) + "'"
    };
    Prelude prelude = (store, connection) -> execute(connection, work);
    List<Object> old = contentsOf(start.afterKill());
    List<Object> next =
        run(start.afterKill(), prelude, (operation, path) -> {}, "COMMIT").contents();
    for (boolean lasting : List.of(false, true)) {
      Faults.AtStep fault;
      int step = 0;
      do {
        SimulatedDisk disk = start.afterKill();
        fault = new Faults.AtStep(step++, lasting, true);
        List<List<Object>> allowed = List.of(next);
        try (Store store = Store.open(disk, database, false);
            Connection connection = Jdbc.open(database)) {
          prelude.play(store, connection);
          disk.observe(fault);
          try {
            execute(connection, "COMMIT");
          } catch (SQLException e) {
            allowed = e.getSQLState().equals("40003") ? List.of(old, next) : List.of(old);
          }
          disk.observe((operation, path) -> {});
          execute(connection, "CREATE SCHEMA s", "DROP SCHEMA s");
          assertThat(Contents.of(store)).as("%s", fault).isIn(allowed);
        }
        assertRecovers(
            new Crash("power cut after " + fault, disk.afterPowerCut(() -> false), false), allowed);
      } while (fault.hasStruck());
    }
  }

  @Test
  void aCommitAfterATornOne() throws SQLException, IOException {
    SimulatedDisk start = after(new SimulatedDisk(top), SETUP);
    try (Disk.OpenFile log = start.openForWriting(database.resolve("log/0000000001.commits"))) {
      log.write(log.length(), ByteBuffer.allocate(300));
    }
    tryEveryFault(start, "DROP TABLE stage");
  }

  @Test
  void creatingTheDatabase() throws SQLException, IOException {
    List<Object> empty = contentsOf(new SimulatedDisk(top));
    List<Crash> crashes = new ArrayList<>();
    SimulatedDisk watched = new SimulatedDisk(top);
    watched.observe(Faults.collectCrashes(watched, crashes));
    Store.open(watched, database, false).close();
    for (int step = 0; ; step++) {
      SimulatedDisk disk = new SimulatedDisk(top);
      Faults.AtStep fault = new Faults.AtStep(step, false);
      disk.observe(fault);
      try {
        Store.open(disk, database, false).close();
      } catch (CoppiceException e) {
        assertThat(e).hasMessageContaining(Faults.NO_SPACE);
      }
      crashes.addAll(Crash.of(disk, "after " + fault, step));
      if (!fault.hasStruck()) {
        break;
      }
    }
    for (Crash crash : crashes) {
      assertRecovers(crash, List.of(empty));
    }
  }

  private void tryEveryFault(SimulatedDisk start, String... write)
      throws SQLException, IOException {
    tryEveryFault(start, Prelude.NONE, write);
  }

  private void tryEveryFault(SimulatedDisk start, Prelude prelude, String... write)
      throws SQLException, IOException {
    List<Object> old = contentsOf(start.afterKill());
    List<Crash> crashes = new ArrayList<>();
    SimulatedDisk watched = start.afterKill();
    Ending sound = run(watched, prelude, Faults.collectCrashes(watched, crashes), write);
    assertThat((Throwable) sound.failure()).isNull();
    assertThat(crashes).isNotEmpty();
    boolean onlyRewrites = write[0].contains(" MOVE ") || write[0].contains(" REBUILD");
    assertThat(sound.contents().equals(old)).isEqualTo(onlyRewrites);
    for (Crash crash : crashes) {
      assertRecovers(crash, List.of(old, sound.contents()));
    }
    for (boolean lasting : List.of(false, true)) {
      for (int step = 0; ; step++) {
        SimulatedDisk disk = start.afterKill();
        Faults.AtStep fault = new Faults.AtStep(step, lasting);
        Ending ending = run(disk, prelude, Faults.sparingBookkeeping(fault), write);
        List<List<Object>> allowed = allowed(ending.failure(), old, sound.contents());
        assertThat(ending.contents()).as("%s", fault).isIn(allowed);
        assertRecovers(
            new Crash("power cut after " + fault, disk.afterPowerCut(() -> false), false), allowed);
        if (!fault.hasStruck()) {
          break;
        }
      }
    }
  }

  private static List<List<Object>> allowed(
      SQLException failure, List<Object> old, List<Object> next) {
    if (failure == null) {
      return List.of(next);
    }
    assertThat(failure.getMessage()).contains(Faults.NO_SPACE);
    assertThat(failure.getSQLState()).isIn("58030", "40003");
    return failure.getSQLState().equals("40003") ? List.of(old, next) : List.of(old);
  }

  private Ending run(
      SimulatedDisk disk, Prelude prelude, SimulatedDisk.Observer observer, String... write)
      throws SQLException {
    try (Store store = Store.open(disk, database, false);
        Connection connection = Jdbc.open(database)) {
      prelude.play(store, connection);
      SQLException failure = null;
      disk.observe(observer);
      try {
        execute(connection, write);
      } catch (SQLException e) {
        failure = e;
      }
      disk.observe((operation, path) -> {});
      return new Ending(failure, Contents.of(store));
    }
  }

  /** A commit that follows the recovery must be as durable as any, and so must all before it. */
  private void assertRecovers(Crash crash, List<List<Object>> allowed)
      throws SQLException, IOException {
    List<Object> latest = null;
    try (Store store = Store.open(crash.disk(), database, false);
        Connection connection = Jdbc.open(database)) {
      assertThat(Contents.of(store)).as(crash.how()).isIn(allowed);
      assertThat(query(connection, "CHECK DATABASE")).hasSize(1);
      // A torn tail keeps the orphans that it names.
      if (crash.disk().list(database.resolve("log")).stream()
          .noneMatch(name -> name.endsWith(".torn"))) {
        assertThat(crash.disk().list(database.resolve("data")))
            .as(crash.how())
            .containsExactlyInAnyOrderElementsOf(Contents.files(store));
      }
      execute(connection, "CREATE SCHEMA recovered");
      if (crash.hasUnsynced()) {
        latest = Contents.of(store);
      }
    } catch (SQLException | CoppiceException e) {
      throw new AssertionError(crash.how(), e);
    }
    if (latest != null) {
      assertThat(contentsOf(crash.disk().afterPowerCut(() -> false)))
          .as(crash.how())
          .isEqualTo(latest);
    }
  }

  private SimulatedDisk after(SimulatedDisk start, String... statements) throws SQLException {
    SimulatedDisk disk = start.afterKill();
    assertThat((Throwable) run(disk, Prelude.NONE, (operation, path) -> {}, statements).failure())
        .isNull();
    return disk;
  }

  private List<Object> contentsOf(SimulatedDisk disk) {
    try (Store store = Store.open(disk, database, false)) {
      return Contents.of(store);
    }
  }
}
