package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.engine.file.copy.AtomicFile;
import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files SQL may touch, and what it leaves when it fails. */
class FileSafetyTest {
  private static final String ENDLESS = "(SELECT n FROM generate_series(1, 1000000000000) AS g(n))";

  @TempDir Path database;
  @TempDir Path folder;
  private Connection connection;

  @BeforeEach
  void open() throws SQLException {
    connection = Jdbc.open(database);
    Jdbc.execute(connection, "CREATE TABLE t AS SELECT 1 AS n");
  }

  @AfterEach
  void close() throws SQLException {
    connection.close();
  }

  private Connection openWith(String property) throws SQLException {
    return DriverManager.getConnection("jdbc:coppice:" + database + ";" + property);
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).toList();
    }
  }

  @Test
  void bindsWorkOnAReadOnlyConnection() throws Exception {
    Path file = folder.resolve("t.csv");
    try (Connection reader = openWith("read_only=true;file_access=true");
        PreparedStatement copy =
            reader.prepareStatement(
                "COPY (SELECT n + ? AS m, '' AS e, NULL AS z FROM t) TO '%s'".formatted(file))) {
      assertThat(copy.getParameterMetaData().getParameterCount()).isEqualTo(1);
      copy.setInt(1, 41);
      assertThat(copy.executeUpdate()).isEqualTo(1);
    }
    assertThat(file).hasContent("\"M\",\"E\",\"Z\"\n42,\"\",\n");
    assertThat(names()).containsExactly("t.csv");
  }

  @Test
  void aFailureLeavesTheOldFileAndNoOther() throws Exception {
    Path file = Files.writeString(folder.resolve("t.csv"), "old");
    assertThatThrownBy(
            () ->
                Jdbc.execute(
                    connection,
                    "COPY (SELECT 1 / (n - 300000) AS q FROM %s) TO '%s' (OVERWRITE)"
                        .formatted(ENDLESS, file)))
        .hasMessageContaining("division by zero");
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(
              () ->
                  statement.execute(
                      "COPY %s TO '%s/new.parquet' (COMPRESSION GZIP)".formatted(ENDLESS, folder)))
          .hasMessageContaining("time-out");
    }
    assertThat(file).hasContent("old");
    assertThat(names()).containsExactly("t.csv");
  }

  @Test
  void aFileThatAppearsMeanwhileIsKept() throws Exception {
    Path file = folder.resolve("t.csv");
    try (AtomicFile draft = new AtomicFile(file, false)) {
      Files.writeString(file, "another's");
      assertThatThrownBy(draft::publish).hasMessageContaining("OVERWRITE");
    }
    assertThat(file).hasContent("another's");
    assertThat(names()).containsExactly("t.csv");
  }

  @Test
  void overwritingFollowsALinkAndKeepsPermissions() throws Exception {
    Path file = Files.writeString(folder.resolve("t.csv"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link.csv"), file);
    Jdbc.execute(connection, "COPY t TO '%s' (OVERWRITE)".formatted(link));
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("\"N\"\n1\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void theDatabaseDirectoryIsOutOfReach() throws Exception {
    Path inner = Files.createDirectory(database.resolve("inner"));
    Path own = Files.writeString(database.resolve("own.csv"), "n\n1\n");
    for (Path place :
        List.of(
            own,
            database.resolve("new.csv"),
            folder.resolve("../" + database.getFileName() + "/new.csv"),
            Files.createSymbolicLink(folder.resolve("directory"), database).resolve("new.csv"),
            Files.createSymbolicLink(folder.resolve("deeper"), inner).resolve("../new.csv"),
            Files.createSymbolicLink(folder.resolve("file.csv"), own))) {
      for (String sql : List.of("COPY t TO '%s' (OVERWRITE)", "SELECT * FROM '%s'")) {
        assertThatThrownBy(() -> Jdbc.execute(connection, sql.formatted(place)))
            .hasMessageContaining("inside the database directory");
      }
    }
    Path dangling =
        Files.createSymbolicLink(folder.resolve("dangling.csv"), database.resolve("new.csv"));
    assertThatThrownBy(
            () -> Jdbc.execute(connection, "COPY t TO '%s' (OVERWRITE)".formatted(dangling)))
        .hasMessageContaining("cannot write to");
    assertThat(own).hasContent("n\n1\n");
    assertThat(database.resolve("new.csv")).doesNotExist();
  }

  @Test
  void withoutFileAccessNothingIsLearnedOfAFile() throws Exception {
    Path file = Files.writeString(folder.resolve("t.csv"), "secret\n7\n");
    String query = "SELECT * FROM '%s'".formatted(file);
    Jdbc.execute(connection, "CREATE VIEW v AS " + query, query, "SELECT * FROM v");
    assertThat(Jdbc.rows(connection.getMetaData().getColumns(null, null, "V", null))).hasSize(1);
    try (Connection confined = openWith("file_access=false")) {
      for (String sql :
          List.of(
              query,
              "SELECT * FROM v",
              "EXPLAIN " + query,
              "SELECT * FROM '%s/none.csv'".formatted(folder),
              "SELECT * FROM '%s/*'".formatted(folder),
              "CREATE TABLE u AS " + query,
              "INSERT INTO t " + query,
              "DELETE FROM t WHERE n IN (SELECT * FROM v)",
              "CREATE FORCE VIEW w AS " + query,
              "CREATE MATERIALIZED VIEW m AS " + query,
              "COPY t TO '%s/new.csv'".formatted(folder),
              "COPY t TO '%s'".formatted(file))) {
        assertThatThrownBy(() -> Jdbc.execute(confined, sql))
            .as(sql)
            .hasMessageContaining("file_access=false");
      }
      for (String sql :
          List.of(
              "CREATE TABLE u (n INTEGER DEFAULT (%s))".formatted(query),
              "CREATE TABLE u (n INTEGER CHECK (n IN (%s)))".formatted(query),
              "CREATE TABLE u (n INTEGER) PARTITION BY RANGE (n) (PARTITION p VALUES LESS THAN ((%s)))"
                  .formatted(query))) {
        assertThatThrownBy(() -> Jdbc.execute(confined, sql))
            .as(sql)
            .hasMessageContaining("only a query can read a file");
      }
      assertThatThrownBy(
              () ->
                  Jdbc.query(
                      confined, "SELECT * FROM DBMS_MVIEW.ADVISE('SELECT COUNT(*) AS n FROM v')"))
          .hasMessageContaining("cannot use the file");
      assertThatThrownBy(() -> confined.prepareStatement(query).getMetaData())
          .hasMessageContaining("file_access=false");
      assertThat(Jdbc.rows(confined.getMetaData().getColumns(null, null, "V", null))).isEmpty();
      assertThat(Jdbc.query(confined, "SELECT * FROM user_tab_columns WHERE table_name = 'V'"))
          .isEmpty();
    }
    assertThat(names()).containsExactly("t.csv");
  }

  @Test
  void aPreparedStatementFollowsItsFile() throws Exception {
    Path file = Files.writeString(folder.resolve("t.csv"), "a,b\n1,10\n");
    FileTime written = Files.getLastModifiedTime(file);
    try (PreparedStatement query =
        connection.prepareStatement("SELECT * FROM '%s' WHERE a = ?".formatted(file))) {
      assertThat(query.getMetaData().getColumnTypeName(2)).isEqualTo("BIGINT");
      query.setInt(1, 1);
      assertThat(Jdbc.rows(query.executeQuery())).containsExactly("1 | 10");
      Files.setLastModifiedTime(Files.writeString(file, "c,a\n.5,1\n"), written);
      assertThat(Jdbc.rows(query.executeQuery())).containsExactly("0.5 | 1");
    }
  }

  @Test
  void skippedLinesAreWarnedOf() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("t.csv"), "Report\na,,a\n1,2,3\n4,5,6\n\n2 rows selected.\n");
    try (Statement statement = connection.createStatement()) {
      ResultSet rows = statement.executeQuery("SELECT a, column2, a_3 FROM '%s'".formatted(file));
      assertThat(Jdbc.rows(rows)).containsExactly("1 | 2 | 3", "4 | 5 | 6");
      assertThat(statement.getWarnings().getMessage())
          .contains("1 (above the header)", "6 (a footer)");
    }
  }

  /** Written out, the row group has 400 MB. */
  @Test
  void aLargeRowGroupIsReadInLittleMemory() throws Exception {
    Path file = folder.resolve("t.parquet");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Connection cramped = openWith("memory_limit=16MB")) {
      Jdbc.execute(
          duckDb,
          "COPY (SELECT n // 1000000 AS k, repeat('x', 200) AS s FROM range(2000000) r(n)) TO '%s' (ROW_GROUP_SIZE 2000000)"
              .formatted(file));
      assertThat(Jdbc.query(cramped, "SELECT SUM(k), SUM(LENGTH(s)) FROM '%s'".formatted(file)))
          .containsExactly("1000000 | 400000000");
      assertThat(Jdbc.query(cramped, "SELECT k FROM '%s' LIMIT 1".formatted(file)))
          .containsExactly("0");
    }
  }

  /** The plan of a file that is old enough to be trusted is cached, for all connections. */
  @Test
  void aCachedPlanFollowsItsFilesAndItsConnection() throws Exception {
    Files.writeString(folder.resolve("a.csv"), "n,k\n1,2\n");
    Files.writeString(folder.resolve("b.csv"), "n\n10\n");
    Thread.sleep(50);
    String query = "SELECT SUM(n), COUNT(k) FROM '%s/*.csv'".formatted(folder);
    for (int run = 0; run < 2; run++) {
      assertThat(Folder.warningsOf(connection, query))
          .singleElement()
          .asString()
          .contains("K is NULL");
    }
    try (Connection confined = openWith("file_access=false")) {
      assertThatThrownBy(() -> Jdbc.execute(confined, query))
          .hasMessageContaining("file_access=false");
    }
    Files.writeString(folder.resolve("c.csv"), "n\n100\n");
    Thread.sleep(50);
    assertThat(Jdbc.query(connection, query)).containsExactly("111 | 1");
    Files.writeString(folder.resolve("c.csv"), "n\n0.5\n");
    assertThat(Jdbc.query(connection, query)).containsExactly("11.5 | 1");
  }
}
