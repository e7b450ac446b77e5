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

/** Times queries on some entrants in turn, and compares each timed answer with DuckDB's. */
public final class Race {
  private record Run(Contender entrant, Answer answer) {}

  private final List<Contender> entrants;
  private final Connection duckDb;
  private final RunOptions rules;

  /** DuckDB gives the expected answers, whether or not it is one of the entrants. */
  public Race(List<Contender> entrants, Connection duckDb, RunOptions rules) {
    this.entrants = entrants;
    this.duckDb = duckDb;
    this.rules = rules;
  }

  /** A query that fails once is not run again, and the others go on. */
  public void run(List<SuiteQuery> queries, Consumer<QueryOutcome> outcomes) throws SQLException {
    Map<SuiteQuery, QueryOutcome> failures = new HashMap<>();
    // Whole passes, so that the JIT has seen every query and cannot specialise for one.
    Interleaving.repeat(rules.warmUp(), List.of(() -> passOver(queries, failures)));
    for (SuiteQuery query : queries) {
      QueryOutcome failure = failures.get(query);
      outcomes.accept(failure != null ? failure : measure(query));
    }
  }

  /** What is wrong with Coppice's answer to a query, if anything. */
  public static Optional<String> faultOf(String sql, Connection coppice, Connection duckDb)
      throws SQLException {
    return new AnswerVerifier(duckDb, sql, Answer.fetch(duckDb, sql, 0), 0)
        .faultOf(Answer.fetch(coppice, sql, 0));
  }

  /** What sets a query's answer apart from that of a twin, which runs first. Both are ordered. */
  public static Optional<String> faultBesideTwin(String sql, String twin, Connection coppice)
      throws SQLException {
    Answer expected = Answer.fetch(coppice, twin, 0);
    return Answer.fetch(coppice, sql, 0).matches(expected)
        ? Optional.empty()
        : Optional.of("the answer differs from its twin's");
  }

  private void passOver(List<SuiteQuery> queries, Map<SuiteQuery, QueryOutcome> failures) {
    for (SuiteQuery query : queries.stream().filter(each -> !failures.containsKey(each)).toList()) {
      try {
        for (Contender entrant : entrants) {
          entrant.run(query, rules.timeOutSeconds());
        }
      } catch (SQLException failure) {
        failures.put(query, failed(query, failure));
      }
    }
  }

  private QueryOutcome measure(SuiteQuery query) {
    List<Run> runs = new ArrayList<>();
    List<Stopwatch.Work> turns = new ArrayList<>();
    for (Contender entrant : entrants) {
      turns.add(() -> runs.add(new Run(entrant, entrant.answer(query, rules.timeOutSeconds()))));
    }
    try {
      List<Double> millis = Interleaving.medians(rules.runs(), turns);
      Answer expected = expected(query, runs);
      return new QueryOutcome.Timed(
          query.name(), expected.rows().size(), millis, firstFault(query, runs, expected));
    } catch (SQLException failure) {
      return failed(query, failure);
    }
  }

  private Answer expected(SuiteQuery query, List<Run> runs) throws SQLException {
    Optional<Run> timed = runs.stream().filter(this::isDuckDbs).findFirst();
    return timed.isPresent()
        ? timed.get().answer()
        : new Contender("DuckDB", duckDb).answer(query, rules.timeOutSeconds());
  }

  private Optional<String> firstFault(SuiteQuery query, List<Run> runs, Answer expected)
      throws SQLException {
    AnswerVerifier referee =
        new AnswerVerifier(duckDb, query.sql(), expected, rules.timeOutSeconds());
    for (Run run : runs) {
      Optional<String> fault = isDuckDbs(run) ? Optional.empty() : referee.faultOf(run.answer());
      if (fault.isPresent()) {
        return fault.map(text -> "%s (%s)".formatted(text, run.entrant().name()));
      }
    }
    return Optional.empty();
  }

  private boolean isDuckDbs(Run run) {
    return run.entrant().connection().equals(duckDb);
  }

  private static QueryOutcome failed(SuiteQuery query, SQLException failure) {
    return new QueryOutcome.Failed(
        query.name(), String.valueOf(failure.getMessage()).lines().findFirst().orElse(""));
  }
}
