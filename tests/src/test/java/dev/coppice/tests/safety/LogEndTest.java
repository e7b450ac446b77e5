package dev.coppice.tests.safety;

import static dev.coppice.tests.safety.Sales.assertFails;
import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.coppice.storage.file.Disk;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs that have lost their end, and acknowledged commits with it. */
class LogEndTest {
  private static final int RECEIPT_BYTES = 20;
  private static final int ROWS = 6;
  private static final String COUNT = "SELECT COUNT(*) FROM t";

  @TempDir Path top;
  private Path database;
  private Path log;

  /** Where the log ended before each row was inserted. */
  private final List<Integer> ends = new ArrayList<>();

  @BeforeEach
  void insertRows() throws SQLException, IOException {
    database = top.resolve("database");
    log = database.resolve("log/0000000001.commits");
    try (Connection connection = Jdbc.open(database)) {
      execute(connection, "CREATE TABLE t (n INTEGER)");
      for (int row = 0; row < ROWS; row++) {
        ends.add((int) Files.size(log) - RECEIPT_BYTES);
        execute(connection, "INSERT INTO t VALUES (1)");
      }
    }
  }

  private static byte[] wiped(byte[] whole, int from) {
    return Arrays.copyOf(Arrays.copyOf(whole, from), whole.length);
  }

