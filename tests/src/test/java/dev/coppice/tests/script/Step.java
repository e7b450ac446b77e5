package dev.coppice.tests.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A statement of a test script, and what is expected of it. A script is plain SQL, and its
 * expectations are comments that follow the statement:
 *
 * <pre>{@code
 * --| 1 | text | NULL | ''          the next row of the result
 * --> no rows
 * --> count 3                       the update count
 * --> error 23514: SALES & 2031     the SQLState, and parts of the message
 * --> plan OPERATION|NAME|1|2       a step of EXPLAIN; * is any text, and cells may be left off
 * --> never OPERATION               no such step
 * --> explains part & part          parts of EXPLAIN's text
 * --> reads SALES: P1 P2            exactly these partitions were read
 * --> once                          the answer depends on the session, so try no other strategy
 * --> unbound                       the query has parameters, so it is only explained
 * --> restart                       afterwards, close the database and open it again
 * }</pre>
 *
 * <p>In a statement, <code>${scratch}</code> is an empty folder for the script's files.
 *
 * @param line where the statement starts, from 1
 * @param lastLine where its semicolon is
 */
record Step(int line, int lastLine, String sql, List<String> rows, List<String> directives) {
  private static final Pattern DIRECTIVE =
      Pattern.compile("no rows|once|unbound|restart|(count|error|plan|never|explains|reads) .+");

  static List<Step> parse(List<String> lines) {
    List<Step> steps = new ArrayList<>();
    List<String> sql = new ArrayList<>();
    int firstLine = 0;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      if (line.startsWith("--| ")) {
        steps.get(steps.size() - 1).rows.add(line.substring(4));
      } else if (line.startsWith("--> ")) {
        assertThat(line.substring(4)).as("line %s", i + 1).matches(DIRECTIVE);
        steps.get(steps.size() - 1).directives.add(line.substring(4));
      } else if (!line.isBlank() && !line.startsWith("--")) {
        firstLine = sql.isEmpty() ? i + 1 : firstLine;
        sql.add(line);
        if (line.endsWith(";")) {
          steps.add(
              new Step(
                  firstLine, i + 1, String.join("\n", sql), new ArrayList<>(), new ArrayList<>()));
          sql.clear();
        }
      }
    }
    assertThat(sql).as("a statement without its semicolon").isEmpty();
    return steps;
  }

  Step withSql(String other) {
    return new Step(line, lastLine, other, rows, directives);
  }

  boolean has(String directive) {
    return directives.contains(directive);
  }

  /** What follows the word in each directive that starts with it. */
  List<String> argumentsOf(String word) {
    return directives.stream()
        .filter(directive -> directive.startsWith(word + " "))
        .map(directive -> directive.substring(word.length() + 1))
        .toList();
  }
}
