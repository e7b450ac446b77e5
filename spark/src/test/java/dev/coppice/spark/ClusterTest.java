package dev.coppice.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two executors, each a process of its own. */
@Tag("slow")
class ClusterTest {
  private static final long ROWS = 2_400_000;

  @Test
  void anExecutorThatDiesInAWriteLeavesNoRowTwiceAndNoFile(@TempDir Path scratch) throws Exception {
    Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
    SparkSession.Builder cluster =
        Sides.on("local-cluster[2, 1, 1024]")
            .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
            .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1")
            .config("spark.scheduler.minRegisteredResourcesRatio", 1.0);
    try (Sides sides = Sides.open(scratch, cluster)) {
      sides.jdbc(
          "CREATE TABLE f (id BIGINT, process BIGINT)",
          "CREATE BITMAP INDEX f_process ON f (process)");
      String death = scratch.resolve("death").toString();
      String data = sides.directory().resolve("data").toString();
      // By then the task has written its first segment.
      UDF1<Long, Long> processOrDeath =
          id -> {
            if (id == 1_100_000 && !Files.exists(Path.of(death))) {
              try (Stream<Path> files = Files.list(Path.of(data))) {
                Files.write(Path.of(death), files.map(Path::toString).toList());
              }
              Runtime.getRuntime().halt(1);
            }
            return ProcessHandle.current().pid();
          };
      sides.spark().udf().register("process_or_death", processOrDeath, DataTypes.LongType);

      sides
          .spark()
          .sql(
              "INSERT INTO f SELECT id, process_or_death(id) FROM range(0, %s, 1, 2)"
                  .formatted(ROWS));

      assertThat(Files.readAllLines(Path.of(death))).anyMatch(file -> !Files.exists(Path.of(file)));
      assertThat(sides.jdbcRows("SELECT COUNT(*), COUNT(DISTINCT id) FROM f"))
          .containsExactly(ROWS + "|" + ROWS);
      assertThat(sides.strayFiles()).isEmpty();
      String byProcess = "SELECT process, COUNT(*) FROM f WHERE id > 5 GROUP BY process";
      assertThat(sides.sparkRows(byProcess))
          .isEqualTo(sides.jdbcRows(byProcess))
          .noneMatch(row -> row.startsWith(ProcessHandle.current().pid() + "|"));
    }
  }
}
