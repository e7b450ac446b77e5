package dev.coppice.bench.harness;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.math.Quantiles;
import dev.coppice.bench.suite.SuiteQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** One engine's timed runs of some queries. */
final class Samples {
  private final String engine;
  private final ListMultimap<SuiteQuery, Sample> byQuery = ArrayListMultimap.create();

  Samples(String engine) {
    this.engine = engine;
  }

  synchronized void add(SuiteQuery query, Sample sample) {
    byQuery.put(query, sample);
  }

  /** Of the runs that gave an answer. */
  long count() {
    return byQuery.values().stream().filter(sample -> sample.failure() == null).count();
  }

  /** In milliseconds, over the runs of all queries. */
  double percentile(int percent) {
    return percentile(byQuery.values(), percent);
  }

  double median(SuiteQuery query) {
    return percentile(byQuery.get(query), 50);
  }

  private static double percentile(Collection<Sample> samples, int percent) {
    return Quantiles.percentiles()
        .index(percent)
        .compute(samples.stream().map(Sample::millis).toList());
  }

  /** Compares each of these answers to a query with DuckDB's. */
  QueryOutcome against(Samples duckDbs, SuiteQuery query, Connection duckDb, int timeOutSeconds) {
    try {
      List<Answer> answers = answersTo(query);
      Answer expected = duckDbs.answersTo(query).get(0);
      return new QueryOutcome.Timed(
          query.name(),
          expected.size(),
          List.of(median(query), duckDbs.median(query)),
          new AnswerVerifier(duckDb, query.sql(), expected, timeOutSeconds).mismatchAmong(answers));
    } catch (SQLException failure) {
      return QueryOutcome.failed(query.name(), failure);
    }
  }

  private List<Answer> answersTo(SuiteQuery query) throws SQLException {
    for (Sample sample : byQuery.get(query)) {
      if (sample.failure() != null) {
        throw new SQLException(engine + ": " + sample.failure());
      }
    }
    return byQuery.get(query).stream().map(Sample::answer).toList();
  }
}
