package dev.coppice.cli;

import static dev.coppice.cli.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts that were written for SQL*Plus. */
class ScriptsTest {
  private static final String TERSE = "SET HEADING OFF FEEDBACK OFF\n";

  @TempDir Path directory;

  @Test
  void aScriptWithLayoutCommandsSlashesAndCallsRunsAsTyped() {
    String script =
        """
        \uFEFFREM it's the nightly job; /* no comment
        set echo off lines 200 pages 0 feed off
        SET SERVEROUTPUT ON SIZE UNLIMITED FORMAT WRAPPED;
        SET DEFINE OFF
        SET HEA OFF -- for mail
        WHENEVER OSERROR EXIT FAILURE
        COLUMN n FORMAT 999,990 -
          HEADING 'Amount; net'
        TTITLE CENTER "Bob's report" SKIP 2
        BREAK ON n
        CLEAR COLUMNS
        PROMPT Loading the shop's rows; wait -
        CREATE TABLE t (n INT, s TEXT)
        /
        INSERT INTO t VALUES (1, 'a
        /
        PROMPT &b');
        UPDATE t
        SET n = 2;
        commit
        EXEC DBMS_STATS.GATHER_TABLE_STATS(USER, -
          't')
        EXEC DBMS_MVIEW.REFRESH_ALL_MVIEWS
        BEGIN
          DBMS_STATS.GATHER_TABLE_STATS(USER, 't');
        END;
        /
        SHOW ERRORS
        /* done */ PRO
        SELECT * FROM t
        /
        """;
    Result expected =
        new Result(0, "Loading the shop's rows; wait -\n\n2 | a\\n/\\nPROMPT &b\n", "");
    assertThat(run("-c", script)).isEqualTo(expected);
    assertThat(run("-c", script.replace("\n", "\r\n"))).isEqualTo(expected);
  }

  @Test
  void aSlashThatWouldRepeatAChangeIsRefused() {
    Result result =
        run("-c", TERSE + "CREATE TABLE t (n INT);\n/\nINSERT INTO t VALUES (1);\n/\nPROMPT on");
    assertThat(result).returns(1, Result::status).returns("", Result::out);
    assertThat(result.err())
        .startsWith("warning: -c, line 3: the slash does nothing")
        .contains(
            "error: -c, line 5: in SQL*Plus this slash would make the last change a second time");
  }

  @Test
  void anAmpersandIsTextUnlessTheScriptCountsOnVariables() {
    String query = TERSE + "SELECT 'R&D', '^x';\n";
    assertThat(run("-c", query + "SET DEFINE OFF VERIFY OFF\n" + query))
        .isEqualTo(new Result(0, "R&D | ^x\n".repeat(2), ""));
    assertThat(run("-c", "SET DEFINE ^\n" + query).err()).contains("^x is a substitution variable");
    for (String command : List.of("SET DEFINE ON", "SET SCAN ON", "SET VERIFY OFF", "UNDEFINE d")) {
      assertThat(run("-c", command + "\n" + query).err()).contains("&D is a substitution variable");
    }
  }

  @Test
  void sqlThatStartsLikeACommandIsSql() {
    assertThat(
            run(
                "-c",
                TERSE
                    + "CREATE SCHEMA s;\nSET\nSCHEMA s;\nSTART TRANSACTION;\nSELECT USER;\nROLLBACK;"))
        .isEqualTo(new Result(0, "S\n", ""));
  }

  @Test
  void scriptsCallScriptsAndAnErrorNamesEachPlace() throws IOException {
    Path outer = write("outer.sql", "PROMPT outer\n@@parts/inner\nPROMPT unreached");
    Path inner =
        write("parts/inner.sql", "@@'last one.sql';\n\nSELECT 1,\n\t'日本', dumy FROM dual;");
    write("parts/last one.sql", "PROMPT last");
    assertThat(run("-c", "@" + directory.resolve("outer")))
        .isEqualTo(
            new Result(
                1,
                "outer\nlast\n",
                """
                error: %s, line 4:8: no column DUMY in DUAL; did you mean DUMMY?
                  4 |  '日本', dumy FROM dual
                    |          ^
                  called from %s, line 2
                  called from -c, line 1
                """
                    .formatted(inner, outer)));
  }

