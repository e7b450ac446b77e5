package dev.coppice.bench.harness;

import dev.coppice.bench.suite.SuiteQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.UnaryOperator;

/**
 * One way to answer a query.
 *
 * @param text turns the query into the text of its next run
 */
public record Target(String name, Connection connection, UnaryOperator<String> text) {
  public Target(String name, Connection connection) {
    this(name, connection, UnaryOperator.identity());
  }

  /** Fetches the answer, and drops it. */
  public void run(SuiteQuery query, int timeOutSeconds) throws SQLException {
    answer(query, timeOutSeconds);
  }

  Answer answer(SuiteQuery query, int timeOutSeconds) throws SQLException {
    try {
      return Answer.fetch(connection, text.apply(query.sql()), timeOutSeconds);
    } catch (SQLException failure) {
      throw new SQLException(name + ": " + failure.getMessage(), failure);
    }
  }
}
