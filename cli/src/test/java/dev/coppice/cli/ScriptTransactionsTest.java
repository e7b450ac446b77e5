package dev.coppice.cli;

import static dev.coppice.cli.Result.feed;
import static dev.coppice.cli.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a script leaves in a table that starts with the row 1. */
class ScriptTransactionsTest {
  private static final String FAILING = "INSERT INTO t VALUES (NULL)";

  @TempDir Path directory;
  private String database;

  @BeforeEach
  void createTable() {
    database = directory.resolve("db").toString();
    run(database, "-c", "CREATE TABLE t (n INT NOT NULL); INSERT INTO t VALUES (1)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          clear; fail; COMMIT                                             | 1 | 1
          clear; fail; commit /* all */ work                              | 1 | 1
          clear; add; COMMIT                                              | 0 | 2
          add; COMMIT; clear; fail; COMMIT                                | 1 | 1 2
          add; COMMIT; clear                                              | 0 | ''
          clear; ROLLBACK; ROLLBACK; add; EXIT                            | 0 | 1 2
          add; fail                                                       | 1 | 1 2
          add; BEGIN; clear; fail; COMMIT                                 | 1 | 1 2
          BEGIN; add; COMMIT; clear; fail; COMMIT                         | 1 | 1 2
          add; fail; EXIT; COMMIT                                         | 1 | 1 2
          add; SELECT 'x;COMMIT;'; fail                                   | 1 | 1 2
          clear; EXIT ROLLBACK                                            | 0 | 1
          clear; fail; EXIT COMMIT                                        | 1 | 1
          add; SAVEPOINT s; clear; ROLLBACK TO s                          | 0 | 1 2
          add; CREATE TABLE u (n INT); clear; ROLLBACK                    | 0 | 1 2
          add; ALTER SESSION SET query_rewrite_enabled = FALSE; ROLLBACK  | 0 | 1
          clear; DROP TABLE missing; COMMIT                               | 1 | 1
          SET AUTOCOMMIT OFF; clear; fail                                 | 1 | 1
          SET AUTO OFF; add                                               | 0 | 1 2
          clear; SET AUTOCOMMIT OFF; fail; COMMIT                         | 1 | 1
          SET AUTO OFF; add; BEGIN; clear; ROLLBACK                       | 0 | 1 2
          SET AUTO OFF; clear; SET AUTO ON; add; fail                     | 1 | 2
          SET AUTOCOMMIT ON; add; fail; COMMIT                            | 1 | 1 2
          SET EXITCOMMIT OFF; clear; EXIT                                 | 0 | 1
          WHENEVER SQLERROR EXIT 3 ROLLBACK; clear; fail                  | 3 | 1
          clear; WHENEVER SQLERROR EXIT 3 ROLLBACK; fail                  | 3 | 1
          WHENEVER SQLERROR EXIT 3 ROLLBACK; add                          | 0 | 1 2
          WHENEVER SQLERROR EXIT 3; clear; fail; COMMIT                   | 3 | 1
          WHENEVER SQLERROR EXIT 3 COMMIT; add; fail; COMMIT              | 3 | 1 2
          WHENEVER SQLERROR CONTINUE ROLLBACK; clear; fail; add           | 0 | 1 2
          WHENEVER OSERROR EXIT 9 ROLLBACK; clear; @missing               | 9 | 1
          WHENEVER OSERROR CONTINUE; @missing; add                        | 0 | 1 2
          clear; fail; BEGIN NULL; COMMIT; END;                           | 1 | 1
          clear; fail; begin commit; end;                                 | 1 | 1
          clear; fail; DECLARE n INT; BEGIN n := 1; COMMIT; END;          | 1 | 1
          clear; fail; <<load>> BEGIN COMMIT WORK; END;                   | 1 | 1
          clear; fail; BEGIN BEGIN p; END; IF a THEN COMMIT; END IF; END; | 1 | 1
          clear; fail; BEGIN p; EXCEPTION WHEN OTHERS THEN ROLLBACK; END; | 1 | 1
          clear; fail; BEGIN EXECUTE IMMEDIATE 'COMMIT'; END;             | 1 | 1
          clear; fail; EXEC COMMIT                                        | 1 | 1
          clear; BEGIN add; COMMIT; END;                                  | 1 | 1
          add; fail; BEGIN p('COMMIT'); /* COMMIT */ END;                 | 1 | 1 2
          clear; SPOOL report; COMMIT                                     | 1 | 1
          """)
  void aScriptCommitsWhatItsAuthorMeant(String outline, int status, String rows) {
    String script =
        outline
            .replace("clear", "DELETE FROM t")
            .replace("add", "INSERT INTO t VALUES (2)")
            .replace("fail", FAILING)
            .replace("; ", ";\n");
    assertThat(feed(script, false, database).status()).isEqualTo(status);
    assertThat(rows()).isEqualTo(rows);
  }

  @Test
  void theCommitMayBeInACallerACalledScriptOrALaterOption() throws IOException {
    String load = write("load.sql", "DELETE FROM t;\n" + FAILING + ";");
    String commit = write("commit.sql", "COMMIT");
    String both = write("both.sql", "@@load\n@@commit");
    assertThat(run(database, "-f", both).err()).contains("NULL", "were rolled back");
    assertThat(run(database, "-f", load, "-f", commit).status()).isEqualTo(1);
    assertThat(run(database, "-c", "@" + load, "-c", "COMMIT").status()).isEqualTo(1);
    assertThat(rows()).isEqualTo("1");
  }

  @Test
  void aLongScriptIsReadAheadAndKeepsItsOrderAndPlaces() {
    String filler = ("REM " + "é".repeat(3_000) + "\n").repeat(1_500);
    Result result =
        feed("DELETE FROM t;\n" + filler + "PROMPT é\n" + FAILING + ";\nCOMMIT;", false, database);
    assertThat(result.out()).endsWith("é\n");
    assertThat(result.err()).contains("standard input, line 1503");
    assertThat(rows()).isEqualTo("1");
  }

  private String rows() {
    return run(database, "-c", "SET HEADING OFF FEEDBACK OFF\nSELECT n FROM t ORDER BY n")
        .out()
        .strip()
        .replace('\n', ' ');
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(directory.resolve(name), text).toString();
  }
}
