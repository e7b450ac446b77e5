package dev.coppice.tests.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Choosing one line of a script, and rewriting what a script expects. */
class ScriptToolsTest {
  private static final String STALE =
      """
      CREATE TABLE t (n INTEGER);
      INSERT INTO t VALUES (1), (2);
      --> count 9
      SELECT n
      -- Inside a statement.
      FROM t ORDER BY n;
      --> no rows
      --> never HASH JOIN

      -- About the next one.
      SELECT n FROM t WHERE n > 2;
      --| 3
      SELECT 1 / 0;
      --> error 22012: zero
      SELECT MAX(n) FROM t;
      """;

  @TempDir Path directory;

  @Test
  void aLineChoosesTheStatementThatItBelongsTo() {
    List<Step> steps = Step.parse(STALE.lines().toList());
    for (int line = 4; line <= 8; line++) {
      Selection selection = Selection.parse("any:" + line);
      assertThat(selection.skipped(steps)).extracting(Step::line).containsExactly(1, 2);
      assertThat(selection.checked(steps)).extracting(Step::line).containsExactly(4);
    }
    assertThat(Selection.parse("any:0").checked(steps)).isEmpty();
    assertThat(Selection.parse("any").checked(steps)).isEqualTo(steps);
  }

  @Test
  void rewritingChangesOnlyRowsAndCounts() throws IOException, SQLException {
    assertThat(rewritten(STALE, ""))
        .isEqualTo(
            STALE
                    .replace("count 9", "count 2")
                    .replace("--> no rows", "--| 1\n--| 2")
                    .replace("--| 3", "--> no rows")
                + "--| 2\n");
  }

  @Test
  void rewritingOneLineLeavesTheOthers() throws IOException, SQLException {
    assertThat(rewritten(STALE, ":11")).isEqualTo(STALE.replace("--| 3", "--> no rows"));
  }

  @Test
  void anUnexpectedErrorIsNeverWrittenDown() {
    String script = STALE + "SELECT absent FROM t;\n";
    assertThatExceptionOfType(SQLException.class)
        .isThrownBy(() -> rewritten(script, ""))
        .withMessageContaining("script.sql, line 16");
    assertThat(directory.resolve("script.sql")).hasContent(script);
  }

  private String rewritten(String text, String selection) throws IOException, SQLException {
    Path script = Files.writeString(directory.resolve("script.sql"), text);
    ExpectedResults.rewrite(
        script, Selection.parse(selection), new ScriptRunner(directory.resolve("database")));
    return Files.readString(script);
  }
}
