package dev.coppice.bench.bandwidth;

import dev.coppice.bench.harness.Contender;
import dev.coppice.bench.harness.Interleaving;
import dev.coppice.bench.harness.Race;
import dev.coppice.bench.harness.RunOptions;
import dev.coppice.bench.harness.Sql;
import dev.coppice.bench.harness.Stopwatch;
import dev.coppice.bench.suite.SuiteQuery;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Times plain scans in turn with a read of memory, which also empties the processor's caches. */
public final class Bandwidth {
  private final Connection coppice;
  private final Connection duckDb;
  private final PrintWriter out;

  public Bandwidth(Connection coppice, Connection duckDb, PrintWriter out) {
    this.coppice = coppice;
    this.duckDb = duckDb;
    this.out = out;
  }

  /** Whether all sums were right. Each scan is named after its table. */
  public boolean run(List<SuiteQuery> scans, MemoryReader memory, RunOptions rules)
      throws SQLException {
    Contender entrant = new Contender("Coppice", coppice);
    List<Stopwatch.Work> works = new ArrayList<>(List.of(memory::read));
    for (SuiteQuery scan : scans) {
      works.add(() -> entrant.run(scan, rules.timeOutSeconds()));
    }
    Interleaving.repeat(rules.warmUp(), works);
    List<Double> millis = Interleaving.medians(rules.runs(), works);

    double memoryRate = gigabytesPerSecond(memory.bytes(), millis.get(0));
    print("%-8s %15s %9s %7s %7s  %s%n", "read", "bytes", "ms", "GB/s", "share", "answer");
    print("%-8s %,15d %9.2f %7.2f%n", "memory", memory.bytes(), millis.get(0), memoryRate);
    DoubleSummaryStatistics shares = new DoubleSummaryStatistics();
    int matches = 0;
    for (int at = 0; at < scans.size(); at++) {
      SuiteQuery scan = scans.get(at);
      long bytes = storedBytes(scan.name());
      double rate = gigabytesPerSecond(bytes, millis.get(at + 1));
      double share = 100 * rate / memoryRate;
      Optional<String> fault = Race.faultOf(scan.sql(), coppice, duckDb);
      print(
          "%-8s %,15d %9.2f %7.2f %6.0f%%  %s%n",
          scan.name(),
          bytes,
          millis.get(at + 1),
          rate,
          share,
          fault.map(text -> "WRONG: " + text).orElse("same"));
      shares.accept(share);
      matches += fault.isEmpty() ? 1 : 0;
    }
    print(
        "%n%d of %d match, a scan reaches %.0f%% to %.0f%% of the memory's %.1f GB/s%n",
        matches, scans.size(), shares.getMin(), shares.getMax(), memoryRate);
    return matches == scans.size();
  }

  private long storedBytes(String table) throws SQLException {
    return Sql.number(
        coppice, "SELECT bytes FROM user_tables WHERE table_name = UPPER('%s')".formatted(table));
  }

  private static double gigabytesPerSecond(long bytes, double millis) {
    return bytes / millis / 1e6;
  }

  private void print(String format, Object... values) {
    out.printf(Locale.ROOT, format, values).flush();
  }
}
