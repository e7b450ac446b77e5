package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coppice.tests.support.Dice;
import dev.coppice.tests.support.Jdbc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file that cannot be read is refused by name, and a value by its row and column. */
class BadFilesTest {
  @TempDir Path folder;
  private Connection coppice;
  private Connection duckDb;

  @BeforeEach
  void open() throws SQLException {
    coppice = DriverManager.getConnection("jdbc:coppice:;memory_limit=64MB");
    duckDb = DriverManager.getConnection("jdbc:duckdb:");
  }

  @AfterEach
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
      [1, 2]#t.parquet: column c has a nested type
      {'a': 1}#t.parquet: column c has a nested type
      TIME '10:00'#t.parquet: column c has the type TIME
      INTERVAL 1 DAY#t.parquet: column c has the type INTERVAL
      'infinity'::DATE#t.parquet, row 1: column t.parquet.c: infinity is not within the years
      '-infinity'::TIMESTAMP#-infinity is not within the years
      DATE '10000-01-01'#10000-01-01' is not within the years
      '\\xFF'::BLOB#is not valid UTF-8
      repeat('x', 4000001)#more than 4,000,000 bytes
      """)
  void namesWhatItCannotTake(String value, String message) throws SQLException {
    Path file = folder.resolve("t.parquet");
    Jdbc.execute(duckDb, "COPY (SELECT %s AS c) TO '%s'".formatted(value, file));
    assertThatThrownBy(() -> Jdbc.query(coppice, "SELECT * FROM '%s'".formatted(file)))
        .hasMessageContaining(message);
  }

  @Test
  void aBadValueHarmsOnlyItsRowAndItsColumn() throws SQLException {
    Path file = folder.resolve("t.parquet");
    Jdbc.execute(
        duckDb,
        "COPY (SELECT n, if(n = 30000, '\\xFF', 'ok')::BLOB AS s FROM generate_series(1, 40000) g(n)) TO '%s'"
            .formatted(file));
    Jdbc.execute(
        coppice,
        "CREATE TABLE t (n SMALLINT, s VARCHAR(2))",
        "COPY t FROM '%s' (REJECTS bad)".formatted(file));
    assertThat(
            Jdbc.query(
                coppice, "SELECT column_name, MIN(line), COUNT(*) FROM bad GROUP BY 1 ORDER BY 1"))
        .containsExactly("N | 32768 | 7233", "S | 30000 | 1");
    assertThat(Jdbc.number(coppice, "SELECT COUNT(*) FROM t")).isEqualTo(32766);
    assertThat(Jdbc.number(coppice, "SELECT MAX(n) FROM '%s'".formatted(file))).isEqualTo(40000);
  }

  @Test
  void noCountInAnArrowFooterIsTakenOnTrust() throws Exception {
    Path file = folder.resolve("t.arrow");
    Jdbc.execute(
        coppice, "COPY (SELECT n FROM generate_series(1, 1000) AS g(n)) TO '%s'".formatted(file));
    byte[] sound = Files.readAllBytes(file);
    for (int at = sound.length - 200; at < sound.length; at++) {
      for (byte value : new byte[] {0, 0x7F}) {
        byte[] damaged = sound.clone();
        damaged[at] = value;
        Files.write(file, damaged);
        try {
          assertThat(Jdbc.number(coppice, "SELECT COUNT(*) FROM '%s'".formatted(file)))
              .isEqualTo(1000);
        } catch (SQLException refusal) {
          assertThat(refusal.getMessage()).contains("t.arrow");
        }
      }
    }
  }

  /**
   * Without a checksum a changed value cannot be told. Nothing else may pass, or break the engine.
   */
  @ParameterizedTest
  @CsvSource({
    "t.parquet,",
    "t.arrow,",
    "t.arrows,",
    "t.parquet, 'COMPRESSION zstd'",
    "t.parquet, 'COMPRESSION uncompressed, PARQUET_VERSION v2'"
  })
  void damageIsAnOrdinaryError(String name, String duckDbOptions) throws Exception {
    Path file = folder.resolve(name);
    Connection writer = duckDbOptions == null ? coppice : duckDb;
    Sample.fill(writer, "t", 3, 130);
    Jdbc.execute(
        writer,
        "COPY t TO '%s' %s"
            .formatted(file, duckDbOptions == null ? "" : "(" + duckDbOptions + ")"));
    byte[] sound = Files.readAllBytes(file);
    String query = "SELECT * FROM '%s'".formatted(file);
    Dice dice = new Dice(Long.getLong("seed", 1));
    for (int round = Integer.getInteger("rounds", 100); round > 0; round--) {
      Files.write(
          file,
          Arrays.copyOf(
              sound, round <= 12 ? sound.length - round : dice.between(0, sound.length - 1)));
      // A stream may end after any of its messages, and is then read with a warning.
      String complaint;
      try {
        complaint = String.join(" ", Folder.warningsOf(coppice, query));
        assertThat(name).isEqualTo("t.arrows");
      } catch (SQLException refusal) {
        complaint = refusal.getMessage();
      }
      assertThat(complaint).contains(name).matches(".*(cut short|is not a).*");
      byte[] damaged = sound.clone();
      int near = dice.between(0, 1500);
      damaged[
              dice.oneOf(
                  List.of(near, sound.length - 1 - near, dice.between(0, sound.length - 1)))] ^=
          (byte) dice.between(1, 255);
      Files.write(file, damaged);
      try {
        assertThat(Jdbc.query(coppice, query)).as("round %s", round).hasSize(130);
      } catch (SQLException refusal) {
        assertThat(refusal.getMessage()).as("round %s", round).contains(name);
        assertThat(refusal.getSQLState()).doesNotStartWith("XX");
      }
    }
  }
}
