package dev.coppice.bench.harness;

import dev.coppice.bench.suite.SuiteQuery;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Times the planning of texts that the plan cache has not seen. */
public final class Planning {
  private Planning() {}

  /** The median milliseconds of each query, in their order. */
  public static List<Double> medians(
      List<SuiteQuery> queries, FreshTexts fresh, Connection coppice, RunOptions options)
      throws SQLException {
    List<Stopwatch.Work> plans = new ArrayList<>();
    for (SuiteQuery query : queries) {
      plans.add(() -> plan(fresh.apply(query.sql()), coppice));
    }
    return options.medians(plans);
  }

  /** Preparing only parses. The result's description comes from the bound and optimized plan. */
  private static void plan(String sql, Connection coppice) throws SQLException {
    try (PreparedStatement statement = coppice.prepareStatement(sql)) {
      statement.getMetaData();
    }
  }
}
