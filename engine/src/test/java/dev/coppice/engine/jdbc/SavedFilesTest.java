package dev.coppice.engine.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them load like a clean one, or the error says what to give. */
class SavedFilesTest extends JdbcFixture {
  private static final List<String> ROWS =
      List.of("2007-07-01|Elm, old|2.00", "2007-07-02|null|null", "2007-07-31|Épicéa|-1234.50");

  @BeforeEach
  void createTable() throws SQLException {
    run("CREATE TABLE t (sale_day DATE, tree VARCHAR(9), amount DECIMAL(10,2))");
  }

  /** Returns the warnings. */
  private String copy(String content, String options) throws IOException, SQLException {
    return copy(Files.writeString(scratch.resolve("in.csv"), content), options);
  }

  private String copy(Path file, String options) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("COPY t FROM '%s' %s".formatted(file, options));
      StringBuilder warnings = new StringBuilder();
      for (SQLWarning each = statement.getWarnings(); each != null; each = each.getNextWarning()) {
        warnings.append(each.getMessage()).append('\n');
      }
      return warnings.toString();
    }
  }

  private List<String> loaded() throws SQLException {
    return query("SELECT * FROM t ORDER BY sale_day");
  }

  private void assertRefused(String content, String options, String... parts) throws SQLException {
    assertThatThrownBy(() -> copy(content, options))
        .isInstanceOf(SQLException.class)
        .hasMessageContainingAll(parts);
    assertThat(loaded()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2007-07-31,Épicéa,-1234.5\n2007-07-01,\"Elm, old\",2\n2007-07-02,,",
        "Sale Day;Tree;Amount\r31.7.07;Épicéa;-1 234,5\r1.7.07;Elm, old;2\r2.7.07;;\r",
        "sep=;\r\nSALE_DAY;TREE;AMOUNT;;\r\n31/07/2007;Épicéa;1.234,50-;;\r\n01/07/2007;Elm, old;2,00 €;;\r\n02/07/2007;;;;\r\n;;;;\r\n",
        "31.07.2007;Épicéa;-1234,5\n01.07.2007;Elm, old;2,0\n02.07.2007;;\n",
        "Trees,,\nPrinted:,today,\n,,\namount,sale-day,tree\n\"($1,234.50)\",\"July 31, 2007\",Épicéa\n$2.00,1st Jul 2007,\"Elm, old\"\n,20070702,\n",
        "sale_day, tree, amount\n2007-07-31, Épicéa, \u22121'234.50\n2007-07-01, \"Elm, old\", 2\n2007-07-02, , \n",
        "\nSALE_DAY |TREE     |  AMOUNT\n---------|---------|--------\n31-JUL-07|Épicéa   | -1234.5\n01-JUL-07|Elm, old |       2\n\nSALE_DAY |TREE     |  AMOUNT\n---------|---------|--------\n02-JUL-07|         |        \n\n3 rows selected.\n\n",
        "sale_day\ttree\tamount\n7/31/2007 12:00:00 AM\tÉpicéa\t-1.2345E+03\n7/1/2007 0:00\tElm, old\t+2\n2007-07-02T00:00:00Z\t\t\n(3 rows affected)\n",
      })
  void loadsLikeACleanFile(String content) throws Exception {
    copy(content, "");
    assertThat(loaded()).isEqualTo(ROWS);
  }

  @Test
  void aSpoolOfNothingButTextHasPagesAndAFooter() throws Exception {
    run("DROP TABLE t", "CREATE TABLE t (a TEXT, b TEXT)");
    copy("\nA  |B\n---|---\nx  |y\n\nA  |B\n---|---\n-- |\n\n2 rows selected.\n", "");
    assertThat(query("SELECT * FROM t")).containsExactly("x|y", "--|null");
    run("DROP TABLE t", "CREATE TABLE t (a TEXT)");
    copy(" a \n---\n x\n(1 row)\n\n", "");
    copy("\nA\n---\nA\ny\n\nA\n---\nz\n", "");
    assertThat(query("SELECT * FROM t")).containsExactlyInAnyOrder("x", "A", "y", "z");
  }

  @Test
  void dashesBesideEmptyFieldsAreValues() throws Exception {
    assertThat(copy("tree,amount,sale_day\n--,,\n x ,1,\n--,,\n", "")).isEmpty();
    assertThat(query("SELECT tree FROM t")).containsExactly("--", " x ", "--");
  }

  @Test
  void noRowIsTakenForTheHeader() throws Exception {
    assertRefused(
        "Datum,Baum\n2007-07-01,a,1\n2007-07-02,b,2\n", "(HEADER TRUE)", "line 2", "SKIP");
    run("DROP TABLE t", "CREATE TABLE t (id INTEGER, n INTEGER)");
    copy(",amount\n0,5\n1,6\n", "(HEADER TRUE)");
    assertThat(query("SELECT * FROM t")).containsExactly("0|5", "1|6");
    assertThat(query("SELECT SUM(amount) FROM '%s'".formatted(scratch.resolve("in.csv"))))
        .containsExactly("11");
  }

  @Test
  void oneNameOutOfPlaceShowsAnotherOrder() throws SQLException {
    assertRefused("Datum,amount,Baum\n2007-07-01,1,2\n", "(HEADER TRUE)", "line 1", "'Datum'");
  }

  @Test
  void aNameNeedsNoGapsUnlessTwoColumnsDifferByThem() throws Exception {
    copy("Tree,SaleDay\na,2007-07-01\n", "");
    assertThat(loaded()).containsExactly("2007-07-01|a|null");
    run("DELETE FROM t", "ALTER TABLE t ADD sal_eday DATE");
    assertRefused("Tree,SaleDay\na,2007-07-01\n", "", "'SaleDay'");
  }

  @Test
  void aFileOfOneColumnIsNotSeparatedByCommas() throws SQLException {
    assertRefused("amount\n1.234\n2.500\n", "", "1.234 or 1234", "DECIMAL_SEPARATOR");
  }

  @Test
  void aShortYearDoesNotFitALongMask() throws Exception {
    assertRefused("01/02/24,a,1\n", "(DATEFORMAT 'DD/MM/YYYY')", "'01/02/24'", "'DD/MM/YYYY'");
    copy("01/02/0024,a,1\n", "(DATEFORMAT 'DD/MM/YYYY')");
    assertThat(loaded()).containsExactly("0024-02-01|a|1.00");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void skipCountsAnyLineEnd(String end) throws Exception {
    assertThat(copy(String.join(end, "x", "", "2007-07-01,a,1", ""), "(SKIP 2)"))
        .endsWith("lines 1 (by SKIP), 2 (by SKIP)\n");
    assertThat(loaded()).containsExactly("2007-07-01|a|1.00");
  }

  @Test
  void aPatternLeavesHiddenDirectoriesOut() throws Exception {
    Path hidden = Files.createDirectories(scratch.resolve("parts/.snapshot"));
    Files.copy(
        Files.writeString(hidden.resolveSibling("a.csv"), "2007-07-01,a,1\n"),
        hidden.resolve("a.csv"));
    copy(scratch.resolve("parts/**/*.csv"), "");
    assertThat(loaded()).hasSize(1);
  }

  @Test
  void anErrorAdvisesWhatWouldHelp() throws SQLException {
    assertRefused("28/06/24,a,1\n", "", "give DATEFORMAT 'DD/MM/RR' or 'RR/MM/DD'");
    assertRefused("2024-06-28 00:00:00+02,a,1\n", "", "time zone", "UTC");
  }

  @Test
  void aTelephoneNumberKeepsItsPlus() throws Exception {
    Path file =
        Files.writeString(
            scratch.resolve("in.csv"), "phone,change\n+441234567,+5\n+441234568,-2\n");
    assertThat(query("SELECT * FROM '%s'".formatted(file)))
        .containsExactly("+441234567|5", "+441234568|-2");
  }

  @Test
  void saysWhatItSkipped() throws Exception {
    assertThat(copy("July\nsale_day,tree,amount\n2007-07-01,a,1\n,,\n\n1 row selected.\n", ""))
        .contains(
            "in.csv: skipped lines 1 (above the header), 4 (only delimiters",
            "5 (blank), 6 (a footer)");
    assertThat(copy("2007-07-01,a,1\n", "")).isEmpty();
    assertThat(copy("tree,amount\na,1\n", "")).contains("in.csv lacks SALE_DAY");
    assertThat(copy("", "")).contains("in.csv has no rows");
  }

  @Test
  void aRowAboveAHeaderIsNoTitle() throws SQLException {
    assertRefused("2007-07-01,a,1\nsale_day,tree,amount\n", "", "line 2", "sale_day");
  }

  @Test
  void aHeaderOfOtherNamesMustBeDeclared() throws Exception {
    String content = "Trees\nDatum,Baum,Betrag\n2007-07-01,a,1\n";
    assertRefused(content, "", "line 2", "HEADER TRUE");
    copy(content, "(HEADER TRUE)");
    copy(content, "(SKIP 2)");
    assertThat(loaded()).containsExactly("2007-07-01|a|1.00", "2007-07-01|a|1.00");
  }

  @Test
  void theLastRowOfALongFileSettlesTheFirst() throws Exception {
    copy("01/02/2007,a,\"1,234\"\n".repeat(40_000) + "01/13/2007,b,\"1,5\"\n", "");
    assertThat(query("SELECT DISTINCT * FROM t ORDER BY 2"))
        .containsExactly("2007-01-02|a|1.23", "2007-01-13|b|1.50");
  }

  @Test
  void oneColumnSettlesAnother() throws Exception {
    run("ALTER TABLE t ADD tax DECIMAL(5,2)");
    copy("2007-07-01;a;1.234;0,5\n", "");
    assertThat(loaded()).containsExactly("2007-07-01|a|1234.00|0.50");
  }

  @Test
  void whatStaysAmbiguousIsRefusedEvenWithRejects() throws Exception {
    assertRefused(
        "2007-07-01,a,\"1,234\"\n",
        "(REJECTS bad)",
        "line 1",
        "T.AMOUNT",
        "1234 or 1.234",
        "DECIMAL_SEPARATOR");
    assertRefused("2007-07-01;a;1.234\n", "", "DECIMAL_SEPARATOR");
    assertRefused("01/02/2007,a,1\n", "", "2007-01-02 or 2007-02-01", "DATEFORMAT");
    assertRefused("13/02/2007,a,1\n02/13/2007,a,1\n01/02/2007,a,1\n", "", "line 3", "DATEFORMAT");
    assertRefused("07/07/31,a,1\n", "", "2007-07-31 or 2031-07-07");
    copy("01/02/2007,a,\"1,234\"\n", "(DATEFORMAT 'MM/DD/YYYY', DECIMAL_SEPARATOR '.')");
    assertThat(loaded()).containsExactly("2007-01-02|a|1234.00");
  }

  @Test
  void aValueAgainstTheFilesOwnConventionIsBad() throws SQLException {
    assertRefused(
        "2007-07-01;a;1,5\n2007-07-01;a;2,5\n2007-07-01;a;3.5\n",
        "",
        "line 3",
        "'3.5'",
        "decimal comma");
    assertRefused("13/02/2007,a,1\n14/02/2007,a,1\n02/15/2007,a,1\n", "", "line 3", "'02/15/2007'");
    assertRefused("2007-07-01,a,5%\n", "", "line 1", "T.AMOUNT", "'5%'");
    assertRefused("7/31/2007 9:30 PM,a,1\n", "", "21:30", "time of day");
  }

  @Test
  void timestampsTakeTheDateMaskAndAnyTime() throws Exception {
    run("ALTER TABLE t MODIFY sale_day TIMESTAMP");
    copy("01/02/2007 9:30 PM,a,1\n2007-03-01 10:00:00.25,b,1\n", "(DATEFORMAT 'DD/MM/YYYY')");
    copy("31-JUL-07 01.02.03.000004 PM,c,1\n", "");
    copy("2008 366 23,d,1\n", "(TIMESTAMPFORMAT 'YYYY DDD HH24')");
    assertThat(query("SELECT TO_CHAR(sale_day, 'YYYY-MM-DD HH24:MI:SS.FF6') FROM t ORDER BY tree"))
        .containsExactly(
            "2007-02-01 21:30:00.000000",
            "2007-03-01 10:00:00.250000",
            "2007-07-31 13:02:03.000004",
            "2008-12-31 23:00:00.000000");
  }

  @Test
  void onlyTheEncodingThatIsGivenIsTried() throws Exception {
    Path file =
        Files.writeString(
            scratch.resolve("in.txt"), "tree\tamount\nÉpicéa\t1\n", StandardCharsets.UTF_16);
    assertFails("22P04", () -> copy(file, "")).hasMessageContainingAll("line 1", "ENCODING");
    assertFails("22P04", () -> copy(file, "(ENCODING 'US-ASCII')"))
        .hasMessageContaining("not valid US-ASCII");
    assertFails("22023", () -> copy(file, "(ENCODING 'runes')")).hasMessageContaining("runes");
    copy(file, "(ENCODING 'UTF-16')");
    assertThat(loaded()).containsExactly("null|Épicéa|1.00");
  }

  @Test
  void aPatternLoadsAllItsFilesOrNone() throws Exception {
    Path parts = Files.createDirectories(scratch.resolve("parts/july"));
    Files.writeString(parts.resolveSibling("a.csv"), "2007-07-01,a,1\n");
    try (OutputStream packed =
        new GZIPOutputStream(Files.newOutputStream(parts.resolve("b.csv.gz")))) {
      packed.write("amount;sale_day\n2,5;2007-07-02\n".getBytes(StandardCharsets.UTF_8));
    }
    Path cut =
        Files.write(
            parts.resolve("c.csv.gz"),
            Arrays.copyOf(Files.readAllBytes(parts.resolve("b.csv.gz")), 20));
    Path pattern = scratch.resolve("parts/**/*.csv*");
    assertFails("22P04", () -> copy(pattern, "")).hasMessageContainingAll("c.csv.gz", "cut short");
    assertThat(loaded()).isEmpty();
    Files.delete(cut);
    copy(pattern, "");
    assertThat(loaded()).containsExactly("2007-07-01|a|1.00", "2007-07-02|null|2.50");
    assertFails("58030", () -> copy(scratch.resolve("parts/*.tsv"), ""))
        .hasMessageContaining("no file matches");
  }

  @Test
  void badRowsGoToTheirTableUpToTheLimit() throws Exception {
    run(
        "DROP TABLE t",
        "CREATE TABLE t (sale_day DATE NOT NULL, tree VARCHAR(3), amount INTEGER CONSTRAINT positive CHECK (amount > 0))"
            + " PARTITION BY RANGE (sale_day) (PARTITION p VALUES LESS THAN (DATE '2008-01-01'))");
    String content =
        "2007-07-01,\"a\nb\",1\n2007-02-30,a,1\n,a,1\n2007-07-01,long,x\n2007-07-01,a,0\n2008-01-01,a,1\n2007-07-01,a\n2007-07-02,z,2\n";
    assertRefused(content, "(REJECT_LIMIT 9)", "REJECTS");
    assertRefused(content, "(REJECTS bad, REJECT_LIMIT 5)", "REJECT_LIMIT 5", "line 8");
    assertFails("42S02", () -> query("SELECT * FROM bad"));

    assertThat(copy(content, "(REJECTS bad, REJECT_LIMIT 6)"))
        .contains("6 rows were rejected", "BAD");
    assertThat(loaded()).containsExactly("2007-07-01|a\nb|1", "2007-07-02|z|2");
    assertThat(query("SELECT line, column_name, raw_text FROM bad ORDER BY line"))
        .containsExactly(
            "3|SALE_DAY|2007-02-30,a,1",
            "4|SALE_DAY|,a,1",
            "5|TREE|2007-07-01,long,x",
            "6|AMOUNT|2007-07-01,a,0",
            "7|SALE_DAY|2008-01-01,a,1",
            "8|null|2007-07-01,a");
    copy("2007-07-01,a,-7\n", "(REJECTS main.bad)");
    assertThat(
            query(
                "SELECT COUNT(*) FROM bad WHERE file LIKE '%in.csv' AND reason LIKE '%POSITIVE%'"))
        .containsExactly("2");
  }

  /** Quotes, delimiters and line ends fall on every side of the cuts between chunks. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void randomRowsComeBackAsTheyWereWritten(int seed) throws Exception {
    Random random = new Random(seed);
    String delimiter = List.of(",", ";", "~|~", "§").get(seed % 4);
    String lineEnd = List.of("\n", "\r\n", "\r").get(seed % 3);
    List<String> pieces =
        List.of(
            "a",
            "\"",
            "\"\"",
            "\n",
            "\r",
            "\r\n",
            delimiter,
            "~",
            "é",
            "😀",
            " ",
            "long enough for two words");
    StringBuilder content = new StringBuilder();
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 30_000; id++) {
      String text =
          random
              .ints(random.nextInt(4), 0, id < 15_000 ? pieces.size() : 2)
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      boolean needsQuotes =
          text.isEmpty() || text.startsWith("\"") || text.matches("(?s).*[\r\n~,;§].*");
      long whole = random.nextLong() >> random.nextInt(64);
      BigDecimal amount =
          BigDecimal.valueOf(random.nextInt() >> random.nextInt(32), random.nextInt(3));
      LocalDate day = LocalDate.ofEpochDay(random.nextInt(60_000) - 30_000);
      String field =
          needsQuotes || random.nextInt(4) == 0 ? '"' + text.replace("\"", "\"\"") + '"' : text;
      content
          .append(
              String.join(
                  delimiter,
                  "" + id,
                  field,
                  "" + (id < 15_000 ? whole : whole % 1000),
                  amount.toPlainString(),
                  "" + day))
          .append(lineEnd);
      expected.add(
          "%s|%s|%s|%s|%s"
              .formatted(id, text, id < 15_000 ? whole : whole % 1000, amount.setScale(2), day));
    }
    run(
        "DROP TABLE t",
        "CREATE TABLE t (id INTEGER, note TEXT, whole BIGINT, amount DECIMAL(12,2), day DATE) PARTITION BY HASH (id) PARTITIONS 4");
    String options = "(DELIMITER '%s')".formatted(delimiter);
    long lines = content.toString().lines().count();
    assertThatThrownBy(() -> copy(content + "x" + delimiter.repeat(4), options))
        .hasMessageContaining("line " + (lines + 1) + ":");
    copy(content.toString(), options);
    assertThat(query("SELECT * FROM t ORDER BY id")).isEqualTo(expected);
  }
}
