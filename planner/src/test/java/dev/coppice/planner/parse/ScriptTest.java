package dev.coppice.planner.parse;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @Test
  void cutsAtSemicolonsOutsideStringsNamesAndComments() {
    Script script =
        Script.split("-- a;\nSELECT '😀;' \"b;\" /* ; */ FROM t;;\n\n  COMMIT ; -- done");

    assertThat(script.statements())
        .containsExactly(
            new Script.Item("SELECT '😀;' \"b;\" /* ; */ FROM t", 2, 1),
            new Script.Item("COMMIT", 4, 3));
    assertThat(script.unfinished()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT 1", "SELECT 'it''s;", "SELECT \"a;", "/* a; *"})
  void keepsWhatIsUnfinished(String rest) {
    Script script = Script.split("COMMIT;\n" + rest);

    assertThat(script.statements()).hasSize(1);
    assertThat(script.unfinished()).contains(new Script.Item(rest, 2, 1));
  }

  @Test
  void keepsABlockWholeButNotATransaction() {
    Script script =
        Script.split(
            "BEGIN; begin work; BEGIN\n a.b(CASE WHEN x THEN 1 END); c;\nend;\n/\nCOMMIT; BEGIN a.b;");
    assertThat(script.statements())
        .extracting(Script.Item::text)
        .containsExactly(
            "BEGIN", "begin work", "BEGIN\n a.b(CASE WHEN x THEN 1 END); c;\nend", "COMMIT");
    assertThat(script.unfinished()).contains(new Script.Item("BEGIN a.b;", 5, 9));
  }

  @Test
  void aLoneSlashEndsAStatementUnlessItIsQuotedOrInParentheses() {
    Script script =
        Script.split("SELECT (4\n/\n2) /\n1, '\n/\n'\n / \r\nBEGIN a; END\n/\nSELECT 1;\n/");
    assertThat(script.statements())
        .extracting(Script.Item::text)
        .containsExactly("SELECT (4\n/\n2) /\n1, '\n/\n'", "BEGIN a; END", "SELECT 1");
    assertThat(script.unfinished()).isEmpty();
  }

  @Test
  void anExecNeedsNoParenthesesAndGoesOnAfterAHyphen() {
    assertThat(Script.split("EXEC a.b -- all\nEXEC c -\n(1, -\n-2)\nEXEC d").statements())
        .extracting(Script.Item::text)
        .containsExactly("EXEC a.b", "EXEC c  \n(1,  \n-2)", "EXEC d");
  }

  @Test
  void aClientsCommandsAreNotReadAsSql() {
    Script script =
        Script.split(
            "' 😀 it's\n' /* ;\nSELECT\n'a'; ' b\n",
            (text, start) ->
                text.charAt(start) == '\'' ? text.indexOf('\n', start) : Script.Commands.NONE);
    assertThat(script.statements())
        .containsExactly(
            new Script.Item("' 😀 it's", 1, 1),
            new Script.Item("' /* ;", 2, 1),
            new Script.Item("SELECT\n'a'", 3, 1),
            new Script.Item("' b", 4, 6));
  }

  @Test
  void endsAnExecWithTheLineThatClosesItsCall() {
    Script script =
        Script.split("exec a.b(c(1)\n, ')')\nSELECT f(1)\nFROM t;\nEXECUTE d()\n;\nEXEC e(2)");
    assertThat(script.statements())
        .extracting(Script.Item::text)
        .containsExactly(
            "exec a.b(c(1)\n, ')')", "SELECT f(1)\nFROM t", "EXECUTE d()", "EXEC e(2)");
    assertThat(script.unfinished()).isEmpty();
  }
}
