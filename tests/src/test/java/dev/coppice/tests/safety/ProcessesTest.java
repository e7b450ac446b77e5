package dev.coppice.tests.safety;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This process, a second writer and a reader, all on one directory through JDBC. */
class ProcessesTest {
  @TempDir static Path directory;
  private static Connection own;
  private static Child writer;
  private static Child reader;

  @BeforeAll
  static void start() throws SQLException, IOException {
    own = Jdbc.open(directory);
    writer = new Child(SqlProcess.class, directory, "read_only=false");
    reader = new Child(SqlProcess.class, directory, "read_only=true");
  }

  @AfterAll
  static void stop() throws SQLException {
    writer.close();
    reader.close();
    own.close();
  }

  @BeforeEach
  void createSales() throws SQLException {
    execute(own, "DROP TABLE IF EXISTS sales");
    Sales.create(own);
  }

  private static String ask(Child child, String sql) throws IOException {
    child.send(sql);
    return child.nextLine();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "UPDATE sales SET v = 0 WHERE k = 15|60000",
        "DELETE FROM sales WHERE k = 15|58000",
        "INSERT INTO sales VALUES (15, 1, 1)|60001",
        "ALTER TABLE sales SPLIT PARTITION p2 AT (15)|60000",
        "ALTER TABLE sales TRUNCATE PARTITION p2|40000",
        "ALTER TABLE sales DROP PARTITION p3|40000"
      })
  void writersOnDifferentPartitionsBothCommit(String theirs, String count)
      throws SQLException, IOException {
    for (String sql : List.of("BEGIN", theirs)) {
      assertThat(ask(writer, sql)).isEqualTo("done");
    }
    execute(own, "UPDATE sales SET v = -1 WHERE k = 5");
    assertThat(ask(writer, "COMMIT")).isEqualTo("done");
    assertThat(ask(reader, "SELECT COUNT(*), COUNT(NULLIF(v < 0, FALSE)) FROM sales"))
        .isEqualTo(count + " | 2000");
  }

  @Test
  void sequencesNeverRepeat() throws SQLException, IOException {
    execute(own, "CREATE SEQUENCE ids CACHE 3");
    String draw = "SELECT ids.NEXTVAL FROM generate_series(1, 5)";
    List<String> values = new ArrayList<>();
    assertThat(ask(writer, "SELECT 1")).isEqualTo("1");
    for (int round = 0; round < 40; round++) {
      writer.send(draw);
      values.addAll(query(own, draw));
      values.addAll(List.of(writer.nextLine().split(", ", -1)));
    }
    assertThat(values).hasSize(400).doesNotHaveDuplicates();
  }

  /** A deleted file takes up its space for as long as any process has it mapped. */
  @Test
  @EnabledOnOs(OS.LINUX)
  @Timeout(120)
  void spaceReturnsAfterADropWhileEveryProcessSitsIdle() throws Exception {
    Path file = Sales.pathOf(directory, Sales.segment(directory, 0).file());
    String count = "SELECT COUNT(DISTINCT v) FROM sales";
    assertThat(ask(writer, count)).isEqualTo("60000");
    assertThat(ask(reader, "BEGIN")).isEqualTo("done");
    assertThat(maps(writer, file)).isTrue();

    execute(own, "ALTER TABLE sales DROP PARTITION p1");
    assertThat(ask(reader, count)).isEqualTo("60000");
    assertThat(maps(reader, file)).isTrue();
    assertThat(ask(reader, "COMMIT")).isEqualTo("done");
    while (Files.exists(file) || maps(writer, file) || maps(reader, file)) {
      Thread.sleep(50);
    }
  }

  private static boolean maps(Child child, Path file) throws IOException {
    return Files.readString(Path.of("/proc", String.valueOf(child.pid()), "maps"))
        .contains(file.getFileName().toString());
  }
}
