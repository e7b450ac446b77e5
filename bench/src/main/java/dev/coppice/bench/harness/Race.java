package dev.coppice.bench.harness;

import dev.coppice.bench.suite.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Times queries on the two engines in turn, and compares the answers of every timed run. */
public final class Race {
  /**
   * How often and how long the queries run.
   *
   * @param warmUps untimed passes over all queries
   * @param runs timed runs of each query
   */
  public record Rules(int warmUps, int runs, int timeOutSeconds) {}

  private final Workspace workspace;
  private final Rules rules;

  public Race(Workspace workspace, Rules rules) {
    this.workspace = workspace;
    this.rules = rules;
  }

  /** A query that fails once is not run again, and the others go on. */
  public void run(List<Query> queries, Consumer<Outcome> outcomes) throws SQLException {
    try (Connection coppice = workspace.connectToCoppice();
        Connection duckDb = workspace.connectToDuckDb()) {
      Map<Query, Outcome> failures = warmUp(queries, coppice, duckDb);
      for (Query query : queries) {
        Outcome failure = failures.get(query);
        outcomes.accept(failure != null ? failure : measure(query, coppice, duckDb));
      }
    }
  }

  /** Whole passes, so that the JIT has seen every query and cannot specialise for one. */
  private Map<Query, Outcome> warmUp(List<Query> queries, Connection coppice, Connection duckDb) {
    Map<Query, Outcome> failures = new HashMap<>();
    for (int pass = 0; pass < rules.warmUps(); pass++) {
      for (Query query : queries.stream().filter(each -> !failures.containsKey(each)).toList()) {
        try {
          answer(coppice, query);
          answer(duckDb, query);
        } catch (SQLException failure) {
          failures.put(query, failed(query, failure));
        }
      }
    }
    return failures;
  }

  private Outcome measure(Query query, Connection coppice, Connection duckDb) {
    try {
      Stopwatch ourTimes = new Stopwatch();
      Stopwatch theirTimes = new Stopwatch();
      List<Answer> ours = new ArrayList<>();
      List<Answer> theirs = new ArrayList<>();
      for (int run = 0; run < rules.runs(); run++) {
        ourTimes.time(() -> ours.add(answer(coppice, query)));
        theirTimes.time(() -> theirs.add(answer(duckDb, query)));
      }
      Answer expected = theirs.get(0);
      Referee referee = new Referee(duckDb, query.sql(), expected, rules.timeOutSeconds());
      Optional<String> fault = Optional.empty();
      for (int run = 0; run < rules.runs() && fault.isEmpty(); run++) {
        fault = referee.faultOf(ours.get(run));
      }
      return new Outcome.Timed(
          query.name(),
          expected.rows().size(),
          ourTimes.medianMillis(),
          theirTimes.medianMillis(),
          fault);
    } catch (SQLException failure) {
      return failed(query, failure);
    }
  }

  /** What is wrong with Coppice's answer to a query, if anything. */
  public static Optional<String> faultOf(String sql, Connection coppice, Connection duckDb)
      throws SQLException {
    return new Referee(duckDb, sql, Answer.fetch(duckDb, sql, 0), 0)
        .faultOf(Answer.fetch(coppice, sql, 0));
  }

  private Answer answer(Connection connection, Query query) throws SQLException {
    try {
      return Answer.fetch(connection, query.sql(), rules.timeOutSeconds());
    } catch (SQLException failure) {
      String engine = connection.getMetaData().getDatabaseProductName();
      throw new SQLException(engine + ": " + failure.getMessage(), failure);
    }
  }

  private static Outcome failed(Query query, SQLException failure) {
    return new Outcome.Failed(
        query.name(), String.valueOf(failure.getMessage()).lines().findFirst().orElse(""));
  }
}
