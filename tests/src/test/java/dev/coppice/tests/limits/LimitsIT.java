package dev.coppice.tests.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.coppice.storage.core.error.ProductLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.Locale;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Within a limit a statement works, and past it the error names the limit. The limits are stated
 * for a JVM without options, which only the integration tests have.
 */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LimitsIT {
  private static final int DEFAULT_STACK = 1 << 20;

  private static Connection connection;

  @BeforeAll
  static void open() throws SQLException {
    connection = DriverManager.getConnection("jdbc:coppice:");
    Shapes.createTables(connection);
  }

  @AfterAll
  static void close() throws SQLException {
    connection.close();
  }

  @ParameterizedTest
  @MethodSource("dev.coppice.tests.limits.Shapes#large")
  @Tag("slow")
  void aLargeQueryRunsAndIsExplained(Shapes.Large query) {
    assertThat(answer(query.sql())).isEqualTo(query.firstRow());
    assertThat(answer("EXPLAIN " + query.sql())).startsWith("---");
  }

  @ParameterizedTest
  @MethodSource("dev.coppice.tests.limits.Shapes#bounded")
  void aLimitIsWhereItIsStated(Shapes.Bounded query) {
    String within = query.sql().apply(query.within());
    assertThat(answer(within)).isEqualTo(query.firstRow());
    assertThat(answer(query.sql().apply(query.past())))
        .startsWith("54000")
        .endsWith(query.limit().exceeded().getMessage());
  }

  /**
   * Folding these constants would take many minutes. Nested, they are planned on another thread.
   */
  @ParameterizedTest
  @ValueSource(ints = {0, 100})
  void aTimeOutStopsPlanning(int depth) throws SQLException {
    String slow =
        Shapes.each(2000, "REPEAT('a', 20000) LIKE '%' || REPEAT('a_', 4000) || '@'", ", ");
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatExceptionOfType(SQLTimeoutException.class)
          .isThrownBy(
              () -> statement.execute("EXPLAIN " + Shapes.nested(depth, "(@)", "SELECT " + slow)));
    }
  }

  @Test
  @Tag("slow")
  void aSmallJvmSurvives(@TempDir Path directory) throws IOException, InterruptedException {
    Path output = directory.resolve("output");
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:ActiveProcessorCount=2",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                SmallJvm.class.getName())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile())
            .start();
    try {
      assertThat(jvm.waitFor()).as(Files.readString(output)).isZero();
    } finally {
      jvm.destroyForcibly();
    }
  }

  @Test
  void tablesHaveTheirLimits() {
    assertThat(answer("CREATE TABLE wide (" + Shapes.each(2000, "c@ INTEGER", ",") + ")"))
        .isEmpty();
    assertThat(answer("INSERT INTO wide (c2000) VALUES (7)")).isEmpty();
    assertThat(answer("SELECT * FROM wide")).endsWith("NULL | 7");
    assertThat(answer("ALTER TABLE wide ADD (more INTEGER)"))
        .endsWith(ProductLimit.COLUMNS.exceeded().getMessage());
    assertThat(answer("CREATE TABLE spread (n INTEGER) PARTITION BY HASH (n) PARTITIONS 100000"))
        .isEmpty();
    assertThat(answer("INSERT INTO spread VALUES (7)")).isEmpty();
    assertThat(answer("SELECT n FROM spread")).isEqualTo("7");
    assertThat(answer("ALTER TABLE spread ADD PARTITION more"))
        .endsWith(ProductLimit.PARTITIONS.exceeded().getMessage());
  }

  @Test
  void aLoadStopsAtTheRowThatCallsForOnePartitionTooMany() {
    assertThat(
            answer(
                "CREATE TABLE slots (n BIGINT) PARTITION BY RANGE (n) INTERVAL (1) (PARTITION p VALUES LESS THAN (1))"))
        .isEmpty();
    assertThat(answer("INSERT INTO slots SELECT n FROM generate_series(1, 1000000000000) AS g(n)"))
        .endsWith(ProductLimit.PARTITIONS.exceeded().getMessage());
  }

  @Test
  void theDocsGiveEveryLimit() throws IOException {
    String page = Files.readString(Path.of("../docs/reference/limits.md"));
    for (ProductLimit limit : ProductLimit.values()) {
      assertThat(page)
          .as(limit.name())
          .contains(String.format(Locale.ROOT, "| %,d |", limit.value()));
    }
  }

  private static String answer(String sql) {
    return Answers.onStackOf(DEFAULT_STACK, connection, sql);
  }
}
