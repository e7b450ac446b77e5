package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What Coppice writes, it and DuckDB read back unchanged; and it reads what DuckDB writes. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RoundTripTest {
  private static final long SEED = Long.getLong("seed", 1);
  private static final int ROWS = 18_000;

  @TempDir Path folder;
  private Connection coppice;
  private Connection duckDb;
  private List<List<Object>> ours;
  private List<List<Object>> theirs;

  @BeforeAll
  void fill() throws SQLException {
    // So little memory makes several groups of these rows.
    coppice = DriverManager.getConnection("jdbc:coppice:;memory_limit=48MB");
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
    Sample.fill(coppice, "t", SEED, ROWS);
    Sample.fill(duckDb, "t", SEED, ROWS);
    ours = Sample.rows(coppice, "SELECT * FROM t ORDER BY id");
    theirs = Sample.rows(duckDb, "SELECT * FROM t ORDER BY id");
    assertThat(ours).hasSize(ROWS);
  }

  @AfterAll
  void close() throws SQLException {
    coppice.close();
    duckDb.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
      t.csv#
      t.tsv.gz#
      t.tbl#
      t.parquet#
      t.arrow#
      t.arrows#
      t.txt#(DELIMITER '<>', NULL 'NA', QUOTE '~', ENCODING 'UTF-16')
      t.csv#(HEADER FALSE, DECIMAL_SEPARATOR ',', DATEFORMAT 'DD.MM.YYYY', TIMESTAMPFORMAT 'MM/DD/YYYY HH24:MI:SS.FF6')
      """)
  void loadsWhatItWrote(String name, String options) throws SQLException {
    String file = "'%s' %s".formatted(folder.resolve(name), options == null ? "" : options);
    Jdbc.execute(
        coppice,
        "COPY t TO " + file,
        "CREATE OR REPLACE TABLE back " + Sample.COLUMNS,
        "COPY back FROM " + file);
    assertThat(Sample.rows(coppice, "SELECT * FROM back ORDER BY id")).isEqualTo(ours);
  }

  @ParameterizedTest
  @ValueSource(strings = {"SNAPPY", "GZIP", "NONE"})
  void duckDbFindsTheTypesAndTheOrderOfParquet(String compression) throws SQLException {
    Path file = folder.resolve("t.parquet");
    Jdbc.execute(
        coppice,
        "COPY (SELECT * FROM t ORDER BY id) TO '%s' (COMPRESSION %s)".formatted(file, compression));
    assertThat(Sample.rows(duckDb, "FROM '%s'".formatted(file))).isEqualTo(ours);
    String types = "SELECT column_type FROM (DESCRIBE FROM %s)";
    assertThat(Jdbc.query(duckDb, types.formatted("'" + file + "'")))
        .isEqualTo(Jdbc.query(duckDb, types.formatted("t")));
    assertThat(
            Jdbc.number(
                duckDb, "SELECT num_row_groups FROM parquet_file_metadata('%s')".formatted(file)))
        .isGreaterThan(1);
    // DuckDB skips row groups by their statistics.
    for (String condition :
        List.of("id > 17000", "d38 < 0", "d4 > 99", "b", "dt < DATE '0100-01-01'", "si IS NULL")) {
      assertThat(
              Jdbc.number(duckDb, "SELECT COUNT(*) FROM '%s' WHERE %s".formatted(file, condition)))
          .isEqualTo(Jdbc.number(coppice, "SELECT COUNT(*) FROM t WHERE " + condition));
    }
  }

  @Test
  void duckDbReadsCsv() throws SQLException {
    Path file = folder.resolve("t.csv.gz");
    Jdbc.execute(coppice, "COPY t TO '%s'".formatted(file));
    Jdbc.execute(
        duckDb,
        "CREATE TABLE back " + Sample.COLUMNS,
        "COPY back FROM '%s' (HEADER, ALLOW_QUOTED_NULLS FALSE)".formatted(file));
    assertThat(Sample.rows(duckDb, "FROM back ORDER BY id")).isEqualTo(ours);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "COMPRESSION snappy",
        "COMPRESSION gzip, ROW_GROUP_SIZE 4096",
        "COMPRESSION zstd, PARQUET_VERSION v2",
        "COMPRESSION lz4_raw, DICTIONARY_SIZE_LIMIT 0",
        "COMPRESSION brotli",
        "COMPRESSION uncompressed, PARQUET_VERSION v2, DICTIONARY_SIZE_LIMIT 0"
      })
  void readsDuckDbsParquet(String options) throws SQLException {
    Path file = folder.resolve("t.parquet");
    Jdbc.execute(duckDb, "COPY (FROM t ORDER BY id) TO '%s' (%s)".formatted(file, options));
    assertThat(Sample.rows(coppice, "SELECT * FROM '%s'".formatted(file))).isEqualTo(theirs);
  }

  @Test
  void readsTypesThatItLacks() throws SQLException {
    Path file = folder.resolve("t.parquet");
    Jdbc.execute(
        duckDb,
        """
        COPY (SELECT -128::BIGINT a, 255::UTINYINT b, 65535::USMALLINT c, 4294967295::UINTEGER d, 18446744073709551615::UBIGINT e,
          1.5::FLOAT f, '1969-12-31 23:59:59.999999999'::TIMESTAMP_NS g, '2020-01-02 03:04:05.678'::TIMESTAMP_MS h,
          '2020-01-02 03:00:00+02'::TIMESTAMPTZ i, '123e4567-e89b-12d3-a456-426614174000'::UUID j, 'b'::ENUM('a', 'b') k) TO '%s'
        """
            .formatted(file));
    assertThat(Jdbc.query(coppice, "SELECT * FROM '%s'".formatted(file)))
        .containsExactly(
            "-128 | 255 | 65535 | 4294967295 | 18446744073709551615 | 1.5 | 1969-12-31 23:59:59.999999 | 2020-01-02 03:04:05.678 | 2020-01-02 01:00:00 | 123e4567-e89b-12d3-a456-426614174000 | b");
  }

  @Test
  void aBareNumberKeepsItsPlaces() throws SQLException {
    Path file = folder.resolve("n.parquet");
    Jdbc.execute(
        coppice,
        "CREATE TABLE n (x NUMBER)",
        "INSERT INTO n VALUES (7), (-0.25)",
        "COPY n TO '%s'".formatted(file),
        "DROP TABLE n");
    assertThat(Jdbc.query(duckDb, "SELECT x, typeof(x) FROM '%s' ORDER BY 1".formatted(file)))
        .containsExactly("-0.2500000000 | DECIMAL(38,10)", "7.0000000000 | DECIMAL(38,10)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "arrow", "csv"})
  void aBareNumberGetsThePlacesThatItNeeds(String format) throws SQLException {
    Path file = folder.resolve("n." + format);
    String export = "COPY (SELECT x FROM n ORDER BY x DESC) TO '%s' (OVERWRITE)".formatted(file);
    Jdbc.execute(
        coppice,
        "CREATE TABLE n (x NUMBER)",
        "CREATE TABLE back (x NUMBER)",
        "INSERT INTO n SELECT n FROM generate_series(1, 9000) g(n)",
        "INSERT INTO n VALUES (-0.0000000000001234567890123456789), (NULL)",
        export,
        "COPY back FROM '%s'".formatted(file));
    assertThat(Jdbc.query(coppice, "SELECT x FROM back ORDER BY x"))
        .isEqualTo(Jdbc.query(coppice, "SELECT x FROM n ORDER BY x"));
    Jdbc.execute(coppice, "INSERT INTO n VALUES (100000000000000000000)");
    if (!format.equals("csv")) {
      assertThatThrownBy(() -> Jdbc.execute(coppice, export))
          .hasMessageContainingAll("column X", "1234567890123456789", "CAST");
    }
    Jdbc.execute(coppice, "DROP TABLE n", "DROP TABLE back");
  }

  /** In a narrow file of texts, a row can look like a footer, an underline or a blank line. */
  @Test
  void noTextPassesForLayout() throws SQLException {
    Dice dice = new Dice(SEED);
    for (int round = 0; round < 120; round++) {
      int width = dice.between(1, 3);
      List<List<Object>> rows = new ArrayList<>();
      List<String> literals = new ArrayList<>();
      for (int left = dice.between(1, 5); left > 0; left--) {
        List<Object> row =
            Stream.<Object>generate(() -> dice.percent(35) ? null : dice.oneOf(Sample.TEXTS))
                .limit(width)
                .toList();
        rows.add(row);
        literals.add(
            row.stream()
                .map(text -> text == null ? "NULL" : "'" + text + "'")
                .collect(Collectors.joining(", ", "(", ")")));
      }
      Path file = folder.resolve(round + dice.oneOf(".csv", ".tsv", ".tbl"));
      List<String> names = List.of("s", "t", "u").subList(0, width);
      Jdbc.execute(
          coppice,
          "COPY (SELECT * FROM (VALUES %s) v (%s)) TO '%s'"
              .formatted(String.join(", ", literals), String.join(", ", names), file),
          "CREATE OR REPLACE TABLE narrow (%s VARCHAR)".formatted(String.join(" VARCHAR, ", names)),
          "COPY narrow FROM '%s'".formatted(file));
      assertThat(Sample.rows(coppice, "SELECT * FROM narrow"))
          .as("%s", literals)
          .containsExactlyInAnyOrderElementsOf(rows);
    }
  }
}
