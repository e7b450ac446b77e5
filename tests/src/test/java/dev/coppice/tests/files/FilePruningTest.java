package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.coppice.engine.file.codec.ByteSource;
import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A scan of files skips what its conditions rule out, and never a row that they let in. */
class FilePruningTest extends Folder {
  private static final String ROWS =
      """
      SELECT n AS id, DATE '2024-01-01' + CAST((n - MOD(n, 1000)) / 1000 AS INTEGER) AS day,
        CASE WHEN MOD(n, 7) > 0 AND n NOT BETWEEN 15000 AND 34000 THEN MOD(n * 7919, 1000) - 500 END AS k,
        CASE WHEN MOD(n, 11) > 0 THEN CAST((MOD(n * n, 9973) - 900) * 0.25 AS DECIMAL(9,2)) END AS price,
        CAST((n - 20000) * 1000000007 AS DECIMAL(30,4)) * 1000 AS wide,
        CASE WHEN n = 36000 THEN CAST('NaN' AS DOUBLE) WHEN MOD(n, 13) > 0 THEN CAST(n - 9000 AS DOUBLE) / 8 END AS f,
        CASE WHEN MOD(n, 5) > 0 THEN CASE WHEN n > 30000 THEN 'é' ELSE 'c' END || MOD(n, 4) END AS tag,
        CASE WHEN MOD(n, 3) > 0 THEN 'key ' || (100000 + n) END AS label,
        MOD(n, 9) = 0 AS flag
      FROM generate_series(1, 40000) AS g(n)
      """;

  private static String condition(Dice dice) {
    int n = dice.between(1, 40_000);
    String test = dice.oneOf(" = ", " < ", " >= ", " <> ", " > ", " <= ");
    return dice.oneOf(
        "id" + test + n,
        "id BETWEEN %s AND %s".formatted(n, n + dice.between(0, 5000)),
        "id IN (%s, %s, 16384, 16385)".formatted(n, n / 2),
        "day" + test + "DATE '2024-01-01' + " + n / 1000,
        "k" + test + (n % 1100 - 550),
        "k IN (SELECT k FROM t WHERE id BETWEEN %s AND %s)".formatted(n, n + 20),
        "price" + test + (n % 2000) + ".25",
        "wide" + test + (n - 20_000) + " * 1000000007000",
        "f" + test + dice.oneOf("0", "6000", "CAST('NaN' AS DOUBLE)", (n - 9000) + "e0 / 8"),
        "f IN (SELECT f FROM t WHERE id IN (%s, 9000, 36000))".formatted(n),
        "tag" + test + dice.oneOf("'c1'", "'c15'", "'é2'", "'z'"),
        "tag IN (SELECT tag FROM t WHERE id = %s)".formatted(n),
        "label" + test + "'key %s'".formatted(100_000 + n),
        "label LIKE 'key %s%%'".formatted(1000 + n / 100),
        dice.oneOf("flag", "NOT flag"),
        dice.oneOf("k", "f", "tag", "label") + dice.oneOf(" IS NULL", " IS NOT NULL"),
        "(k IS NULL OR k > 400)");
  }

