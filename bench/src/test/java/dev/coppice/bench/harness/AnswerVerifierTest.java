package dev.coppice.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AnswerVerifierTest {
  private static final String SALES =
      "SELECT * FROM (VALUES (1992, 5), (1993, 7), (1993, 7), (1993, 8), (1993, NULL), (1994, 1)"
          + " ORDER BY 2) AS t(y, amount)";

  @Test
  void rowsThatTieMayChangePlacesAndOthersMayNot() throws SQLException {
    String sql = SALES + " WHERE amount > 1 ORDER BY y";
    assertThat(mismatchOf(sql, 1992, 5, 1993, 7, 1993, 8, 1993, 7)).isEmpty();
    assertThat(mismatchOf(sql, 1993, 7, 1992, 5, 1993, 7, 1993, 8))
        .contains("row [1993, 7], expected [1992, 5]");
  }

  @Test
  void aLimitMayKeepAnyOfTheRowsThatTieAtTheCut() throws SQLException {
    String sql = SALES + " ORDER BY y + 0 LIMIT 3\n";
    assertThat(mismatchOf(sql, 1992, 5, 1993, null, 1993, 8)).isEmpty();
    assertThat(mismatchOf(sql, 1992, 5, 1993, 7, 1993, 7)).isEmpty();
    assertThat(mismatchOf(sql, 1992, 5, 1993, 8, 1993, 8)).isPresent();
    assertThat(mismatchOf(sql, 1992, 5, 1993, 7, 1993, 9)).isPresent();
    assertThat(mismatchOf(sql, 1992, 5, 1993, 7, 1994, 1)).isPresent();
    assertThat(mismatchOf(sql, 1992, 5, 1993, 7)).contains("2 rows, expected 3");
  }

  @Test
  void withoutAnOutermostOrderByAnyOrderIsRight() throws SQLException {
    String sql = SALES + " WHERE y <> 1993";
    assertThat(mismatchOf(sql, 1992, 5, 1994, 1)).isEmpty();
    assertThat(mismatchOf(sql, 1994, 1, 1992, 5)).isEmpty();
    assertThat(mismatchOf(sql, 1992, 5, 1992, 5)).isPresent();
  }

  @Test
  void onlyDuckDbsDoublesHaveATolerance() throws SQLException {
    String sql = "SELECT 1 / 3, 100.50";
    BigDecimal third = new BigDecimal("0.3333333333333333");
    assertThat(mismatchOf(sql, third, new BigDecimal("100.5"))).isEmpty();
    assertThat(mismatchOf(sql, new BigDecimal("0.333333"), new BigDecimal("100.5"))).isPresent();
    assertThat(mismatchOf(sql, third, new BigDecimal("100.5000000000000001"))).isPresent();
    assertThat(mismatchOf(sql, null, new BigDecimal("100.5"))).isPresent();
  }

  private static Optional<String> mismatchOf(String sql, Object... cells) throws SQLException {
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < cells.length; i += 2) {
      rows.add(new Row(Arrays.asList(cells[i], cells[i + 1])));
    }
    try (Connection duckDb =
        DriverManager.getConnection("jdbc:duckdb:", BenchDirectory.duckDbSettings())) {
      return new AnswerVerifier(duckDb, sql, Answer.fetch(duckDb, sql, 60), 60)
          .mismatchOf(new Answer(rows));
    }
  }
}
