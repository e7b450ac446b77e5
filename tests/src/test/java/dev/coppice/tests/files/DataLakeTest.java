package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.List;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders of files as Spark, Hive and DuckDB leave them. */
class DataLakeTest extends Folder {
  @ParameterizedTest
  @ValueSource(strings = {"PARQUET", "CSV"})
  void foldersSupplyTheirColumns(String format) throws Exception {
    runInDuckDb(
        """
        COPY (FROM (VALUES ('a/b=c 5%%+é', 2024, '01', DATE '2024-01-31', 1), (NULL, 2023, '12', NULL, 2)) v(region, yr, mon, day, amount))
        TO '~/lake' (FORMAT %s, PARTITION_BY (region, yr, mon, day))
        """
            .formatted(format));
    List<String> rows =
        List.of("1 | a/b=c 5%+é | 2025 | 01 | 2024-02-01", "2 | NULL | 2024 | 12 | NULL");
    String select = "SELECT amount, region, yr + 1, mon, day + 1 FROM %s ORDER BY 1";
    assertThat(query(select.formatted("'~/lake/**/*'"))).isEqualTo(rows);
    run(
        "CREATE TABLE t (region VARCHAR DEFAULT 'none', yr SMALLINT, mon VARCHAR, day DATE, amount INTEGER)",
        "COPY t FROM '~/lake'");
    assertThat(query(select.formatted("t"))).isEqualTo(rows);
    run("CREATE TABLE few (amount INTEGER, mon DATE)");
    assertRefused("COPY few FROM '~/lake'", "the folder mon", "FEW.MON");
    assertThat(warningsOf("COPY few FROM '~/lake' (IGNORE (mon, yr))"))
        .contains("column region")
        .doesNotContain("column yr");
  }

  @Test
  void aFileNeedNotHaveTheFoldersColumnNorAHeader() throws Exception {
    write("lake/k=1/a.csv", "10,2024-01-01");
    write("lake/k=2/a.csv", "3,20,2024-01-02");
    write("lake/k=__HIVE_DEFAULT_PARTITION__/a.csv", "day,n / 2024-01-03,30");
    run("CREATE TABLE t (k INTEGER, n INTEGER, day DATE)", "COPY t FROM '~/lake/*/*.csv'");
    assertThat(query("SELECT k, n FROM t ORDER BY day"))
        .containsExactly("1 | 10", "3 | 20", "NULL | 30");
  }

  @Test
  void namesWithAnUnderscoreAreNoData() throws Exception {
    for (String name : List.of("a.csv", "_SUCCESS", "_b.csv", "_temporary/0/a.csv", "_k=1/a.csv")) {
      write("_lake/" + name, "n / 1");
    }
    assertThat(query("SELECT COUNT(*), SUM(_k) FROM '~/_lake/**'")).containsExactly("2 | 1");
    assertThat(query("SELECT COUNT(*) FROM '~/_lake/_*.csv'")).containsExactly("1");
  }

