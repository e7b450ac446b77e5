package dev.coppice.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.spark.snapshot.QuerySnapshot;
import dev.coppice.spark.snapshot.Warehouse;
import dev.coppice.spark.write.TableWriteBuilder;
import dev.coppice.storage.catalog.table.Table;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import org.apache.spark.TaskContext$;
import org.apache.spark.TaskContextImpl;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.connector.write.BatchWrite;
import org.apache.spark.sql.connector.write.DataWriter;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.sql.types.DataTypes;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WriteTest {
  private static final String BY_PARTITION =
      "SELECT TRUNC(k / 10), COUNT(*), SUM(v) FROM f GROUP BY 1";

  private static Sides sides;

  @BeforeAll
  static void start(@TempDir Path scratch) throws SQLException {
    sides = Sides.open(scratch, Sides.on("local[2]"));
  }

  @AfterAll
  static void stop() throws SQLException {
    sides.close();
  }

  @BeforeEach
  void createFacts() throws SQLException {
    sides.jdbc(
        "DROP TABLE IF EXISTS f CASCADE CONSTRAINTS",
        """
        CREATE TABLE f (k INTEGER NOT NULL, v INTEGER, note VARCHAR(3)) PARTITION BY RANGE (k) (
          PARTITION p1 VALUES LESS THAN (10), PARTITION p2 VALUES LESS THAN (20), PARTITION p3 VALUES LESS THAN (30))""",
        "INSERT INTO f SELECT n, 1, 'old' FROM generate_series(0, 29) AS g(n)");
  }

  private static void assertRefused(ThrowingCallable write, String... parts) throws Exception {
    Set<String> before = sides.strayFiles();
    assertThatThrownBy(write).hasMessageContainingAll(parts);
    assertThat(sides.jdbcRows(BY_PARTITION)).containsExactly("0|10|10", "1|10|10", "2|10|10");
    assertThat(sides.strayFiles()).isSubsetOf(before);
  }

  private static void spark(String statement) {
    sides.spark().sql(statement);
  }

  @Test
  void appendsWithIndexesAndMakesPartitions() throws SQLException {
    sides.jdbc(
        "CREATE TABLE g (k INTEGER, v INTEGER) PARTITION BY RANGE (k) INTERVAL (10000) (PARTITION p VALUES LESS THAN (0))",
        "CREATE BITMAP INDEX g_v ON g (v) LOCAL",
        "CREATE MATERIALIZED VIEW total AS SELECT SUM(v) AS v FROM g");
    spark("INSERT INTO g SELECT id, id % 100 FROM range(0, 30000, 1, 3)");
    assertThat(
            sides.jdbcRows("SELECT /*+ STAR_TRANSFORMATION */ COUNT(k), MAX(k) FROM g WHERE v = 7"))
        .containsExactly("300|29907");
    assertThat(sides.jdbcRows("SELECT COUNT(*) FROM user_tab_partitions WHERE table_name = 'G'"))
        .containsExactly("4");
    assertThat(sides.jdbcRows("SELECT v FROM total")).containsExactly("1485000");
    assertThat(sides.jdbcRows("CHECK DATABASE")).hasSize(1);
  }

  @Test
  void everyTypeIsWritten() throws SQLException {
    spark(
        """
        CREATE TABLE typed AS SELECT * FROM VALUES
          (true, 1S, 2, 3L, 4.25, 12345678901234567890.5, 0.5D, 'é', DATE '0001-01-01', TIMESTAMP_NTZ '2024-02-29 01:02:03.000004'),
          (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL) AS t(a, b, c, d, e, f, g, h, i, j)""");
    assertThat(
            sides.jdbcRows("SELECT a, b, c, d, e, f, g, h, TO_CHAR(i, 'YYYY-MM-DD'), j FROM typed"))
        .containsExactly(
            "null" + "|null".repeat(9),
            "true|1|2|3|4.25|12345678901234567890.5|0.5|é|0001-01-01|2024-02-29T01:02:03.000004");
  }

  @Test
  void valuesAreKeptAsTheirColumnsDeclare() throws SQLException {
    sides.jdbc(
        "CREATE TABLE declared (n NUMBER, c CHAR(3), t TIMESTAMP(1))",
        "INSERT INTO declared (n) VALUES (0.000000000000123), (12345)");
    spark(
        "INSERT INTO declared SELECT 7.000000000000001, 'ab    ', TIMESTAMP_NTZ '1969-12-31 23:59:59.85'");
    List<String> rows =
        List.of(
            "0.000000000000123|null|null",
            "12345|null|null",
            "7.000000000000001|ab|1969-12-31T23:59:59.900");
    assertThat(sides.jdbcRows("SELECT * FROM declared")).isEqualTo(rows);
    assertThat(sides.sparkRows("SELECT * FROM declared WHERE n > 0")).isEqualTo(rows);
    assertThat(sides.sparkRows("SELECT c FROM declared WHERE n IN (0, 7.000000000000001)"))
        .containsExactly("ab");

    sides.jdbc("INSERT INTO declared (n) VALUES (1000000000000000000000000000)");
    assertThatThrownBy(() -> sides.sparkRows("SELECT n FROM declared"))
        .hasMessageContaining("1.23E-13 does not fit");
  }

  @Test
  void overwritesWhatSparkMeans() throws Exception {
    sides.spark().sql("SELECT 15 AS k, 7 AS v, 'new' AS note").writeTo("f").overwritePartitions();
    assertThat(sides.jdbcRows(BY_PARTITION)).containsExactly("0|10|10", "1|10|16", "2|10|10");
    spark("INSERT INTO f REPLACE WHERE k >= 10 AND k < 30 SELECT 21, 2, 'new'");
    assertThat(sides.jdbcRows(BY_PARTITION)).containsExactly("0|10|10", "2|1|2");
    spark("INSERT OVERWRITE f SELECT k + 10, v, note FROM f WHERE k < 10");
    assertThat(sides.jdbcRows(BY_PARTITION)).containsExactly("1|10|10");
  }

  @Test
  void theDynamicModeSparesOtherPartitions() throws SQLException {
    sides.spark().conf().set("spark.sql.sources.partitionOverwriteMode", "dynamic");
    try {
      spark("INSERT OVERWRITE f SELECT 5, 3, 'new'");
    } finally {
      sides.spark().conf().unset("spark.sql.sources.partitionOverwriteMode");
    }
    assertThat(sides.jdbcRows(BY_PARTITION)).containsExactly("0|10|12", "1|10|10", "2|10|10");
  }

  /** The table has each pair of a day from 0 to 19 and a shop that is 0, 1, 2 or NULL. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          RANGE (day) INTERVAL (10) SUBPARTITION BY HASH (shop) SUBPARTITIONS 2 (PARTITION p VALUES LESS THAN (10)) | day IN (3, 4)
          RANGE (day, shop) (PARTITION p VALUES LESS THAN (MAXVALUE, MAXVALUE)) | day = 3 AND shop = 1 OR day = 4 AND shop IS NULL
          LIST (shop) (PARTITION p VALUES (0, 1), PARTITION q VALUES (DEFAULT)) | shop = 1 OR shop IS NULL
          HASH (day) PARTITIONS 2 | day IN (3, 4)
          """)
  void aDynamicOverwriteReplacesOnlyTheKeysThatItBrings(String method, String replaced)
      throws Exception {
    sides.jdbc(
        "DROP TABLE IF EXISTS keyed",
        "CREATE TABLE keyed (day INTEGER, shop NUMBER, v INTEGER) PARTITION BY " + method,
        "INSERT INTO keyed SELECT TRUNC(n / 4), NULLIF(MOD(n, 4), 3), n FROM generate_series(0, 79) AS g(n)",
        "DELETE FROM keyed WHERE v = 0");
    List<String> expected =
        sides.jdbcRows(
            "SELECT * FROM keyed WHERE (%s) IS NOT TRUE UNION ALL VALUES (3, 1, -1), (4, NULL, -2)"
                .formatted(replaced));
    sides
        .spark()
        .sql("SELECT * FROM VALUES (3, 1, -1), (4, NULL, -2) AS t(day, shop, v)")
        .writeTo("keyed")
        .overwritePartitions();
    assertThat(sides.jdbcRows("SELECT * FROM keyed")).isEqualTo(expected);
    assertThat(sides.jdbcRows("CHECK DATABASE")).hasSize(1);
  }

  @Test
  void aConditionOrAStaticPartitionMayTakePartOfAPartition() throws SQLException {
    spark("INSERT INTO f REPLACE WHERE k >= 25 AND note = 'old' SELECT 27, 2, 'old'");
    spark("INSERT OVERWRITE f PARTITION (k = 3) SELECT 5, 'new'");
    assertThat(sides.jdbcRows(BY_PARTITION)).containsExactly("0|10|14", "1|10|10", "2|6|7");
  }

  @Test
  void truncatesUnlessAForeignKeyRefersToTheTable() throws Exception {
    sides.jdbc(
        "ALTER TABLE f ADD PRIMARY KEY (k)",
        "CREATE TABLE child (k INTEGER, CONSTRAINT belongs FOREIGN KEY (k) REFERENCES f (k))");
    assertRefused(() -> spark("TRUNCATE TABLE f"), "BELONGS");
    spark("DROP TABLE child");
    spark("TRUNCATE TABLE f");
    assertThat(sides.jdbcRows(BY_PARTITION)).isEmpty();
  }

  @Test
  void aTableIsNeitherReplacedNorPlacedElsewhere() throws Exception {
    assertRefused(
        () -> sides.spark().range(1).write().mode("overwrite").saveAsTable("f"), "insertInto");
    assertRefused(
        () -> spark("CREATE TABLE placed (k INT) LOCATION '%s'".formatted(sides.directory())),
        "LOCATION");
  }

  @Test
  void aTaskThatOutlivesItsJobLeavesNoFile() throws Exception {
    Warehouse warehouse = new Warehouse(sides.directory(), false);
    BatchWrite job =
        new TableWriteBuilder(
                warehouse.catalog().table("F"), sides.spark().table("f").schema(), warehouse::begin)
            .build()
            .toBatch();
    TaskContextImpl task = TaskContext$.MODULE$.empty();
    TaskContext$.MODULE$.setTaskContext(task);
    try (DataWriter<InternalRow> writer =
        job.createBatchWriterFactory(() -> 1).createWriter(0, 0)) {
      writer.write(new GenericInternalRow(new Object[] {1, 1, null}));
      job.abort(new WriterCommitMessage[0]);
      assertThatThrownBy(writer::commit).hasMessageContaining("has ended");
      Set<String> written = sides.strayFiles();
      writer.abort();
      assertThat(sides.strayFiles()).hasSizeLessThan(written.size());
    } finally {
      TaskContext$.MODULE$.unset();
    }
  }

  @Test
  void badRowsAndTypesAreNamedAndNothingIsCommitted() throws Exception {
    assertRefused(() -> spark("INSERT INTO f SELECT id, 1, 'a' FROM range(31)"), "30", "partition");
    assertRefused(() -> spark("INSERT INTO f SELECT 1, 1, 'long'"), "F.NOTE", "'long'");
    assertRefused(() -> spark("INSERT INTO f SELECT CAST(NULL AS INT), 1, 'a'"), "K");
    assertRefused(() -> spark("INSERT INTO f SELECT 1, array(1), 'a'"), "`V`", "ARRAY");
    assertRefused(
        () -> spark("INSERT INTO f REPLACE WHERE k >= 20 SELECT id, 2, 'new' FROM range(19, 30)"),
        "k >= 20",
        "19 in K");
    assertRefused(
        () -> spark("INSERT INTO f REPLACE WHERE v = 1 SELECT 1, NULL, 'a'"), "NULL in V");
    assertRefused(
        () -> spark("INSERT INTO f REPLACE WHERE k = 1 OR v = 2 SELECT 1, 2, 'a'"), "AND between");
    assertRefused(() -> spark("CREATE TABLE lists AS SELECT array(1) AS items"), "ITEMS", "ARRAY");
    assertRefused(
        () ->
            spark(
                "CREATE TABLE far AS SELECT date_add(DATE '9999-12-31', CAST(id AS INT)) AS day FROM range(0, 2, 1, 2)"),
        "FAR.DAY",
        "10000");
    assertThat(
            sides.jdbcRows(
                "SELECT table_name FROM user_tables WHERE table_name IN ('LISTS', 'FAR')"))
        .isEmpty();
  }

  @Test
  void whatSparkCannotCheckIsRefusedByName() throws Exception {
    sides.jdbc("ALTER TABLE f ADD CONSTRAINT positive CHECK (v > 0)");
    assertRefused(() -> spark("INSERT INTO f SELECT 1, 1, 'a'"), "constraint POSITIVE");
  }

  @Test
  void aColumnWithADefaultIsNeverLeftNull() throws Exception {
    sides.jdbc("ALTER TABLE f MODIFY v DEFAULT 5");
    assertRefused(() -> spark("INSERT INTO f (k, note) SELECT 1, 'a'"), "V");
    spark("INSERT INTO f SELECT 1, NULL, 'a'");
    assertThat(sides.sparkRows("SELECT COUNT(*), COUNT(v) FROM f")).containsExactly("31|30");
  }

  @Test
  void aWriteThatRunsAgainIsRefusedIfTheColumnsHaveChanged() throws SQLException {
    Warehouse warehouse = new Warehouse(sides.directory(), false);
    Table analyzed = warehouse.catalog().table("F");
    QuerySnapshot snapshot = warehouse.snapshotOfQuery();
    snapshot.begin(analyzed).close();
    sides.jdbc("ALTER TABLE f DROP COLUMN v");
    assertThatThrownBy(() -> snapshot.begin(analyzed)).hasMessageContaining("dropped or altered");
  }

  @Test
  void anOverwriteLosesToRowsThatCameMeanwhile() throws Exception {
    String url = "jdbc:coppice:" + sides.directory();
    UDF1<Long, Integer> interloper =
        id -> {
          try (Connection other = DriverManager.getConnection(url);
              Statement statement = other.createStatement()) {
            return statement.executeUpdate("INSERT INTO f VALUES (1, 100, 'new')");
          }
        };
    sides.spark().udf().register("interloper", interloper, DataTypes.IntegerType);
    assertThatThrownBy(
            () -> spark("INSERT OVERWRITE f SELECT 1, interloper(id), 'a' FROM range(1)"))
        .hasMessageContaining("another transaction");
    assertThat(sides.jdbcRows("SELECT DISTINCT note FROM f")).containsExactly("new", "old");
  }
}
