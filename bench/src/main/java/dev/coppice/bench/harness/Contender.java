package dev.coppice.bench.harness;

import dev.coppice.bench.suite.SuiteQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.UnaryOperator;

/**
 * One way to answer a query.
 *
 * @param wording turns the query into the text of its next run
 */
public record Contender(String name, Connection connection, UnaryOperator<String> wording) {
  public Contender(String name, Connection connection) {
    this(name, connection, UnaryOperator.identity());
  }

  /**
   * The same, with a new text for each run. Entrants of one series get the same texts, so those
   * that share a plan cache need a series each.
   */
  public Contender withFreshTexts(String series) {
    FreshTexts fresh = new FreshTexts(series);
    return new Contender(name, connection, sql -> fresh.next(wording.apply(sql)));
  }

  /** Fetches the answer, and drops it. */
  public void run(SuiteQuery query, int timeOutSeconds) throws SQLException {
    answer(query, timeOutSeconds);
  }

  Answer answer(SuiteQuery query, int timeOutSeconds) throws SQLException {
    try {
      return Answer.fetch(connection, wording.apply(query.sql()), timeOutSeconds);
    } catch (SQLException failure) {
      throw new SQLException(name + ": " + failure.getMessage(), failure);
    }
  }
}
