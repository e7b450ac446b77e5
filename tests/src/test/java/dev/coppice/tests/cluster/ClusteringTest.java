package dev.coppice.tests.cluster;

import static dev.coppice.tests.support.Jdbc.execute;
import static dev.coppice.tests.support.Jdbc.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.tests.support.Jdbc;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The blocks that clustered tables skip, and the files of ranks that their segments share. */
class ClusteringTest {
  private static final String BY_REGION = "JOIN d ON (f.k = d.k) BY LINEAR ORDER (region)";
  private static final String IN_REGION =
      "SELECT SUM(v) FROM f JOIN d ON f.k = d.k WHERE region = 3";

  @TempDir Path directory;
  private Connection user;

  @BeforeEach
  void createDimension() throws SQLException {
    user = Jdbc.open(directory.resolve("db"));
    execute(
        user,
        "CREATE TABLE d AS SELECT n AS k, MOD(n, 8) AS region, 0 AS other FROM generate_series(0, 1023) AS g(n)");
  }

  @AfterEach
  void close() throws SQLException {
    user.close();
  }

  /** Rows for so many blocks, in which all keys are equally frequent. */
  private static String rows(int blocks) {
    return "SELECT MOD(n * 37, 1024) AS k, n AS v FROM generate_series(1, %s) AS g(n)"
        .formatted(blocks * 8192);
  }

  private String skipped(String sql) throws SQLException {
    String plan = String.join("\n", query(user, "EXPLAIN ANALYZE " + sql));
    Matcher note = Pattern.compile("skipped (\\d+ of \\d+) blocks").matcher(plan);
    assertThat(note.find()).as(plan).isTrue();
    return note.group(1);
  }

  private List<Path> rankFiles() throws SQLException, IOException {
    user.close();
    user = Jdbc.open(directory.resolve("db"));
    try (Stream<Path> files = Files.list(directory.resolve("db/data"))) {
      return files.filter(file -> file.toString().endsWith(".ranks")).toList();
    }
  }

  @Test
  void aChangeOfTheDimensionCostsOnlyTheBlocksOfItsKeysUntilAMove() throws SQLException {
    execute(user, "CREATE TABLE f CLUSTERING f " + BY_REGION + " AS " + rows(8));
    assertThat(skipped(IN_REGION)).isEqualTo("7 of 8");
    execute(
        user,
        "UPDATE d SET other = 1",
        "DELETE FROM d WHERE k = 3",
        "INSERT INTO d VALUES (5000, 3, 0)");
    assertThat(skipped(IN_REGION)).isEqualTo("7 of 8");
    execute(
        user,
        "INSERT INTO d VALUES (3, 3, 0)",
        "UPDATE d SET region = 3 - region + 7 WHERE k IN (11, 7)");
    assertThat(skipped(IN_REGION)).isEqualTo("6 of 8");
    List<String> answer = query(user, IN_REGION);
    execute(user, "ALTER TABLE f MOVE");
    assertThat(skipped(IN_REGION)).isEqualTo("7 of 8");
    assertThat(query(user, IN_REGION)).isEqualTo(answer);
  }

  @Test
  void anInterleavedOrderServesEachGroup() throws SQLException {
    execute(
        user,
        "CREATE TABLE f CLUSTERING f JOIN d ON (f.k = d.k) BY INTERLEAVED ORDER (region, v) AS "
            + rows(16));
    assertThat(skipped(IN_REGION)).isEqualTo("12 of 16");
    assertThat(skipped("SELECT SUM(k) FROM f WHERE v < 1000")).isEqualTo("12 of 16");
    assertThat(skipped(IN_REGION + " AND v < 1000")).isEqualTo("15 of 16");
  }

  @Test
  void aLoadThatSpillsIsSortedToo() throws SQLException {
    try (Connection cramped =
        DriverManager.getConnection(
            "jdbc:coppice:" + directory.resolve("db") + ";memory_limit=8MB")) {
      execute(cramped, "CREATE TABLE f CLUSTERING f " + BY_REGION + " AS " + rows(128));
    }
    assertThat(Integer.parseInt(skipped(IN_REGION).replaceFirst(" .*", ""))).isGreaterThan(100);
    assertThat(query(user, IN_REGION))
        .isEqualTo(query(user, IN_REGION.replace("FROM f", "FROM (" + rows(128) + ") f")));
  }

