package dev.coppice.tests.script;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Writes the rows and update counts that a script's statements give into the script. */
final class ExpectedResults {
  private ExpectedResults() {}

  /** Leaves the file alone if a statement fails that should not. */
  static void rewrite(Path script, Selection selection, ScriptRunner runner)
      throws IOException, SQLException {
    List<String> written = Files.readAllLines(script);
    List<Step> steps = Step.parse(written);
    List<String> lines = new ArrayList<>(written);
    try (runner) {
      for (Step step : selection.skipped(steps)) {
        runner.observe(step);
      }
      for (Step step : selection.checked(steps)) {
        Step actual = runner.observe(step);
        if (!actual.equals(step)) {
          replace(lines, step.lastLine() + lines.size() - written.size(), actual);
        }
      }
    } catch (SQLException failure) {
      throw new SQLException(script + ", " + failure.getMessage(), failure);
    }
    if (!lines.equals(written)) {
      Files.writeString(script, String.join("\n", lines) + "\n");
    }
  }

  /** Replaces the expectations between this index and the next statement, and keeps comments. */
  private static void replace(List<String> lines, int start, Step actual) {
    int end = start;
    while (end < lines.size() && (lines.get(end).isBlank() || lines.get(end).startsWith("--"))) {
      end++;
    }
    List<String> after = lines.subList(start, end);
    after.removeIf(line -> line.startsWith("--| ") || line.startsWith("--> "));
    after.addAll(0, actual.directives().stream().map(each -> "--> " + each).toList());
    after.addAll(0, actual.rows().stream().map(row -> "--| " + row).toList());
  }
}
