package dev.coppice.bench.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.SuiteQuery;
import dev.coppice.engine.dictionary.Dictionary;
import dev.coppice.engine.expression.BuiltinFunctions;
import dev.coppice.engine.session.Session;
import dev.coppice.engine.session.Settings;
import dev.coppice.planner.PlannedQuery;
import dev.coppice.planner.Planner;
import dev.coppice.planner.context.SessionContext;
import dev.coppice.planner.resolve.FileCatalog;
import dev.coppice.planner.statement.Statement;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FreshTextsTest {
  private static final SessionContext SESSION = SessionContext.defaults();
  private static final String SQL = "SELECT SUM(n) FROM generate_series(1, 4) AS g(n)";
  private static final RunOptions OPTIONS =
      new RunOptions(Repetitions.exactly(2), Repetitions.exactly(3), 60);

  @TempDir Path directory;

  @Test
  void aFreshTextMissesThePlanCacheThatARepeatedOneHits() {
    Planner planner = new Planner(BuiltinFunctions.LIBRARY, Dictionary.TABLES);
    try (Session session = Session.open(null, Settings.parse(Map.of()))) {
      Function<String, PlannedQuery> plan =
          sql ->
              planner.plan(
                  (Statement.RowSource) planner.parse(sql, SESSION).statement(),
                  session.snapshot(),
                  SESSION,
                  List.of(),
                  FileCatalog.NONE);
      UnaryOperator<String> fresh = fresh("run");
      String text = fresh.apply(SQL);
      assertThat(plan.apply(text))
          .isSameAs(plan.apply(text))
          .isNotSameAs(plan.apply(fresh.apply(SQL)))
          .isNotSameAs(plan.apply(fresh("plan").apply(SQL)));
    }
  }

  @Test
  void bothEnginesGetTheSameNewTextInEachRun() throws SQLException {
    List<String> ours = new ArrayList<>();
    List<String> theirs = new ArrayList<>();
    List<QueryOutcome> outcomes = new ArrayList<>();
    try (Connection coppice = DriverManager.getConnection("jdbc:coppice:" + directory);
        Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      new QueryRunner(List.of(recording(coppice, ours), recording(duckDb, theirs)), duckDb, OPTIONS)
          .run(List.of(new SuiteQuery("sum", SQL)), outcomes::add);
    }
    assertThat(ours).hasSize(5).doesNotHaveDuplicates().isEqualTo(theirs);
    assertThat(((QueryOutcome.Timed) outcomes.get(0)).mismatch()).isEmpty();
  }

  @Test
  void timingAPlanGoesBeyondParsingAndRunsNothing() throws SQLException {
    try (Connection coppice = DriverManager.getConnection("jdbc:coppice:" + directory)) {
      SuiteQuery failsWhenRun =
          new SuiteQuery("zero", "SELECT 1 / n FROM generate_series(0, 1) AS g(n)");
      assertThat(Planning.medians(List.of(failsWhenRun), fresh("plan"), coppice, OPTIONS))
          .hasSize(1);
      SuiteQuery failsWhenBound = new SuiteQuery("absent", "SELECT * FROM absent");
      assertThatThrownBy(
              () -> Planning.medians(List.of(failsWhenBound), fresh("plan"), coppice, OPTIONS))
          .hasMessageContaining("ABSENT");
    }
  }

  @Test
  void thePredicateGoesBeforeAComparedColumnOfTheSuite() {
    FreshTexts fresh = fresh("run");
    assertThat(fresh.apply("SELECT 1 FROM t WHERE\n t.id=4 OR name = 'a'"))
        .endsWith("WHERE\n t.id <> -1000000001 AND t.id=4 OR name = 'a'");
    assertThat(fresh.apply("SELECT 1 FROM (SELECT * FROM t WHERE id IS NULL) where day < SYSDATE"))
        .endsWith("IS NULL) where day <> DATE '3000-01-03' AND day < SYSDATE");
    assertThat(fresh.apply("SELECT 1 FROM t WHERE name LIKE 'a%'"))
        .endsWith("WHERE name <> 'new 3' AND name LIKE 'a%'");
    assertThat(fresh.apply("SELECT 1 FROM u WHERE other = 1"))
        .isEqualTo("/* run 4 */ SELECT 1 FROM u WHERE other = 1");
  }

  private static FreshTexts fresh(String series) {
    List<String> columns = List.of("id INTEGER", "day DATE", "name VARCHAR(9)");
    return new FreshTexts(series, List.of(Dataset.computed("t", columns, List.of())));
  }

  private static Target recording(Connection connection, List<String> texts) {
    UnaryOperator<String> fresh = fresh("run");
    return new Target(
        "engine",
        connection,
        sql -> {
          texts.add(fresh.apply(sql));
          return texts.get(texts.size() - 1);
        });
  }
}