  @Test
  void filesMayDifferInColumns() throws Exception {
    run(
        "COPY (SELECT 1 AS id, 5 AS code) TO '~/a.parquet'",
        "COPY (SELECT 'new' AS note, 2.5 AS id, 'x' AS code) TO '~/b.parquet'");
    Files.createFile(folder.resolve("empty.csv"));
    assertThat(query("SELECT id, note FROM '~/*'")).containsExactly("1.0 | NULL", "2.5 | new");
    assertThat(warningsOf("SELECT note FROM '~/*'")).contains("NOTE is NULL for", "a.parquet");
    assertRefused("SELECT code FROM '~/*'", "b.parquet", "CODE is VARCHAR", "TYPES");
    assertThat(query("SELECT code FROM '~/*' (TYPES (code VARCHAR))")).containsExactly("5", "x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "arrow", "arrows", "csv", "csv.gz"})
  void theContentTellsTheFormat(String format) throws Exception {
    run(
        "CREATE TABLE t (par1 INTEGER, n INTEGER)",
        "COPY (SELECT 1 AS par1, 2 AS n) TO '~/t.%s'".formatted(format));
    for (String name : List.of("bare", "x.csv", "x.gz", "x.parquet", "x.arrow")) {
      Files.copy(folder.resolve("t." + format), folder.resolve(name));
      run(
          "COPY t FROM '~/%s'".formatted(name),
          "INSERT INTO t SELECT * FROM '~/%s'".formatted(name));
    }
    assertThat(query("SELECT SUM(par1), SUM(n) FROM t")).containsExactly("10 | 20");
  }

  @Test
  void otherContentIsNamed() throws Exception {
    write("book.csv", "PK\3\4");
    assertRefused("SELECT * FROM '~/book.csv'", "ZIP", "save it as CSV");
  }

  @Test
  void anUnreadableColumnStopsOnlyWhatReadsIt() throws Exception {
    runInDuckDb(
        "COPY (SELECT {'a': [1], 'b': {'c': 2}} AS deep, 7 AS n, TIME '10:00' AS clock, MAP {1: 2} AS m, 'x' AS s, 0 AS __index_level_0__) TO '~/t.parquet'");
    assertThat(query("SELECT n, s FROM (SELECT * FROM '~/t.parquet')")).containsExactly("7 | x");
    assertRefused("SELECT COUNT(clock) FROM '~/t.parquet'", "column clock has the type TIME");
    assertRefused(
        "SELECT n FROM '~/t.parquet' WHERE deep IS NULL", "column deep has a nested type");
    run("CREATE TABLE t (n INTEGER, s VARCHAR)");
    assertThat(warningsOf("COPY t FROM '~/t.parquet'"))
        .contains("left out column deep", "__index_level_0__");
    run("ALTER TABLE t ADD clock VARCHAR");
    assertRefused("COPY t FROM '~/t.parquet'", "column clock has the type TIME");
    assertThat(query("SELECT n, s FROM t")).containsExactly("7 | x");
  }

  /**
   * The one value of this file, a length of 8 and that many bytes, reads as 8 ns on day 2460311.
   */
  @Test
  void theInt96OfSparkAloneIsAnInstant() throws Exception {
    runInDuckDb(
        "COPY (SELECT from_hex('00000000978A2500') AS ts) TO '~/t.parquet' (COMPRESSION uncompressed, DICTIONARY_SIZE_LIMIT 0)");
    changeFooter(
        "t.parquet",
        footer -> {
          footer.getSchema().get(1).setType(Type.INT96);
          footer.getRow_groups().get(0).getColumns().get(0).getMeta_data().setType(Type.INT96);
        });
    String select = "SELECT ts FROM '~/t.parquet' (TIMEZONE '+02:00')";
    assertThat(query(select)).containsExactly("2024-01-01 00:00:00");
    changeFooter(
        "t.parquet",
        footer -> footer.addToKey_value_metadata(new KeyValue("org.apache.spark.version")));
    assertThat(query(select)).containsExactly("2024-01-01 02:00:00");
  }

  @Test
  void aTotalSizeOfZeroIsNoDamage() throws Exception {
    run("COPY (SELECT 5 AS n) TO '~/t.parquet'");
    changeFooter(
        "t.parquet",
        footer ->
            footer
                .getRow_groups()
                .get(0)
                .getColumns()
                .get(0)
                .getMeta_data()
                .setTotal_uncompressed_size(0));
    assertThat(query("SELECT n FROM '~/t.parquet'")).containsExactly("5");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet", "arrow"})
  void aFractionIsABadRowForAWholeNumber(String format) throws Exception {
    run(
        """
        COPY (SELECT CAST(a AS DECIMAL(5,2)) AS a, CAST(b AS DOUBLE) AS b, CAST(c AS DECIMAL(38,20)) AS c
        FROM (VALUES (1, 2, 3), (1.5, 2, 3), (1, -0.25, 3), (1, 2, 3.000001)) v (a, b, c)) TO '~/t.%s'
        """
            .formatted(format),
        "CREATE TABLE t (a SMALLINT, b BIGINT, c NUMBER(9))",
        "COPY t FROM '~/t.%s' (REJECTS bad)".formatted(format));
    assertThat(query("SELECT * FROM t")).containsExactly("1 | 2 | 3");
    assertThat(
            query(
                "SELECT column_name FROM bad WHERE reason LIKE '%not a whole number%' ORDER BY line"))
        .containsExactly("A", "B", "C");
  }

  @Test
  void threeZerosInAWholeNumberMayBeAGroup() throws Exception {
    write("t.csv", "shop,units / a,1.000 / b,950");
    run("CREATE TABLE t (shop VARCHAR, units INTEGER)");
    assertRefused("COPY t FROM '~/t.csv'", "1.000 or 1000", "DECIMAL_SEPARATOR");
    assertRefused("SELECT SUM(units) FROM '~/t.csv'", "1.000 or 1000");
    write("t.csv", "shop,units / a,1.000 / b,2.000");
    assertRefused("COPY t FROM '~/t.csv'", "1.000 or 1000");
    assertThat(query("SELECT SUM(units) FROM '~/t.csv'")).containsExactly("3.000");
  }
}
