package dev.coppice.bench.everyday;

import com.google.common.io.Resources;
import dev.coppice.bench.command.BenchCommand;
import dev.coppice.bench.harness.BenchDirectory;
import dev.coppice.bench.harness.Loader;
import dev.coppice.bench.harness.Repetitions;
import dev.coppice.bench.harness.RunOptions;
import dev.coppice.bench.report.Report;
import dev.coppice.bench.report.Score;
import dev.coppice.bench.suite.Sql;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code coppice bench everyday}. */
@Command(
    name = "everyday",
    description = "Queries, changes and file work of many kinds, on one and ten million rows.")
public final class EverydayCommand extends BenchCommand {
  private static final List<String> KINDS =
      List.of("scan", "text", "group", "sort", "window", "join", "nest", "file", "change");

  /** DuckDB writes the files that both engines read, as another program would for a user. */
  private static final String[] FILES = {
    "COPY (%1$s) TO '%2$s/orders.parquet'",
    "COPY (%1$s) TO '%2$s/zstd.parquet' (COMPRESSION zstd)",
    "COPY (SELECT *, YEAR(order_date) AS yr FROM (%1$s)) TO '%2$s/years' (FORMAT parquet, PARTITION_BY yr)",
    "COPY (%1$s AND MOD(id, 10) = 0) TO '%2$s/orders.csv'"
  };

  private enum Size {
    SMALL,
    LARGE
  }

  @Option(
      names = "--size",
      paramLabel = "SIZE",
      description = "Run just the SMALL or the LARGE size.")
  private @Nullable Size size;

  @Option(
      names = "--only",
      paramLabel = "PATTERN",
      description = "Run just the pieces whose names start with a match of this pattern.")
  private Pattern only = Pattern.compile("");

  @Option(
      names = "--pieces",
      paramLabel = "FILE.sql",
      description = "Run your own pieces on the same tables.")
  private @Nullable Path ownPieces;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "Warm each piece up for this long, and then time it as long (default: 0.25).")
  private double seconds = 0.25;

  @Option(
      names = "--time-out",
      paramLabel = "SECONDS",
      description = "Give up on a statement after this long (default: 60).")
  private int timeOutSeconds = 60;

  @Override
  protected boolean run() throws IOException, SQLException, InterruptedException {
    List<Piece> pieces =
        Piece.parse(text()).stream()
            .filter(piece -> only.matcher(piece.name()).lookingAt())
            .toList();
    require(!pieces.isEmpty(), "there is no such piece of work");
    require(seconds >= 0 && timeOutSeconds > 0, "--seconds and --time-out cannot be negative");
    List<Score> scores = new ArrayList<>();
    for (Size each : size == null ? List.of(Size.values()) : List.of(size)) {
      scores.add(
          measure(
              new ShopSuite(each == Size.SMALL ? scale : scale.multiply(BigDecimal.TEN)), pieces));
    }
    if (size == null) {
      new Report(out()).growth(scores.get(0), scores.get(1));
    }
    return scores.stream().allMatch(Score::allMatch);
  }

  private String text() throws IOException {
    if (ownPieces != null) {
      return Files.readString(ownPieces);
    }
    StringBuilder text = new StringBuilder();
    for (String kind : KINDS) {
      text.append(
          Resources.toString(
              Resources.getResource("everyday/" + kind + ".sql"), StandardCharsets.UTF_8));
    }
    return text.toString();
  }

  private Score measure(ShopSuite suite, List<Piece> pieces)
      throws IOException, SQLException, InterruptedException {
    Duration time = Duration.ofNanos((long) (seconds * 1e9));
    RunOptions options =
        new RunOptions(
            new Repetitions(0, 1000, time), new Repetitions(3, 1000, time), timeOutSeconds);
    try (BenchDirectory workspace = workspace(suite.name())) {
      new Loader(workspace, out()).loadUnlessPresent(suite);
      try (Connection coppice = workspace.connectToCoppice();
          Connection duckDb = workspace.connectToDuckDb()) {
        PieceRunner runner = new PieceRunner(coppice, duckDb, filesOf(workspace, duckDb), options);
        Report report = new Report(out(), pieces.stream().map(Piece::name).toList());
        report.heading(
            "%,d orders, threads: %s, median of %s"
                .formatted(suite.orders(), threads, options.runs()),
            "Coppice",
            "DuckDB");
        pieces.forEach(piece -> report.add(runner.run(piece)));
        report.summary();
        return report.score();
      }
    }
  }

  private static Path filesOf(BenchDirectory workspace, Connection duckDb)
      throws IOException, SQLException {
    Path files = workspace.directory().resolve("files");
    if (!Files.exists(files)) {
      Path unfinished = Files.createTempDirectory(workspace.directory(), "files");
      for (String copy : FILES) {
        Sql.execute(
            duckDb,
            copy.formatted(
                "SELECT * FROM orders WHERE MOD(id, 2) = 0",
                unfinished.toString().replace("'", "''")));
      }
      Files.move(unfinished, files);
    }
    return files;
  }
}
