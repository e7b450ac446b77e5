package dev.coppice.bench.bandwidth;

import dev.coppice.bench.command.SuiteCommand;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.QueryRunner;
import dev.coppice.bench.harness.RunOptions;
import dev.coppice.bench.harness.Stopwatch;
import dev.coppice.bench.harness.Target;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.suite.Sql;
import dev.coppice.bench.suite.SuiteQuery;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

/** Times plain scans in turn with a read of memory, which also empties the processor's caches. */
@Command(
    name = "bandwidth",
    description = "The share of the memory's bandwidth that a plain scan reaches.")
public final class BandwidthCommand extends SuiteCommand {
  @Override
  protected BandwidthSuite suite() {
    return new BandwidthSuite(scale);
  }

  @Override
  protected boolean measure(BenchDirectory workspace) throws SQLException {
    print("%n%s%n%n", title());
    try (Connection coppice = workspace.connectToCoppice();
        Connection duckDb = workspace.connectToDuckDb();
        MemoryReader memory = new MemoryReader(suite().bufferBytes(), threads)) {
      return timeScans(coppice, duckDb, memory);
    }
  }

  private boolean timeScans(Connection coppice, Connection duckDb, MemoryReader memory)
      throws SQLException {
    List<SuiteQuery> scans = suite().queries();
    RunOptions options = options();
    Target target = new Target("Coppice", coppice);
    List<Stopwatch.Work> works = new ArrayList<>(List.of(memory::read));
    for (SuiteQuery scan : scans) {
      works.add(() -> target.run(scan, options.timeOutSeconds()));
    }
    List<Double> millis = options.medians(works);

    double memoryRate = gigabytesPerSecond(memory.bytes(), millis.get(0));
    print("%-8s %15s %9s %7s %7s  %s%n", "read", "bytes", "ms", "GB/s", "share", "answer");
    print("%-8s %,15d %9.2f %7.2f%n", "memory", memory.bytes(), millis.get(0), memoryRate);
    DoubleSummaryStatistics shares = new DoubleSummaryStatistics();
    int matches = 0;
    for (int at = 0; at < scans.size(); at++) {
      SuiteQuery scan = scans.get(at);
      long bytes = storedBytes(scan.name(), coppice);
      double rate = gigabytesPerSecond(bytes, millis.get(at + 1));
      double share = 100 * rate / memoryRate;
      Optional<String> mismatch = QueryRunner.mismatchOf(scan.sql(), coppice, duckDb);
      print(
          "%-8s %,15d %9.2f %7.2f %6.0f%%  %s%n",
          scan.name(), bytes, millis.get(at + 1), rate, share, Report.verdict(mismatch));
      shares.accept(share);
      matches += mismatch.isEmpty() ? 1 : 0;
    }
    print(
        "%n%d of %d match, a scan reaches %.0f%% to %.0f%% of the memory's %.1f GB/s%n",
        matches, scans.size(), shares.getMin(), shares.getMax(), memoryRate);
    return matches == scans.size();
  }

  private static long storedBytes(String table, Connection coppice) throws SQLException {
    return Sql.number(
        coppice, "SELECT bytes FROM user_tables WHERE table_name = UPPER('%s')".formatted(table));
  }

  private static double gigabytesPerSecond(long bytes, double millis) {
    return bytes / millis / 1e6;
  }
}
