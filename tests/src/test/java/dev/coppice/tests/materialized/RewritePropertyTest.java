package dev.coppice.tests.materialized;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever happens to the tables and the materialized views, each query gives the answer that it
 * gives under NO_REWRITE. {@code -Dseeds=N} runs N seeds, from {@code -Dseed} or else from 1;
 * {@code -Dseed=N} alone runs just that one.
 */
@Tag("slow")
class RewritePropertyTest {
  private static final int STEPS = 60;

  @TempDir Path directory;
  private final Tally tally = new Tally();
  private Witness witness;

  @BeforeEach
  void startDuckDb() throws SQLException {
    witness = new Witness();
  }

  @AfterEach
  void stopDuckDb() throws SQLException {
    witness.close();
  }

  @TestFactory
  Stream<DynamicTest> everyQueryEqualsItsTwin() {
    int first = Integer.getInteger("seed", 1);
    int layouts = Layout.values().length;
    int seeds = Integer.getInteger("seeds", Integer.getInteger("seed") == null ? layouts : 1);
    return Stream.concat(
        IntStream.range(first, first + seeds)
            .mapToObj(seed -> dynamicTest("seed " + seed, () -> check(seed))),
        // The shares of one seed depend too much on its few views.
        seeds < layouts
            ? Stream.of()
            : Stream.of(dynamicTest("most were rewritten", this::checkTally)));
  }

  private void check(int seed) throws IOException {
    History history = new History(directory.resolve("seed-" + seed), seed, witness, tally);
    try (history) {
      history.live(STEPS);
    } catch (SQLException | RuntimeException | AssertionError failure) {
      List<String> journal = history.journal();
      Path script =
          Files.createDirectories(Path.of("target")).resolve("rewrite-seed-" + seed + ".sql");
      Files.write(script, journal);
      throw new AssertionError(
          "seed %s, at the end of %s:%n%s%n%s"
              .formatted(seed, script, journal.get(journal.size() - 1), failure.getMessage()),
          failure);
    }
  }

  private void checkTally() {
    System.out.println(tally);
    int queries = tally.of("queries");
    assertThat(tally.of("rewritten")).as("%s", tally).isGreaterThan(queries / 2);
    assertThat(tally.of("read stored rows")).as("%s", tally).isGreaterThan(queries * 2 / 5);
    assertThat(tally.of("read both")).as("%s", tally).isGreaterThan(queries / 20);
    assertThat(tally.of("read no facts")).as("%s", tally).isGreaterThan(queries / 5);
    assertThat(tally.of("refused")).as("%s", tally).isLessThan(tally.of("changes") / 5);
    assertThat(tally.of("confirmed by DuckDB")).isPositive();
  }
}