  @Test
  void loadsAndExchangesShareRanksUntilTheLastSegmentGoes() throws Exception {
    execute(
        user,
        "CREATE TABLE f PARTITION BY RANGE (v) (PARTITION p VALUES LESS THAN (MAXVALUE)) CLUSTERING f "
            + BY_REGION
            + " AS "
            + rows(1),
        "UPDATE d SET other = 1",
        "CREATE TABLE s CLUSTERING s " + BY_REGION.replace("f.", "s.") + " AS " + rows(8),
        "ALTER TABLE f EXCHANGE PARTITION p WITH TABLE s",
        "DROP TABLE s",
        "BACKUP TO '%s'".formatted(directory.resolve("backup")));
    List<Path> ranks = rankFiles();
    assertThat(ranks).hasSize(1);
    assertThat(skipped(IN_REGION)).isEqualTo("7 of 8");

    user.close();
    Files.write(ranks.get(0), new byte[(int) Files.size(ranks.get(0))]);
    user = Jdbc.open(directory.resolve("db"));
    assertThatThrownBy(() -> execute(user, "CHECK DATABASE")).hasMessageContaining("zone map");
    execute(user, "RESTORE DAMAGED FILES FROM '%s'".formatted(directory.resolve("backup")));
    assertThat(skipped(IN_REGION)).isEqualTo("7 of 8");
    execute(user, "DELETE FROM f");
    assertThat(rankFiles()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void damagedRanksStopNoLoadAndAMoveReplacesThem(boolean isMissing) throws Exception {
    execute(user, "CREATE TABLE f CLUSTERING f " + BY_REGION + " AS " + rows(4));
    Path ranks = rankFiles().get(0);
    user.close();
    if (isMissing) {
      Files.delete(ranks);
    } else {
      Files.write(ranks, new byte[(int) Files.size(ranks)]);
    }
    user = Jdbc.open(directory.resolve("db"));
    assertThatThrownBy(() -> query(user, IN_REGION)).hasMessageContaining("ALTER TABLE ... MOVE");
    execute(user, "INSERT INTO f " + rows(4), "ALTER TABLE f MOVE");
    try (Statement check = user.createStatement();
        ResultSet report = check.executeQuery("CHECK DATABASE")) {
      report.next();
      assertThat(report.getLong("INDEX_FILES")).isZero();
    }
    assertThat(skipped(IN_REGION)).isEqualTo("7 of 8");
    assertThat(query(user, IN_REGION))
        .isEqualTo(
            query(user, IN_REGION.replace("SUM(v) FROM f", "2 * SUM(v) FROM (" + rows(4) + ") f")));
    assertThat(rankFiles()).hasSize(1).doesNotContain(ranks);
  }

  @Test
  void ranksThatAnotherHasRetiredComeBackWithALoadThatUsesThem() throws Exception {
    execute(user, "CREATE TABLE f CLUSTERING f " + BY_REGION + " AS " + rows(1));
    try (Connection other = Jdbc.open(directory.resolve("db"))) {
      execute(user, "BEGIN", "INSERT INTO f " + rows(8));
      execute(other, "DELETE FROM f");
      execute(user, "COMMIT");
    }
    assertThat(rankFiles()).hasSize(1);
    assertThat(skipped(IN_REGION)).isEqualTo("7 of 8");
  }

  @Test
  void aLoadWarnsOfAMissingDimension() throws SQLException {
    execute(user, "CREATE TABLE f CLUSTERING f " + BY_REGION + " AS " + rows(0), "DROP TABLE d");
    try (Statement insert = user.createStatement()) {
      insert.execute("INSERT INTO f " + rows(1));
      assertThat(insert.getWarnings().getMessage()).contains("not in effect: there is no table D");
    }
  }

  @Test
  void changesOfRowsFollowThemThroughMergesThatSort() throws SQLException {
    execute(user, "CREATE TABLE f CLUSTERING f " + BY_REGION + " AS " + rows(0));
    try (Connection other = Jdbc.open(directory.resolve("db"))) {
      for (int v = 1; v <= 70; v++) {
        execute(other, "INSERT INTO f VALUES (%s, %s)".formatted(v * 5, v));
        if (v == 5) {
          execute(
              user,
              "BEGIN",
              "ALTER TABLE f DROP CLUSTERING",
              "DELETE FROM f WHERE v = 2",
              "UPDATE f SET v = -v WHERE v = 3");
        }
      }
    }
    execute(user, "COMMIT");
    assertThat(query(user, "SELECT v FROM f WHERE v < 6 ORDER BY v"))
        .containsExactly("-3", "1", "4", "5");
    assertThat(query(user, "SELECT COUNT(*) FROM f")).containsExactly("69");
    assertThat(query(user, "SELECT MOD(k, 8) FROM f WHERE v BETWEEN 1 AND 64")).isSorted();
  }
}