  @Test
  void aMissingScriptAndOneThatCallsItselfAreNamed() throws IOException {
    assertThat(run("-c", "\nSTART nowhere").err())
        .startsWith("error: -c, line 2: cannot read nowhere.sql");
    Result result = run("-c", ".read " + write("loop.sql", "@@loop"));
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("nested more than 20 deep").hasLineCount(3);
  }

  @Test
  void wheneverChoosesWhatAnErrorDoes() {
    String failing = "\nSELECT * FROM nope;\nPROMPT on";
    assertThat(run("-c", "WHENEVER SQLERROR CONTINUE" + failing))
        .returns(0, Result::status)
        .returns("on\n", Result::out);
    assertThat(run("-c", "whenever sqlerror exit 7" + failing))
        .returns(7, Result::status)
        .returns("", Result::out);
    assertThat(run("-c", "WHENEVER SQLERROR EXIT SQL.SQLCODE" + failing).status())
        .isEqualTo(942 % 256);
    assertThat(run("-c", "WHENEVER SQLERROR CONTINUE\nSPOOL x\nPROMPT on"))
        .returns(1, Result::status)
        .returns("", Result::out);
  }

  @ParameterizedTest
  @CsvSource({
    "EXIT COMMIT, 0, 1",
    "QUIT WARNING ROLLBACK, 2, 0",
    "EXIT 256 COMMIT, 1, 1",
    "EXIT, 1, 0",
    "WHENEVER SQLERROR EXIT FAILURE COMMIT; SELECT nope, 1, 1",
    "WHENEVER SQLERROR EXIT 5; SELECT nope, 5, 0"
  })
  void anOpenTransactionIsKeptOnlyOnRequest(String ending, int status, int rows) {
    String database = directory.resolve("db").toString();
    assertThat(
            run(
                    database,
                    "-c",
                    "CREATE TABLE t (n INT); BEGIN; INSERT INTO t VALUES (1);\n" + ending)
                .status())
        .isEqualTo(status);
    assertThat(run(database, "-c", TERSE + "SELECT COUNT(*) FROM t").out()).isEqualTo(rows + "\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spo report.lst | SPOOL is not supported
          DEFINE day = 3 | DEFINE is not supported
          !ls | ! is not supported
          COMPUTE SUM OF n ON REPORT | COMPUTE is not supported
          COL n NEW_VALUE x | COLUMN ... NEW_VALUE is not supported
          COLUMN n NOPRINT | COLUMN ... NOPRINT is not supported
          SET AUTOCOMMIT 100 | expected ON or OFF, not 100
          SET AUTOT TRACEONLY | SET AUTOTRACE TRACEONLY is not supported
          SET PAGES 0 COLSEP , | SET COLSEP is not supported
          SET TIMMING ON | SET TIMMING is not supported; did you mean TIMING?
          SET ECHO maybe | expected ON or OFF, not maybe
          SET ECHO | SET ECHO needs a value
          @load 2024 | arguments to a script are not supported
          EXIT now | write it as EXIT
          .tabels | there is no command .tabels; did you mean .tables?
          """)
  void whatIsNotCarriedOutStopsTheScriptByName(String command, String message) {
    Result result = run("-c", command + "\nPROMPT unreached");
    assertThat(result.err()).startsWith("error: -c, line 1: " + message);
    assertThat(result).returns(1, Result::status).returns("", Result::out);
  }

  @Test
  void echoPromptsAndTimesStayOutOfCsv() {
    Result result =
        run("--format", "csv", "-c", "PROMPT hello\nSET ECHO ON TIMING ON\nSELECT 1 AS a;");
    assertThat(result.out()).isEqualTo("A\n1\n");
    assertThat(result.err()).startsWith("hello\nSELECT 1 AS a;\nTime: ");
  }

  private Path write(String name, String text) throws IOException {
    Path file = directory.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }
}
