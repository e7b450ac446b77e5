package dev.coppice.bench.command;

import static java.util.Objects.requireNonNull;

import dev.coppice.bench.harness.BenchDirectory;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What every benchmark has: a size, threads, and a place for its databases. */
public abstract class BenchCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  @Option(
      names = "--scale",
      paramLabel = "N",
      description = "Scale factor, such as 0.1 or 10 (default: 1).")
  protected BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Threads for each engine (default: all).")
  protected int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Keep the loaded databases here, and reuse them.")
  private @Nullable Path directory;

  @Override
  public final Integer call() throws IOException, SQLException, InterruptedException {
    require(scale.signum() > 0 && threads > 0, "--scale and --threads must be above zero");
    return run() ? 0 : 1;
  }

  /** Whether all answers were right. */
  protected abstract boolean run() throws IOException, SQLException, InterruptedException;

  protected final BenchDirectory workspace(String name) throws IOException {
    return BenchDirectory.of(name, directory, threads);
  }

  protected final PrintWriter out() {
    return requireNonNull(spec).commandLine().getOut();
  }

  protected final void print(String format, Object... values) {
    out().printf(Locale.ROOT, format, values).flush();
  }

  protected final void require(boolean condition, String complaint) {
    if (!condition) {
      throw new ParameterException(requireNonNull(spec).commandLine(), complaint);
    }
  }
}
