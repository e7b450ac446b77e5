package dev.coppice.bench.harness;

import dev.coppice.bench.suite.SuiteQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Times queries on some targets in turn, and compares each timed answer with DuckDB's, whether or
 * not DuckDB is a target.
 */
public record QueryRunner(List<Target> targets, Connection duckDb, RunOptions options) {
  private record Run(Target target, Answer answer) {}

  /** A query that fails once is not run again, and the others go on. */
  public void run(List<SuiteQuery> queries, Consumer<QueryOutcome> outcomes) throws SQLException {
    Map<SuiteQuery, QueryOutcome> failures = new HashMap<>();
    // Whole passes, so that the JIT has seen every query and cannot specialise for one.
    options.warmUp().repeat(List.of(() -> passOver(queries, failures)));
    for (SuiteQuery query : queries) {
      QueryOutcome failure = failures.get(query);
      outcomes.accept(failure != null ? failure : measure(query));
    }
  }

  /** What is wrong with Coppice's answer to a query, if anything. */
  public static Optional<String> mismatchOf(String sql, Connection coppice, Connection duckDb)
      throws SQLException {
    return new AnswerVerifier(duckDb, sql, Answer.fetch(duckDb, sql, 0), 0)
        .mismatchOf(Answer.fetch(coppice, sql, 0));
  }

  /** How a query's answer differs from that of an equivalent one, run first. Both are ordered. */
  public static Optional<String> mismatchBetween(String sql, String equivalent, Connection coppice)
      throws SQLException {
    Answer expected = Answer.fetch(coppice, equivalent, 0);
    return Answer.fetch(coppice, sql, 0).matches(expected)
        ? Optional.empty()
        : Optional.of("the answer differs from the equivalent query's");
  }

  private void passOver(List<SuiteQuery> queries, Map<SuiteQuery, QueryOutcome> failures) {
    for (SuiteQuery query : queries.stream().filter(each -> !failures.containsKey(each)).toList()) {
      try {
        for (Target target : targets) {
          target.run(query, options.timeOutSeconds());
        }
      } catch (SQLException failure) {
        failures.put(query, QueryOutcome.failed(query.name(), failure));
      }
    }
  }

  private QueryOutcome measure(SuiteQuery query) {
    List<Run> runs = new ArrayList<>();
    List<Stopwatch.Work> turns = new ArrayList<>();
    for (Target target : targets) {
      turns.add(() -> runs.add(new Run(target, target.answer(query, options.timeOutSeconds()))));
    }
    try {
      List<Double> millis = options.runs().medians(turns);
      Answer expected = expected(query, runs);
      return new QueryOutcome.Timed(
          query.name(), expected.rows().size(), millis, firstMismatch(query, runs, expected));
    } catch (SQLException failure) {
      return QueryOutcome.failed(query.name(), failure);
    }
  }

  private Answer expected(SuiteQuery query, List<Run> runs) throws SQLException {
    Optional<Run> timed = runs.stream().filter(this::isDuckDbs).findFirst();
    return timed.isPresent()
        ? timed.get().answer()
        : new Target("DuckDB", duckDb).answer(query, options.timeOutSeconds());
  }

  private Optional<String> firstMismatch(SuiteQuery query, List<Run> runs, Answer expected)
      throws SQLException {
    AnswerVerifier verifier =
        new AnswerVerifier(duckDb, query.sql(), expected, options.timeOutSeconds());
    for (Run run : runs) {
      Optional<String> mismatch =
          isDuckDbs(run) ? Optional.empty() : verifier.mismatchOf(run.answer());
      if (mismatch.isPresent()) {
        return mismatch.map(text -> "%s (%s)".formatted(text, run.target().name()));
      }
    }
    return Optional.empty();
  }

  private boolean isDuckDbs(Run run) {
    return run.target().connection().equals(duckDb);
  }
}
