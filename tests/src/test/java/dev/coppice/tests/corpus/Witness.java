package dev.coppice.tests.corpus;

import dev.coppice.tests.support.Jdbc;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** DuckDB, with the same tables as Coppice and as near to its dialect as settings bring it. */
final class Witness implements AutoCloseable {
  private static final String OUR_NULL_ORDER =
      "SET default_null_order = 'nulls_last_on_asc_first_on_desc'";
  private static final String OUR_DIVISION = "SET integer_division = false";

  private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");

  Witness() throws SQLException {
    Jdbc.execute(
        duckDb,
        "SET threads = 1",
        "SET ieee_floating_point_ops = false",
        OUR_NULL_ORDER,
        OUR_DIVISION);
  }

  /** DuckDB's FLOAT and REAL have 32 bits, where Coppice's and the corpus's have 64. */
  Reply replyTo(String sql) {
    return Reply.of(duckDb, sql.replaceAll("\\b(FLOAT|REAL)\\b", "DOUBLE"));
  }

  /** The reply under other settings, which hold for this statement alone. */
  Reply replyTo(String sql, String... settings) throws SQLException {
    Jdbc.execute(duckDb, settings);
    Reply reply = replyTo(sql);
    Jdbc.execute(duckDb, OUR_NULL_ORDER, OUR_DIVISION, "PRAGMA enable_optimizer");
    return reply;
  }

  /** The reply when DuckDB cannot tell beforehand that a part of the query does not matter. */
  Reply replyWithoutShortcuts(String sql) throws SQLException {
    return replyTo(
        sql.replaceAll("(?<!IS |IS NOT )\\bNULL\\b", "(SELECT CAST(NULL AS INTEGER))"),
        "PRAGMA disable_optimizer");
  }

  @Override
  public void close() throws SQLException {
    duckDb.close();
  }
}
