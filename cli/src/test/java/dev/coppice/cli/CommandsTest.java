package dev.coppice.cli;

import static dev.coppice.cli.Result.feed;
import static dev.coppice.cli.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The listings, and what the shell prints besides results. */
class CommandsTest {
  @TempDir static Path directory;
  private static String database;

  @BeforeAll
  static void createTables() {
    database = directory.resolve("db").toString();
    String script =
        """
        CREATE TABLE sales (k INT NOT NULL, price NUMBER(7,2) DEFAULT 1, note VARCHAR(9), rest TEXT)
        PARTITION BY RANGE (k) (PARTITION few VALUES LESS THAN (10), PARTITION many VALUES LESS THAN (9999),
          PARTITION later VALUES LESS THAN (MAXVALUE));
        COMMENT ON COLUMN sales.price IS 'net';
        CREATE BITMAP INDEX sales_note ON sales (note) LOCAL;
        INSERT INTO sales (k, price) SELECT n, MOD(n * n * 37, 9999991) * 0.01 FROM generate_series(1, 3000) AS g(n);
        CREATE VIEW "low sales" AS SELECT k FROM sales;
        CREATE SCHEMA other;
        CREATE TABLE other.t (n INT) PARTITION BY LIST (n) (PARTITION one VALUES (1));
        """;
    assertThat(run(database, "-c", script).err()).isEmpty();
  }

  @Test
  void describeListsTheColumnsOfTablesViewsAndTheDictionary() {
    assertThat(run(database, "-c", "desc Sales").out().replaceAll(" +\n", "\n"))
        .isEqualTo(
            """
            COLUMN | TYPE         | NULL?    | DEFAULT | COMMENT
            -------+--------------+----------+---------+--------
            K      | INTEGER      | NOT NULL |         |
            PRICE  | DECIMAL(7,2) |          | 1       | net
            NOTE   | VARCHAR(9)   |          |         |
            REST   | VARCHAR      |          |         |
            (4 rows)
            """);
    assertThat(csv("DESCRIBE \"low sales\"; \\d other.t; DESC v$statements"))
        .containsSubsequence("K,INTEGER", "N,INTEGER", "SOFAR,BIGINT");
  }

  @Test
  void tablesAndIndexesAreListed() {
    assertThat(csv(".tables"))
        .matches("NAME,TYPE,ROWS,BYTES,PARTITIONS\nSALES,TABLE,3000,\\d+,3\nlow sales,VIEW,,,\n");
    assertThat(csv(".headers off\n.tables low*")).isEqualTo("low sales,VIEW,,,\n");
    assertThat(csv(".indexes sales"))
        .contains("SALES,SALES_NOTE,BITMAP,NONUNIQUE,NOTE,")
        .isEqualTo(csv(".indexes"));
    assertThat(csv(".indexes other.t")).hasLineCount(1);
  }

  @Test
  void partitionsHaveBarsOfTheirSizes() {
    List<String> lines = run(database, "-c", ".partitions sales").out().lines().toList();
    assertThat(lines.get(2)).matches("FEW +\\| 10 +\\| +9 \\|.* \\| [█-▏]{1,12}");
    assertThat(lines.get(3)).matches("MANY +\\| 9999 +\\| 2,991 \\|.* kB \\| █{24}");
    assertThat(lines.get(4)).matches("LATER +\\| MAXVALUE +\\| +0 \\| +0 B \\| ");
    assertThat(csv(".partitions other.t\nSELECT USER AS u"))
        .isEqualTo("PARTITION,HIGH_VALUE,ROWS,BYTES\nONE,1,0,0\nU\nMAIN\n");
  }

  @ParameterizedTest
  @CsvSource({
    "DESC sale, SALES",
    ".partitions slaes, SALES",
    "TRUNCATE TABLE sale, SALES",
    "SELECT * FROM user_tabels, USER_TABLES",
    "SELECT pirce FROM sales, PRICE",
    "SELECT cuont(*) FROM sales, COUNT",
    "SELECT coalesc(k) FROM sales, COALESCE",
    "SELECT row_numbr() OVER () FROM sales, ROW_NUMBER",
    "SELECT * FORM sales, FROM",
    "SELECT CAST(1 AS integr), INTEGER"
  })
  void aSlipGetsTheNearestName(String statement, String meant) {
    assertThat(run(database, "-c", statement).err()).contains("; did you mean " + meant + "?\n");
  }

  @Test
  void aLongLineIsShownAroundThePlace() {
    String ones = "1 + ".repeat(40);
    List<String> lines =
        run("-c", "SELECT " + ones + "nope + " + ones + "1").err().lines().toList();
    assertThat(lines.get(1)).startsWith("  1 | ...").endsWith("...");
    assertThat(lines.get(2).indexOf('^')).isEqualTo(lines.get(1).indexOf("nope"));
  }

  @Test
  void theWarningsOfCopyGoToStandardError() throws IOException {
    Path file = Files.writeString(directory.resolve("spool.csv"), "n\n1\n2\n\n2 rows selected.\n");
    Result result = run("-c", "CREATE TABLE t (n INT); COPY t FROM '" + file + "'");
    assertThat(result.out()).isEqualTo("2 rows written\n");
    assertThat(result.err()).startsWith("warning: ").contains("skipped");
  }

  @Test
  void controlCharactersReachNoScreenButStayInFiles() {
    String raw = "a\033[2J\u009b\u202eb";
    String shown = "a\\x1b[2J\\x9b\\u202eb";
    String query = "SELECT '%s' AS \"%s\"".formatted(raw, raw);
    assertThat(run("-c", query).out().lines()).startsWith(shown, "-".repeat(shown.length()), shown);
    assertThat(feed(query, true, "--format", "csv").out()).isEqualTo(shown + "\n" + shown + "\n");
    assertThat(feed(query, false, "--format", "csv").out()).isEqualTo(raw + "\n" + raw + "\n");
    assertThat(run("-c", ".mode json\n" + query).out())
        .isEqualTo("[{\"%1$s\":\"%1$s\"}]\n".formatted("a\\u001B[2J\\u009B\\u202Eb"));
    assertThat(run("-c", "PROMPT " + raw).out()).isEqualTo(shown + "\n");
    assertThat(run("-c", "SELECT \"" + raw + '"').err())
        .contains(shown)
        .doesNotContain("\033", "\u009b", "\u202e");
  }

  @Test
  void helpNamesTheCommands() {
    assertThat(run("-c", ".help").out()).contains(".tables", ".partitions", ".plan", "DESCRIBE");
  }

  private static String csv(String script) {
    Result result = run(database, "--format", "csv", "-c", script);
    assertThat(result.err()).isEmpty();
    return result.out();
  }
}