  private Map<Path, List<Object>> allFiles() throws IOException {
    Map<Path, List<Object>> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(database)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        files.put(
            path,
            List.of(Files.getLastModifiedTime(path), ByteBuffer.wrap(Files.readAllBytes(path))));
      }
    }
    return files;
  }

  private String refusal() throws IOException {
    Map<Path, List<Object>> before = allFiles();
    SQLException failure = null;
    for (String properties : List.of("read_only=true", "read_only=false")) {
      failure = catchThrowableOfType(SQLException.class, () -> Sales.open(database, properties));
      assertThat((Throwable) failure).hasMessageContaining(".commits");
      assertThat(failure.getSQLState()).isEqualTo("XX001");
    }
    assertThat(allFiles()).isEqualTo(before);
    return failure.getMessage();
  }

  private long versionIn(String refusal) {
    Matcher advice = Pattern.compile("recover_to=(\\d+)").matcher(refusal);
    assertThat(advice.find()).as(refusal).isTrue();
    return Long.parseLong(advice.group(1));
  }

  @Test
  void aWipedOrCutEndIsRefusedAndNothingIsTouched() throws IOException {
    byte[] whole = Files.readAllBytes(log);
    for (int end : List.of(ends.get(0), ends.get(ROWS - 1))) {
      for (int into : List.of(0, 5, RECEIPT_BYTES, 40)) {
        for (byte[] rest : List.of(Arrays.copyOf(whole, end + into), wiped(whole, end + into))) {
          Files.write(log, rest);
          assertThat(refusal()).contains(log + " is damaged at byte " + end);
        }
      }
    }
  }

  @Test
  void soIsTheLogOfAWriterThatWasKilled() throws IOException {
    byte[] earlier = Files.readAllBytes(log);
    try (Child writer = new Child(SqlProcess.class, database, "read_only=false")) {
      writer.send("INSERT INTO t VALUES (1)");
      assertThat(writer.nextLine()).isEqualTo("done");
      writer.kill();
    }
    Files.write(log, earlier);
    assertThat(refusal()).contains("had reached commit 8");
  }

  @Test
  void soIsAMissingLogEvenWithNoRowsOrAnOlderLogInItsPlace() throws SQLException, IOException {
    byte[] older = Files.readAllBytes(log);
    try (Connection connection = Jdbc.open(database)) {
      execute(
          connection, "TRUNCATE TABLE t", "COMMENT ON TABLE t IS '" + "x".repeat(300_000) + "'");
    }
    Files.delete(log.resolveSibling("0000000002.commits"));
    assertThat(refusal()).contains("has lost its log");
    Files.write(log, older);
    assertThat(refusal()).contains("had reached commit 9");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void recoveryGivesUpTheLaterCommitsAndKeepsTheirFiles(boolean inTheMiddle)
      throws SQLException, IOException {
    if (inTheMiddle) {
      Sales.flipBit(log, ends.get(2) + 30);
    } else {
      Files.write(log, wiped(Files.readAllBytes(log), ends.get(2)));
    }
    long version = versionIn(refusal());
    assertThatThrownBy(() -> Sales.open(database, "recover_to=" + (version - 1)))
        .hasMessageContaining("recover_to=" + version);
    Sales.open(database, "recover_to=" + version).close();
    try (Connection connection = Sales.open(database, "recover_to=" + version)) {
      execute(connection, "INSERT INTO t VALUES (1)", "CHECK DATABASE");
      assertThat(query(connection, COUNT)).containsExactly("3");
    }
    Jdbc.open(database).close();
    assertThat(database.resolve("data").toFile().list()).hasSize(ROWS + 1);
    for (String name : Disk.local().list(log.getParent())) {
      if (name.endsWith(".torn")) {
        Files.delete(log.resolveSibling(name));
      }
    }
    Jdbc.open(database).close();
    assertThat(database.resolve("data").toFile().list()).hasSize(3);
  }

  @Test
  void aWriterThatHasReadTheWipedCommitsWritesThemAgain() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      try (Disk.OpenFile file = Disk.local().openForWriting(log)) {
        file.write(ends.get(2), ByteBuffer.allocate((int) file.length() - ends.get(2)));
      }
      execute(connection, "INSERT INTO t VALUES (1)");
    }
    try (Connection connection = Jdbc.open(database)) {
      assertThat(query(connection, COUNT)).containsExactly(String.valueOf(ROWS + 1));
    }
  }

  @Test
  void aWriterThatHasReadTheCutCommitsBacksThemUpAndWritesThemAgain()
      throws SQLException, IOException {
    Path copy = top.resolve("copy");
    try (Connection connection = Jdbc.open(database)) {
      try (Disk.OpenFile file = Disk.local().openForWriting(log)) {
        file.truncate(ends.get(2));
      }
      assertFails(connection, "CHECK DATABASE", "XX001");
      execute(connection, "BACKUP TO '" + copy + "'", "INSERT INTO t VALUES (1)");
    }
    try (Connection mended = Jdbc.open(database);
        Connection backup = Jdbc.open(copy)) {
      assertThat(query(mended, COUNT)).containsExactly(String.valueOf(ROWS + 1));
      assertThat(query(backup, COUNT)).containsExactly(String.valueOf(ROWS));
    }
  }

  /** What a kill at this moment would leave. */
  private void assertACopyHas(int rows) throws SQLException, IOException {
    Path copy = Files.createTempDirectory(top, "killed");
    for (Path file : allFiles().keySet()) {
      Path target = copy.resolve(database.relativize(file));
      Files.createDirectories(target.getParent());
      Files.copy(file, target);
    }
    try (Connection connection = Jdbc.open(copy)) {
      assertThat(query(connection, COUNT)).containsExactly(String.valueOf(rows));
    }
  }

  /** As a failing disk would, it leaves the log's time alone. */
  private void damageSilently() throws IOException {
    FileTime time = Files.getLastModifiedTime(log);
    Sales.flipBit(log, ends.get(2) + 30);
    Files.setLastModifiedTime(log, time);
  }

  @ParameterizedTest
  @ValueSource(strings = {"preamble", "checkpoint", "commit"})
  void theNextCommitNoticesAWriteToTheMiddle(String part) throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database);
        Statement statement = connection.createStatement()) {
      statement.execute("INSERT INTO t VALUES (1)");
      assertThat((Throwable) statement.getWarnings()).isNull();
      Sales.flipBit(
          log, Map.of("preamble", 3, "checkpoint", 38, "commit", ends.get(2) + 30).get(part));
      statement.execute("INSERT INTO t VALUES (1)");
      assertThat((Throwable) statement.getWarnings()).hasMessageContaining(log + " was damaged");
      assertACopyHas(ROWS + 2);
    }
  }

  @Test
  void soDoesThatOfAnotherProcess() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database);
        Child writer = new Child(SqlProcess.class, database, "read_only=false")) {
      writer.send("INSERT INTO t VALUES (1)");
      assertThat(writer.nextLine()).isEqualTo("done");
      execute(connection, "INSERT INTO t VALUES (1)");
      Sales.flipBit(log, ends.get(2) + 30);
      writer.send("COMMENT ON TABLE t IS 'after'");
      assertThat(writer.nextLine()).isEqualTo("done");
      writer.kill();
      assertThat(query(connection, COUNT)).containsExactly(String.valueOf(ROWS + 2));
      assertACopyHas(ROWS + 2);
    }
  }

  @Test
  void aCheckReportsSilentDamageAndMendsIt() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      damageSilently();
      assertFails(connection, "CHECK DATABASE", "XX001").hasMessageContaining("written anew");
      execute(connection, "CHECK DATABASE");
      assertACopyHas(ROWS);
    }
  }

  @Test
  void aBackupMendsSilentDamage() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      damageSilently();
      execute(connection, "BACKUP TO '" + top.resolve("copy") + "'");
      assertACopyHas(ROWS);
    }
  }

  @Test
  void closingMendsSilentDamage() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      damageSilently();
      execute(connection, "INSERT INTO t VALUES (1)");
    }
    assertACopyHas(ROWS + 1);
  }

  @Test
  void aReaderReportsDamageAndTouchesNothing() throws SQLException, IOException {
    Map<Path, List<Object>> before;
    try (Connection connection = Sales.open(database, "read_only=true")) {
      damageSilently();
      before = allFiles();
      assertFails(connection, "CHECK DATABASE", "XX001").hasMessageContaining(log.toString());
    }
    assertThat(allFiles()).isEqualTo(before);
  }

  @Test
  void oneThatHasMissedSomeOfThemFails() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      try (Disk.OpenFile file = Disk.local().openForWriting(log)) {
        file.truncate(ends.get(2));
      }
      Path later = top.resolve("later");
      execute(connection, "BACKUP TO '" + later + "'");
      try (Connection other = Jdbc.open(later)) {
        execute(other, "INSERT INTO t VALUES (1)");
      }
      Files.write(
          database.resolve("coppice.mark"), Files.readAllBytes(later.resolve("coppice.mark")));
      assertFails(connection, COUNT, "XX001");
      assertFails(connection, "INSERT INTO t VALUES (1)", "XX001");
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void nothingIsCommittedToALogThatWasDeleted() throws SQLException, IOException {
    try (Connection connection = Jdbc.open(database)) {
      Files.delete(log);
      assertFails(connection, "INSERT INTO t VALUES (1)", "XX001").hasMessageContaining("BACKUP");
      execute(connection, "BACKUP TO '" + top.resolve("copy") + "'");
    }
    try (Connection connection = Jdbc.open(top.resolve("copy"))) {
      assertThat(query(connection, COUNT)).containsExactly(String.valueOf(ROWS));
    }
  }

  @Test
  void aWipedLogOfFormatVersion1IsRefusedToo() throws SQLException, IOException {
    database = FormatUpgradeTest.copyOfFixture(top.resolve("old"));
    log = database.resolve("log/0000000001.commits");
    byte[] whole = Files.readAllBytes(log);
    Files.write(log, wiped(whole, whole.length - RECEIPT_BYTES - 5));
    Sales.open(database, "recover_to=" + versionIn(refusal())).close();
    Jdbc.open(database).close();
  }

  /** Format version 1 has no mark, and this is just what a kill can leave. */
  @Test
  void withNoMarkALogThatEndsWithoutAReceiptOpensAndCostsNoFile() throws SQLException, IOException {
    Files.delete(database.resolve("coppice.mark"));
    Files.write(log, Arrays.copyOf(Files.readAllBytes(log), ends.get(2)));
    for (int opening = 0; opening < 2; opening++) {
      try (Connection connection = Jdbc.open(database)) {
        assertThat(query(connection, COUNT)).containsExactly("2");
        if (opening == 0) {
          assertThat((Throwable) connection.getWarnings())
              .hasMessageContainingAll(log + " ends abruptly", ".torn");
        }
      }
    }
    assertThat(database.resolve("data").toFile().list()).hasSize(ROWS);
  }
}
