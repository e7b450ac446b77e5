package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CopyTest extends JdbcFixture {
  @BeforeEach
  void createTable() throws SQLException {
    run(
        """
        CREATE TABLE t (id INTEGER NOT NULL, note VARCHAR(9), price NUMBER(5,2))
        PARTITION BY RANGE (id) (PARTITION p VALUES LESS THAN (10000))
        """);
  }

  private void copy(String content, String options) throws IOException, SQLException {
    run(
        "COPY t FROM '%s' %s"
            .formatted(Files.writeString(scratch.resolve("in.csv"), content), options));
  }

  private List<String> loaded() throws SQLException {
    return query("SELECT * FROM t ORDER BY id");
  }

  private void assertRefused(String sqlState, String content, String... parts) throws SQLException {
    assertFails(sqlState, () -> copy(content, ""))
        .hasMessageContaining("in.csv")
        .hasMessageContainingAll(parts);
    assertThat(loaded()).isEmpty();
  }

  @Test
  void tellsNullFromEmptyText() throws Exception {
    copy("1,,\n2,\"\",\"\"\n3,\"a,\"\"é\"\"\n\",1.005", "");
    assertThat(loaded()).containsExactly("1|null|null", "2||null", "3|a,\"é\"\n|1.01");
  }

  @Test
  void readsNumbersOfEveryLength() throws Exception {
    run("DROP TABLE t", "CREATE TABLE t (id INTEGER, n BIGINT, d DECIMAL(18,9), f DOUBLE)");
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder file = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 5000; id++) {
      long n = random.nextLong(Math.round(Math.pow(10, 1 + id * 18 / 5000)));
      BigDecimal d = BigDecimal.valueOf(id % 2 == 0 ? n : -n, 9);
      double f = d.doubleValue() * Math.pow(10, random.nextInt(-3, 4) * (id % 30));
      file.append("%s,%s,%s,%s\n".formatted(id, n, d.stripTrailingZeros().toPlainString(), f));
      expected.add(n + " " + d + " " + f);
    }
    copy(file.toString(), "");
    List<String> actual = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery("SELECT n, d, f FROM t ORDER BY id")) {
      while (rows.next()) {
        actual.add(rows.getLong(1) + " " + rows.getBigDecimal(2) + " " + rows.getDouble(3));
      }
    }
    assertThat(actual).isEqualTo(expected);
    for (String bad : List.of("1.5e", "e5", ".e5", "1.5e+", "1.5e1x", "1..5", "1.5e999")) {
      assertThatThrownBy(() -> copy("1,1,1,0.25\n2,2,2," + bad + "\n", ""))
          .hasMessageContainingAll("line 2", bad);
    }
  }

  @Test
  void cutsALongFileOnlyOutsideQuotes() throws Exception {
    run("DROP TABLE t", "CREATE TABLE t (id INTEGER, note TEXT)");
    SplittableRandom random = new SplittableRandom(1);
    StringBuilder file = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 30_000; id++) {
      boolean isQuoted = random.nextInt(4) > 0;
      String alphabet = isQuoted ? "a\",\n" : "a\"";
      StringBuilder note = new StringBuilder(isQuoted ? "" : "b");
      random
          .ints(random.nextInt(1, 60), 0, alphabet.length())
          .forEach(at -> note.append(alphabet.charAt(at)));
      String field = isQuoted ? '"' + note.toString().replace("\"", "\"\"") + '"' : note.toString();
      file.append(id).append(',').append(field).append('\n');
      expected.add(id + "|" + note);
    }
    copy(file.toString(), "(DELIMITER ',', QUOTE '\"', HEADER FALSE)");
    assertThat(loaded()).isEqualTo(expected);
  }

  @Test
  void recognisesAHeaderInAnyCaseAndOrder() throws Exception {
    copy("\uFEFF\"Price\", id\r\n\r\n2.5,1\r\n\r\n", "");
    assertThat(loaded()).containsExactly("1|null|2.50");
  }

  @Test
  void takesOptions() throws Exception {
    copy("a\tb\tc\n1\tNA\tNA\n2\t\"NA\"\t1\n", "(DELIMITER '\\t', HEADER TRUE, NULL 'NA')");
    copy("3#note#1\n", "(DELIMITER '#', HEADER FALSE)");
    copy("", "");
    assertThat(loaded()).containsExactly("1|null|null", "2|NA|1.00", "3|note|1.00");
    assertFails("22023", () -> copy("", "(QUOTES 'x')")).hasMessageContaining("QUOTES");
  }

  @Test
  void aRowOfDelimitersLoadsOnlyOnRequest() throws Exception {
    run("DROP TABLE t", "CREATE TABLE t (id INTEGER, note TEXT)");
    copy("0,z\n,\n", "");
    copy("1,a\n,\n", "(NULL '')");
    assertThat(loaded()).containsExactly("0|z", "1|a", "null|null");
  }

  @Test
  void fillsTheListedColumns() throws Exception {
    run(
        "COPY t (price, id) FROM '%s'"
            .formatted(Files.writeString(scratch.resolve("in.csv"), "9,1\n")));
    assertThat(loaded()).containsExactly("1|null|9.00");
  }

  @Test
  void aBadValueIsNamedWithItsLine() throws SQLException {
    String good = "1,\"a\nb\",1\n" + "1,a,1\n".repeat(5000);
    assertRefused("22018", good + "2,a,1.2.3\n", "line 5003", "T.PRICE", "1.2.3");
    assertRefused("23502", good + ",a,1\n", "line 5003", "T.ID");
    assertRefused("23514", good + "10000,a,1\n", "line 5003", "10000");
  }

  @Test
  void aMalformedFileIsRefused() throws SQLException {
    assertRefused("22P04", "1:a:1\n", "line 1", "expected 3", "DELIMITER");
    assertRefused("22P04", "1,a,1\n2,a,1,5\n", "line 2", "found 4");
    assertRefused("22P04", "id,note\n1,\"a\n2,b\n", "line 2", "not closed");
    assertRefused("22P04", "id,note\n1,\"a\"b\n", "line 2", "closing quote");
    assertRefused("22P04", "id,nose,price\n", "'nose'", "HEADER");
    assertRefused("22P04", "id,ID\n", "twice");
    assertRefused("22P04", "1,a\0,1\n", "NUL");
  }

  @Test
  void longTextsLoadUpToTheLimit() throws Exception {
    assertRefused("54000", "1,a,1\n2," + "é".repeat(2_000_001) + ",1\n", "line 2", "4,000,000");
    run("ALTER TABLE t MODIFY note TEXT");
    copy(("1," + "x".repeat(700_000) + ",1\n").repeat(5), "");
    assertThat(query("SELECT SUM(LENGTH(note)) FROM t")).containsExactly("3500000");
  }

  @Test
  void bytesThatAreNotUtf8AreRefused() throws IOException {
    Path file =
        Files.writeString(
            scratch.resolve("in.csv"),
            "1,a,1\n".repeat(9000) + "1,é,1\n",
            StandardCharsets.ISO_8859_1);
    assertFails("22P04", () -> run("COPY t FROM '" + file + "'")).hasMessageContaining("UTF-8");
  }

  @Test
  void someFilesAreOutOfBounds() throws Exception {
    Path inside = Files.writeString(scratch.resolve("db/in.csv"), "1,a,1\n");
    assertFails("42501", () -> run("COPY t FROM '" + inside + "'"));
    assertFails("58030", () -> run("COPY t FROM '" + scratch.resolve("none.csv") + "'"))
        .hasMessageContaining("no file");
    Path outside = Files.writeString(scratch.resolve("in.csv"), "1,a,1\n");
    try (Connection confined = connect(";file_access=false")) {
      assertFails("42501", () -> run(confined, "COPY t FROM '" + outside + "'"))
          .hasMessageContaining("file_access");
    }
  }
}