  @Test
  void filesAnswerAsTheirTableDoes() throws Exception {
    run("CREATE TABLE t AS " + ROWS, "COPY t TO '~/own.parquet'", "COPY t TO '~/own.arrow'");
    runInDuckDb(
        "COPY (FROM '~/own.parquet') TO '~/groups.parquet' (ROW_GROUP_SIZE 4096, COMPRESSION zstd)",
        "COPY (FROM '~/own.parquet') TO '~/second.parquet' (ROW_GROUP_SIZE 16384, PARQUET_VERSION v2)");
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      for (String where :
          List.of(
              "label >= 'key 139000'",
              "tag = 'é1'",
              "price < -224",
              "f < -1100",
              "wide > 19000000000000000")) {
        String sql = "SELECT COUNT(*), MAX(id) FROM %s WHERE " + where;
        assertThat(Jdbc.query(duckDb, sql.formatted("'" + folder + "/own.parquet'")))
            .as("what DuckDB makes of our statistics, for " + where)
            .isEqualTo(query(sql.formatted("t")));
      }
    }
    long first = Long.getLong("seed", 1);
    for (long seed = first; seed < first + Integer.getInteger("seeds", 50); seed++) {
      Dice dice = new Dice(seed);
      String where =
          Stream.generate(() -> condition(dice))
              .limit(dice.between(1, 3))
              .collect(Collectors.joining(" AND "));
      String sql =
          "SELECT COUNT(*), %s FROM %%s WHERE "
              .formatted(
                  dice.oneOf(
                      "SUM(id * k), MAX(label)",
                      "SUM(id * price), MIN(wide)",
                      "COUNT(f), SUM(LENGTH(tag) * id)",
                      "0"));
      List<String> expected = query(sql.formatted("t") + where);
      for (String file : List.of("own.parquet", "own.arrow", "groups.parquet", "second.parquet")) {
        assertThat(query(sql.formatted("'~/" + file + "'") + where))
            .as("seed %s, %s: %s", seed, file, where)
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void theFirstRowsAreThoseOfTheTable() throws Exception {
    String rows = ROWS.replace("40000", "9000").replace("36000", "3000");
    run(
        "CREATE TABLE t AS SELECT r.*, MOD(id, 2) AS part FROM (%s) r".formatted(rows),
        "COPY t TO '~/t.parquet'");
    runInDuckDb(
        "COPY (FROM '~/t.parquet') TO '~/lake' (FORMAT parquet, PARTITION_BY part, ROW_GROUP_SIZE 2048)");
    List<String> queries =
        Lists.newArrayList("SELECT MIN(k), MAX(label), MAX(part), MAX(f), MIN(day + 1) FROM %s");
    Stream.of(
            "id DESC",
            "day DESC, k",
            "k NULLS FIRST",
            "k DESC NULLS LAST",
            "f DESC NULLS LAST",
            "label DESC NULLS LAST",
            "part DESC",
            "-id")
        .forEach(
            order ->
                queries.add(
                    "SELECT id, tag FROM %s WHERE NOT flag ORDER BY " + order + ", id LIMIT 5"));
    for (String sql : queries) {
      assertThat(query(sql.formatted("'~/lake'"))).as(sql).isEqualTo(query(sql.formatted("t")));
    }
  }

  private String analysisOf(String sql) throws SQLException {
    return String.join("\n", query("EXPLAIN ANALYZE " + sql));
  }

  @Test
  void rowGroupsPagesAndDictionariesAreRuledOut() throws Exception {
    run(
        "COPY (SELECT n, 2 * MOD(n, 5) AS even FROM generate_series(1, 270000) AS g(n)) TO '~/t.parquet'");
    String select = "SELECT COUNT(*), SUM(even) FROM '~/t.parquet' WHERE ";
    assertThat(query(select + "n = 140001")).containsExactly("1 | 2");
    assertThat(analysisOf(select + "n = 140001"))
        .contains("filter(\"N\"=140001)", "read 16384 rows in 1 of 3 row groups");
    assertThat(analysisOf(select + "even = 3")).contains("read 0 rows in 3 of 3 row groups");
    assertThat(analysisOf(select + "n IN (SELECT 7 UNION SELECT 269999)"))
        .contains("IN KEYS", "in 2 of 3 row groups");
    assertThat(analysisOf("SELECT * FROM '~/t.parquet' ORDER BY n DESC LIMIT 3"))
        .contains("in 1 of 3 row groups");
    assertThat(analysisOf("SELECT MIN(n), MAX(n) FROM '~/t.parquet'"))
        .contains("in 2 of 3 row groups");
    run("ALTER SESSION SET partition_pruning_enabled = FALSE");
    assertThat(analysisOf(select + "n = 140001")).contains("read 270000 rows in 3 of 3 row groups");
  }

  @Test
  void aDamagedPageIndexIsAnOrdinaryError() throws Exception {
    run("COPY (SELECT n FROM generate_series(1, 20000) AS g(n)) TO '~/t.parquet'");
    changeFooter(
        "t.parquet",
        footer -> footer.getRow_groups().get(0).getColumns().get(0).setColumn_index_length(7));
    assertRefused("SELECT n FROM '~/t.parquet' WHERE n = 5", "t.parquet is damaged", "page index");
  }

  /** So little memory leaves one reader, which takes all the row groups as one morsel. */
  @Test
  void wideRowsAreReadByFewerThreads() throws Exception {
    runInDuckDb(
        "COPY (SELECT n, repeat(n::VARCHAR, 400) AS s FROM range(1000, 9192) r(n)) TO '~/t.parquet' (ROW_GROUP_SIZE 4096)");
    try (Connection cramped = DriverManager.getConnection("jdbc:coppice:;memory_limit=16MB")) {
      assertThat(
              Jdbc.query(
                  cramped,
                  "SELECT n FROM '%s/t.parquet' WHERE LENGTH(s) = 1600 ORDER BY n DESC LIMIT 1 OFFSET 5000"
                      .formatted(folder)))
          .containsExactly("4191");
    }
  }

  /** Threads share the rows of a lone row group, each from the middle of a page. */
  @Test
  void aLongRowGroupKeepsItsOrder() throws Exception {
    runInDuckDb(
        "COPY (SELECT n, nullif(n % 3, 0) AS k FROM range(300001) r(n)) TO '~/t.parquet' (ROW_GROUP_SIZE 400000)");
    assertThat(
            query("SELECT n, k FROM '~/t.parquet' WHERE n IN (1, 150000, 150001, 150002, 300000)"))
        .containsExactly("1 | 1", "150000 | NULL", "150001 | 1", "150002 | 2", "300000 | NULL");
  }

  private static Statistics statisticsIn(FileMetaData footer) {
    return footer.getRow_groups().get(0).getColumns().get(0).getMeta_data().getStatistics();
  }

  private static byte[] bytesOf(double value) {
    return ByteSource.wrap(new byte[Long.BYTES]).putDouble(value).array();
  }

  private void assertFinds(String condition) throws SQLException {
    assertThat(query("SELECT COUNT(*) FROM '~/t.parquet' WHERE " + condition))
        .as(condition)
        .containsExactly("1");
  }

  @Test
  void oldWritersOrderedBytesWithASign() throws Exception {
    runInDuckDb("COPY (FROM (VALUES ('a'), ('m'), ('é')) v(s)) TO '~/t.parquet'");
    byte[] wrongLeast = "é".getBytes(StandardCharsets.UTF_8);
    changeFooter(
        "t.parquet",
        footer -> {
          statisticsIn(footer).clear();
          statisticsIn(footer).setMin(new byte[] {'a'}).setMax(new byte[] {'m'});
        });
    assertFinds("s = 'é'");
    changeFooter(
        "t.parquet",
        footer -> statisticsIn(footer).setMin_value(wrongLeast).setMax_value(new byte[] {'m'}));
    assertFinds("s = 'a'");
    changeFooter(
        "t.parquet",
        footer -> {
          statisticsIn(footer).setMin_value(new byte[] {'a'});
          footer.unsetColumn_orders();
        });
    assertFinds("s > 'm'");
  }

  @Test
  void aGreatestTextMayBeCutShort() throws Exception {
    runInDuckDb("COPY (FROM (VALUES ('abc'), ('abd')) v(s)) TO '~/t.parquet'");
    byte[] start = {'a', 'b'};
    changeFooter(
        "t.parquet",
        footer ->
            statisticsIn(footer)
                .setMin_value(start)
                .setMax_value(start)
                .setIs_max_value_exact(false));
    assertFinds("s = 'abd'");
    assertThat(analysisOf("SELECT * FROM '~/t.parquet' WHERE s = 'b'"))
        .contains("0 of 1 row groups");
  }

  @Test
  void endsLeaveNaNOutOrAreSpoiltByIt() throws Exception {
    run(
        "COPY (SELECT CAST(f AS DOUBLE) AS f FROM (VALUES ('1'), ('NaN'), ('2')) v(f)) TO '~/t.parquet'");
    assertFinds("f > 5");
    changeFooter(
        "t.parquet",
        footer -> statisticsIn(footer).setMin_value(bytesOf(1)).setMax_value(bytesOf(2)));
    assertFinds("f > 5");
    assertThat(query("SELECT COUNT(*) FROM '~/t.parquet' WHERE f < 5")).containsExactly("2");
    changeFooter(
        "t.parquet",
        footer -> statisticsIn(footer).setMin_value(bytesOf(2)).setMax_value(bytesOf(Double.NaN)));
    assertFinds("f = 1");
  }

  @Test
  void endsAreConvertedAsValuesAre() throws Exception {
    run(
        "COPY (SELECT n, TIMESTAMP '2024-06-01 23:00:00' + (n - 9) AS ts FROM generate_series(9, 10) AS g(n)) TO '~/t.parquet' (TIMEZONE 'UTC')");
    assertThat(
            query(
                "SELECT n FROM '~/t.parquet' (TIMEZONE 'Asia/Tokyo') WHERE ts >= DATE '2024-06-03'"))
        .containsExactly("10");
    assertThat(query("SELECT n FROM '~/t.parquet' (TYPES (n VARCHAR)) WHERE n < '2'"))
        .containsExactly("10");
    assertThat(query("SELECT n FROM '~/t.parquet' (TYPES (n DECIMAL(5,2))) WHERE n > 9.5"))
        .containsExactly("10.00");
  }

  @Test
  void aBadValueFailsUnlessAnotherColumnRulesItsRowOut() throws Exception {
    runInDuckDb(
        "COPY (SELECT n, if(n = 5000, 'infinity', '2024-01-01')::DATE AS day FROM range(1, 6001) r(n)) TO '~/t.parquet' (ROW_GROUP_SIZE 2048)");
    for (String pruning : List.of("TRUE", "FALSE")) {
      run("ALTER SESSION SET partition_pruning_enabled = " + pruning);
      assertRefused(
          "SELECT n FROM '~/t.parquet' WHERE day < DATE '2000-01-01'", "row 5000", "infinity");
      assertRefused("SELECT day FROM '~/t.parquet' WHERE n > 4998", "row 5000", "infinity");
      assertThat(
              query(
                  "SELECT COUNT(day) FROM '~/t.parquet' WHERE day > DATE '2000-01-01' AND n <> 5000"))
          .containsExactly("5999");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "CSV"})
  void foldersArePrunedAsPartitionsAre(String format) throws Exception {
    runInDuckDb(
        "COPY (SELECT n, 2021 + n // 20 AS yr, ['north', 'south'][1 + n %% 2] AS region FROM range(60) r(n)) TO '~/lake' (FORMAT %s, PARTITION_BY (yr, region))"
            .formatted(format));
    run(
        "CREATE TABLE years AS SELECT n AS yr, n = 2023 AS is_last FROM generate_series(2021, 2023) AS g(n)");
    String select = "SELECT COUNT(*), MIN(n) FROM '~/lake' f ";
    assertThat(query(select + "WHERE yr = 2022")).containsExactly("20 | 20");
    assertThat(analysisOf(select + "WHERE yr = 2022"))
        .containsPattern("PARTITION LIST ITERATOR.*\\|     3 \\|     4 \\|")
        .contains("2 of 6 partitions [..##..]", "yr=2022/region=north yr=2022/region=south");
    assertThat(analysisOf(select + "WHERE yr = 2022 AND region = 'south'"))
        .contains("PARTITION LIST SINGLE", "[...#..]");
    assertThat(analysisOf(select + "WHERE yr IS NULL"))
        .contains("PARTITION LIST EMPTY", "[......]");
    String joined = select + "JOIN years y ON f.yr = y.yr WHERE y.is_last";
    assertThat(query(joined)).containsExactly("20 | 40");
    assertThat(analysisOf(joined))
        .contains("PARTITION LIST SUBQUERY", "|KEY(SQ)|KEY(SQ)|", "[....##]");
    run("ALTER SESSION SET partition_pruning_enabled = FALSE");
    assertThat(query(joined)).containsExactly("20 | 40");
    assertThat(analysisOf(joined)).contains("PARTITION LIST ALL", "[######]");
  }

  @Test
  void aColumnThatAFileLacksIsTestedAsNull() throws Exception {
    run(
        "COPY (SELECT 1 AS id) TO '~/a.parquet'",
        "COPY (SELECT 2 AS id, 5 AS k) TO '~/b.csv'",
        "COPY (SELECT 3 AS id, 5 AS k) TO '~/c.arrow'");
    assertThat(query("SELECT id FROM '~/*' WHERE k IS NULL")).containsExactly("1");
    assertThat(query("SELECT id FROM '~/*' WHERE k = 5")).containsExactly("2", "3");
  }

  @Test
  void footersGiveTheEstimates() throws Exception {
    run(
        "COPY (SELECT n, MOD(n, 10) AS digit FROM generate_series(1, 5000) AS g(n)) TO '~/t.parquet'");
    assertThat(
            String.join(
                "\n", query("EXPLAIN SELECT n FROM '~/t.parquet' WHERE digit = 3 AND n > 2500")))
        .containsPattern("EXTERNAL TABLE ACCESS FULL.*\\|  250 \\|");
  }
}
