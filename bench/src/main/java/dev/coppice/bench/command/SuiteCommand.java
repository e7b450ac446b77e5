package dev.coppice.bench.command;

import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.Loader;
import dev.coppice.bench.harness.Repetitions;
import dev.coppice.bench.harness.RunOptions;
import dev.coppice.bench.suite.Suite;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A benchmark that loads a suite into both engines, and then times queries. */
public abstract class SuiteCommand extends BenchCommand {
  /** A few passes over short queries would end before the JIT has compiled them. */
  private static final Repetitions WARM_UP =
      new Repetitions(5, Integer.MAX_VALUE, Duration.ofSeconds(10));

  /** The limit bounds the answers that are kept for comparing. */
  private static final Repetitions RUNS = new Repetitions(7, 501, Duration.ofSeconds(1));

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Timed runs of each query (default: at least 7, and for a second).")
  private @Nullable Integer runs;

  @Option(
      names = "--warm-up",
      paramLabel = "N",
      description = "Untimed passes over the queries (default: at least 5, and for 10 seconds).")
  private @Nullable Integer warmUps;

  @Option(
      names = "--time-out",
      paramLabel = "SECONDS",
      description = "Give up on a query after this long (default: 300).")
  private int timeOutSeconds = 300;

  protected abstract Suite suite();

  /** Refuses bad options, before anything is loaded. */
  void check() throws IOException {
    require(
        (runs == null || runs > 0) && timeOutSeconds > 0,
        "--runs and --time-out must be above zero");
    require(warmUps == null || warmUps >= 0, "--warm-up must be zero or more");
  }

  /** Whether all answers were right. */
  protected abstract boolean measure(BenchDirectory workspace) throws IOException, SQLException;

  @Override
  protected final boolean run() throws IOException, SQLException, InterruptedException {
    Suite suite = suite();
    check();
    try (BenchDirectory workspace = workspace(suite.name())) {
      new Loader(workspace, out()).loadUnlessPresent(suite);
      return measure(workspace);
    }
  }

  protected final RunOptions options() {
    return new RunOptions(
        warmUps == null ? WARM_UP : Repetitions.exactly(warmUps),
        runs == null ? RUNS : Repetitions.exactly(runs),
        timeOutSeconds);
  }

  protected String title() {
    return "%s, threads: %s, median of %s".formatted(suite().name(), threads, options().runs());
  }
}
