package dev.coppice.cli;

import static dev.coppice.cli.Result.feed;
import static dev.coppice.cli.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
  private static final String AWKWARD_ROWS =
      """
      SELECT * FROM (VALUES (1, 10.50, '日本', TRUE), (22, NULL, 'a,"b"\nc', FALSE), (3, -0.25, '', NULL))
      AS t(id, price, label, ok)""";

  @TempDir Path directory;

  @Test
  void tablesAlignNumbersAndWideCharactersAndEscapeControls() {
    assertThat(run("-c", AWKWARD_ROWS).out())
        .isEqualToIgnoringCase(
            """
            ID | PRICE | LABEL    | OK
            ---+-------+----------+------
             1 | 10.50 | 日本     | TRUE
            22 |  NULL | a,"b"\\nc | FALSE
             3 | -0.25 |          | NULL
            (3 rows)
            """);
  }

  @Test
  void csvTellsNullFromEmptyText() {
    assertThat(run("--format", "csv", "-c", AWKWARD_ROWS).out())
        .isEqualToIgnoringCase(
            "ID,PRICE,LABEL,OK\n1,10.50,日本,TRUE\n22,,\"a,\"\"b\"\"\nc\",FALSE\n3,-0.25,\"\",\n");
  }

  @Test
  void jsonKeepsTypesAndDigits() {
    assertThat(run("--format", "json", "-c", AWKWARD_ROWS).out())
        .isEqualTo(
            """
            [{"ID":1,"PRICE":10.50,"LABEL":"日本","OK":true},\
            {"ID":22,"PRICE":null,"LABEL":"a,\\"b\\"\\nc","OK":false},\
            {"ID":3,"PRICE":-0.25,"LABEL":"","OK":null}]
            """);
  }

  @Test
  void aLongResultRepeatsItsHeadingOnlyWhenColumnsWiden() {
    String out = run("-c", "SELECT n FROM generate_series(8000, 10999) AS g(n)").out();
    assertThat(out)
        .startsWith("   N\n----\n8000\n")
        .contains("9999\n    N\n-----\n10000\n")
        .endsWith("(3,000 rows)\n");
    assertThat(out.lines().filter(line -> line.endsWith("N"))).hasSize(2);
  }

  @Test
  void anEmptyResultHasItsHeadingAndAPlanHasNone() {
    assertThat(run("-c", "SELECT dummy FROM dual WHERE 1 = 0").out())
        .isEqualTo("DUMMY\n-----\n(0 rows)\n");
    assertThat(run("-c", "EXPLAIN SELECT 1").out())
        .contains("\n| Id")
        .doesNotContain("PLAN_TABLE_OUTPUT", " rows)");
  }

  @Test
  void inputsRunInOrderAndTheDirectoryKeepsTheirWork() throws IOException {
    String database = directory.resolve("db").toString();
    String script = script("-- a comment; no statement\nINSERT INTO t VALUES ('a;\nb;\n'), ('c');");
    assertThat(
            run(
                database,
                "-c",
                "CREATE TABLE t (s TEXT)",
                "-f",
                script,
                "-c",
                "INSERT INTO t VALUES ('d')"))
        .isEqualTo(new Result(0, "2 rows written\n1 row written\n", ""));
    assertThat(feed("SELECT s FROM t ORDER BY s", false, database, "--format", "csv").out())
        .isEqualTo("S\n\"a;\nb;\n\"\nc\nd\n");
  }

  @Test
  void aScriptStopsAtItsFirstErrorAndNamesItsPlace() throws IOException {
    String script =
        script("SELECT 1 AS a;\n\n-- next\nSELECT 2,\n  nope FROM dual;\nSELECT 3 AS b;");
    Result result = run("--format", "csv", "-f", script);
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEqualTo("A\n1\n");
    assertThat(result.err()).startsWith("error: " + script + ", line 5:3: ").contains("NOPE");

    assertThat(run("-c", "SELECT 1; SELECT nope FROM dual").err())
        .startsWith("error: -c, line 1:18: ");
    assertThat(feed("\n\nSELECT 1 / (n - 1) FROM generate_series(1, 2) AS g(n);", false).err())
        .startsWith("error: standard input, line 3: ");
  }

  @Test
  void aTransactionLeftOpenIsReportedAndRolledBack() {
    String database = directory.resolve("db").toString();
    Result result = run(database, "-c", "CREATE TABLE t (n INT); BEGIN; INSERT INTO t VALUES (1)");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("rolled back");
    assertThat(run(database, "-c", "BEGIN; INSERT INTO t VALUES (2)", "-c", "COMMIT").status())
        .isZero();
    assertThat(run(database, "--format", "csv", "-c", "SELECT n FROM t").out()).isEqualTo("N\n2\n");
  }

  @Test
  void exitEndsAScriptAndThoseAfterIt() {
    Result first = new Result(0, "A\n1\n", "");
    assertThat(feed("SELECT 1 AS a;\n-- done\nexit\n", false, "--format", "csv")).isEqualTo(first);
    assertThat(run("--format", "csv", "-c", "SELECT 1 AS a; EXIT; SELECT 2;", "-c", "SELECT 3"))
        .isEqualTo(first);
  }

  @Test
  void unreadableScriptsAndUnknownOptionsAreNamed() throws IOException {
    assertThat(run("-f", "missing.sql").err()).startsWith("error: cannot read missing.sql");
    Path latin1 =
        Files.writeString(directory.resolve("old.sql"), "SELECT 'é';", StandardCharsets.ISO_8859_1);
    assertThat(run("-f", latin1.toString()).err()).contains("old.sql: it is not UTF-8");
    assertThat(run("--format", "xml").status()).isEqualTo(2);
  }

  @Test
  void theDemoShowsWhatItsProseClaims() {
    Result result = run("demo");
    assertThat(result.err()).isEmpty();
    assertThat(result.out())
        .containsSubsequence(
            "2023-01-01 | 2024-12-31 | 3655000",
            "PARTITION RANGE ITERATOR",
            "KEY(SQ)|KEY(SQ)",
            "DEC_2023",
            "DEC_2024",
            "(2 rows)",
            "2 partitions,   310,000 rows",
            "24 partitions, 3,655,000 rows",
            "pruning off",
            "BITMAP KEY ITERATION",
            "full scan",
            "2023-02-01 | 2025-01-31 | 3655000",
            "UNION-ALL",
            "MAT_VIEW REWRITE ACCESS FULL",
            "DBMS_MVIEW.REFRESH",
            "JUN_2024",
            "150001",
            "(1 row)");
  }

  private String script(String text) throws IOException {
    return Files.writeString(directory.resolve("script.sql"), text).toString();
  }
}
