package dev.coppice.bench.ssb;

import dev.coppice.bench.command.SuiteCommand;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.QueryRunner;
import dev.coppice.bench.harness.Target;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.suite.Sql;
import dev.coppice.bench.suite.Suite;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/**
 * Times Star Schema queries on a clustered copy of the facts, and on the facts as they were loaded.
 */
@Command(
    name = "clustering",
    description = "Star queries on clustered facts, beside the same facts unclustered.")
public final class ClusteringCommand extends SuiteCommand {
  /** An order, and the queries that restrict its leading attributes. */
  enum Order {
    PART("LINEAR ORDER (p_mfgr, p_category, p_brand1)", "[24]\\.."),
    PLACE(
        "INTERLEAVED ORDER ((c_region, c_nation, c_city), (s_region, s_nation, s_city))",
        "[34]\\..");

    final String clause;
    final String suited;

    Order(String clause, String suited) {
      this.clause = clause;
      this.suited = suited;
    }
  }

  @Option(names = "--by", description = "Cluster by PART (the default) or by PLACE.")
  private Order order = Order.PART;

  @Override
  protected Suite suite() {
    return new StarSchemaSuite(scale);
  }

  @Override
  protected boolean measure(BenchDirectory workspace) throws IOException, SQLException {
    Report report = new Report(out());
    try (Connection plain = workspace.connectToCoppice();
        Connection clustered = workspace.connectToCoppice();
        Connection duckDb = workspace.connectToDuckDb()) {
      // The copy is never committed, so the loaded data stays as the other benchmarks expect it.
      clustered.setAutoCommit(false);
      Sql.execute(
          clustered,
          "ALTER TABLE lineorder ADD CLUSTERING lineorder JOIN part ON (lo_partkey = p_partkey) JOIN customer ON (lo_custkey = c_custkey) JOIN supplier ON (lo_suppkey = s_suppkey) BY %s"
              .formatted(order.clause),
          "ALTER TABLE lineorder MOVE");
      report.heading(title() + ", by " + order.clause, "clustered", "plain");
      new QueryRunner(
              List.of(new Target("clustered", clustered), new Target("plain", plain)),
              duckDb,
              options())
          .run(
              suite().queries().stream()
                  .filter(query -> query.name().matches(order.suited))
                  .toList(),
              report::add);
    }
    report.summary();
    return report.score().allMatch();
  }
}
