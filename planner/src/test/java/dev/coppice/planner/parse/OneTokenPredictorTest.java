package dev.coppice.planner.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.planner.parse.grammar.CoppiceParser;
import dev.coppice.planner.parse.grammar.OneTokenPredictor;
import dev.coppice.planner.parse.grammar.TextLimits;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OneTokenPredictorTest {
  /** The shortcut alone must do: a failure here would be hidden by the parser's second attempt. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT -a * b + c / 2 || d, SUM(e) total FROM s.t, date d WHERE a = 1 AND NOT b IS NULL",
        "SELECT t.*, s.t.*, s.t.a at, MAX(a) FILTER (WHERE b) OVER w FROM s.t WINDOW w AS (ORDER BY a)",
        "SELECT a FROM t LEFT JOIN u USING (a) ORDER BY a DESC NULLS LAST FETCH FIRST ROW ONLY",
        "SELECT CASE WHEN a IN (SELECT b FROM u) THEN (1) END FROM t GROUP BY ROLLUP (a), ()",
        "UPDATE s.t SET a = DEFAULT WHERE b BETWEEN ? AND :high;",
        "CREATE TABLE s.t (day DATE NOT NULL, year NUMBER(4) DEFAULT 1)"
      })
  void givesTheTreeOfFullPrediction(String sql) {
    CoppiceParser full = parserOf(sql);
    CoppiceParser quick = parserOf(sql);
    quick.setInterpreter(new OneTokenPredictor(quick));

    assertThat(quick.singleStatement().toStringTree(quick))
        .isEqualTo(full.singleStatement().toStringTree(full));
  }

  private static CoppiceParser parserOf(String sql) {
    CoppiceParser parser = TextLimits.parserOf(TextLimits.tokensOf(sql));
    parser.setErrorHandler(new BailErrorStrategy());
    return parser;
  }
}
