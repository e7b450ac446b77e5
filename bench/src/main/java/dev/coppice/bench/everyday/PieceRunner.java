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
import java.util.List;
import java.util.Optional;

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
      Answer first = ours.answer;
      options
          .warmUp()
          .repeat(List.of(() -> ours.time(new Stopwatch()), () -> theirs.time(new Stopwatch())));
      Stopwatch ourTimes = new Stopwatch();
      Stopwatch theirTimes = new Stopwatch();
      options.runs().repeat(List.of(() -> ours.time(ourTimes), () -> theirs.time(theirTimes)));
      boolean checked = ours.run(Part.CHECK) && theirs.run(Part.CHECK);
      AnswerVerifier verifier =
          new AnswerVerifier(duckDb, theirs.last, theirs.answer, options.timeOutSeconds());
      Optional<String> mismatch = verifier.mismatchOf(ours.answer);
      return new QueryOutcome.Timed(
          piece.name(),
          theirs.answer.size(),
          List.of(ourTimes.medianMillis(), theirTimes.medianMillis()),
          mismatch.isPresent() || checked ? mismatch : verifier.mismatchOf(first));
    } catch (SQLException failure) {
      return QueryOutcome.failed(piece.name(), failure);
    }
  }

  /** One engine's runs of a piece. */
  private final class Side {
    private final String engine;
    private final Connection connection;
    private final Piece piece;
    private String last = "";
    private Answer answer = Answer.NONE;

    Side(String engine, Connection connection, Piece piece) {
      this.engine = engine;
      this.connection = connection;
      this.piece = piece;
    }

    void time(Stopwatch watch) throws SQLException {
      run(Part.BEFORE);
      watch.time(() -> run(Part.TIMED));
    }

    /** Says whether the piece has that part. */
    boolean run(Part part) throws SQLException {
      List<String> statements = piece.sql(part, connection.equals(duckDb));
      for (String sql : statements) {
        last =
            sql.replace("$FILES", files.toString().replace("'", "''")).replace("$ENGINE", engine);
        try {
          answer = Answer.fetch(connection, last, options.timeOutSeconds());
        } catch (SQLException failure) {
          throw new SQLException(engine + ": " + failure.getMessage(), failure);
        }
      }
      return !statements.isEmpty();
    }
  }
}
