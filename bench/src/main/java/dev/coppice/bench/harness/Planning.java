package dev.coppice.bench.harness;

import dev.coppice.bench.suite.SuiteQuery;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Times the planning of texts that the plan cache has not seen. */
public final class Planning {
  private Planning() {}

  /** The median milliseconds of each query, in their order. */
  public static List<Double> medians(
      List<SuiteQuery> queries, Connection coppice, RunOptions options) throws SQLException {
    UnaryOperator<String> fresh = Target.freshTexts("plan");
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
