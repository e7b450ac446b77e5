package dev.coppice.bench.everyday;

import dev.coppice.bench.everyday.Piece.Part;
import dev.coppice.bench.harness.Answer;
import dev.coppice.bench.harness.AnswerVerifier;
import dev.coppice.bench.harness.QueryOutcome;
import dev.coppice.bench.harness.RunOptions;
import dev.coppice.bench.harness.Stopwatch;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Times a piece on both engines in turn, and compares their answers.
 *
 * @param files the folder that {@code $FILES} stands for
 */
record PieceRunner(Connection coppice, Connection duckDb, Path files, RunOptions options) {
  QueryOutcome run(Piece piece) {
    Side ours = new Side("Coppice", coppice, piece);
    Side theirs = new Side("DuckDB", duckDb, piece);
    try {
      ours.run(Part.SETUP);
      theirs.run(Part.SETUP);
      ours.time(new Stopwatch());
      theirs.time(new Stopwatch());
      options
          .warmUp()
          .repeat(List.of(() -> ours.time(new Stopwatch()), () -> theirs.time(new Stopwatch())));
      Stopwatch ourTimes = new Stopwatch();
      Stopwatch theirTimes = new Stopwatch();
      options.runs().repeat(List.of(() -> ours.time(ourTimes), () -> theirs.time(theirTimes)));
      boolean checked = ours.run(Part.CHECK) && theirs.run(Part.CHECK);
      AnswerVerifier verifier =
          new AnswerVerifier(duckDb, theirs.last, theirs.answer, options.timeOutSeconds());
      return new QueryOutcome.Timed(
          piece.name(),
          theirs.answer.size(),
          List.of(ourTimes.medianMillis(), theirTimes.medianMillis()),
          verifier.mismatchAmong(checked ? List.of(ours.answer) : List.copyOf(ours.timedAnswers)));
    } catch (SQLException failure) {
      return QueryOutcome.failed(piece.name(), failure);
    }
  }

  /** One engine's runs of a piece. */
  private final class Side {
    private final String engine;
    private final Connection connection;
    private final Map<Part, List<String>> statements = new EnumMap<>(Part.class);

    /** Equal answers are kept once, so that many runs of a large one fit in memory. */
    private final Set<Answer> timedAnswers = new LinkedHashSet<>();

    private String last = "";
    private Answer answer = Answer.NONE;

    Side(String engine, Connection connection, Piece piece) {
      this.engine = engine;
      this.connection = connection;
      String folder = files.toString().replace("'", "''");
      for (Part part : Part.values()) {
        statements.put(
            part,
            piece.sql(part, connection.equals(duckDb)).stream()
                .map(sql -> sql.replace("$FILES", folder).replace("$ENGINE", engine))
                .toList());
      }
    }

    void time(Stopwatch watch) throws SQLException {
      run(Part.BEFORE);
      watch.time(() -> run(Part.TIMED));
      if (connection.equals(coppice)) {
        timedAnswers.add(answer);
      }
    }

    /** Says whether the piece has that part. */
    boolean run(Part part) throws SQLException {
      List<String> texts = statements.getOrDefault(part, List.of());
      for (String sql : texts) {
        last = sql;
        try {
          answer = Answer.fetch(connection, last, options.timeOutSeconds());
        } catch (SQLException failure) {
          throw new SQLException(engine + ": " + failure.getMessage(), failure);
        }
      }
      return !texts.isEmpty();
    }
  }
}
