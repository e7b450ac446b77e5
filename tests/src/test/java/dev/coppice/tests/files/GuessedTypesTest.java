package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A column of a text file gets a type only where that loses nothing, and gives its text back. */
class GuessedTypesTest extends Folder {
  private List<String> writeColumn(String values) throws IOException {
    List<String> texts = List.of(values.split(" / "));
    write(
        "t.csv",
        "n;v / " + texts.stream().map(text -> "1;" + text).collect(Collectors.joining(" / ")));
    return texts;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "192.168.100.200 / 10.120.200.250",
        "192.168.100.200 / 0",
        "1.100.200 / 2.300.400",
        "1.22.333 / 4",
        "6100.1 / 6100.10 / 6100",
        "1 / 1.0 / 1.1",
        "1.10 / 1.9",
        "1.10 / 1.9 / 10.2",
        "6100 / 6100.10",
        "5 / 5.00 / 12.50",
        "1,5 / 1,50",
        "31E2 / 8E1",
        "1E5 / 2",
        "12E-3 / 5",
        "1.0E999 / 1",
        "1.5E-3 / 9007199254740993",
        "1.2.10 / 3.4.11",
        "2024.1.2 / 2023.3.4",
        "10.1.1000 / 11.2.1100",
        "12-03-04 / 20-11-09",
        "007 / 12",
        "-007 / 5",
        "00.5 / 1.5",
        "+44 / +1",
        "+44 20 7946 / -1",
        "555 123 456 / 555 987 654",
        "(212) / (415)",
        "1. / 2.",
        "$5 / €5 / £5",
        "inf / nan",
        "NaN / Infinity",
        "1.5 / inf",
        "1.5 / 2,25",
        "13/02/2024 / 02/13/2024",
        "2024-01-31 / 2024-02-31",
        "2024-01-31 10:00:00+02:00 / 2024-01-31 10:00:00+01:00",
        "123456789012345678901234567890123456789 / 1",
        "0.1234567890123456789012345678901234567890 / 1"
      })
  void codesStayText(String values) throws Exception {
    List<String> texts = writeColumn(values);
    run("CREATE TABLE kept AS SELECT v FROM '~/t.csv'");
    assertThat(query("SELECT * FROM kept")).isEqualTo(texts);
    assertThat(query("SELECT data_type FROM user_tab_columns WHERE table_name = 'KEPT'").get(0))
        .startsWith("VARCHAR");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      19.90 / 5.00#24.90
      2.5 / 2.75#5.25
      5.0 / 2.75 / 0#7.75
      1200 / 80.50 / 19.95#1300.45
      $1200 / $80.50 / $19.9#1300.40
      0 / 0.00 / 1.25#1.25
      1.250,00 / 80,50#1330.50
      1.234.567 / 950#1235517
      1,234,567 / 2,000,000#3234567
      1 234,5 / 1 000#2234.5
      $5 / $(1.50) / $ -#3.50
      100 / (40) / 5-#55
      +5 / -3#2
      1.5E+3 / 5e-1 / 1#1501.5
      20240628 / 1#20240629
      """)
  void amountsAreSummedAndKeepTheirText(String values, String sum) throws Exception {
    List<String> texts = writeColumn(values);
    assertThat(query("SELECT SUM(v) FROM '~/t.csv'")).containsExactly(sum);
    run("CREATE TABLE kept (v VARCHAR(12))", "INSERT INTO kept SELECT v FROM '~/t.csv'");
    assertThat(query("SELECT * FROM kept")).isEqualTo(texts);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT v FROM '~/t.csv' WHERE v > 1 ORDER BY v LIMIT 1",
        "SELECT DISTINCT v FROM '~/t.csv'",
        "SELECT v FROM '~/t.csv' GROUP BY v HAVING SUM(v) > 1",
        "SELECT v FROM '~/t.csv' GROUP BY ROLLUP (v) HAVING v IS NOT NULL",
        "SELECT f.v FROM (SELECT 1 AS n) LEFT JOIN '~/t.csv' f USING (n)",
        "SELECT v FROM '~/t.csv' UNION SELECT v FROM '~/t.csv'",
        "WITH f AS (SELECT v FROM '~/t.csv') SELECT a.v FROM f a, f b WHERE a.v = b.v",
        "SELECT v FROM (SELECT v, ROW_NUMBER() OVER (ORDER BY v) AS r FROM '~/t.csv') WHERE r = 1",
        "SELECT v || '' FROM '~/t.csv' WHERE v LIKE '1.2%' AND LENGTH(v) = 8",
        "SELECT (SELECT v FROM '~/t.csv' f WHERE f.n = g.n) FROM generate_series(1, 1) g(n)",
        "SELECT (SELECT v FROM '~/t.csv')",
        "SELECT COALESCE(v, 0) FROM '~/t.csv'",
        "SELECT LISTAGG(v, '+') WITHIN GROUP (ORDER BY v) FROM '~/t.csv'",
        "SELECT TO_CHAR(v) FROM '~/t.csv' WHERE v IN (SELECT v FROM '~/t.csv')",
        "SELECT v FROM '~/t.csv' UNION ALL SELECT 0.5 WHERE 1 = 0",
        "SELECT v FROM '~/t.csv' INTERSECT SELECT v FROM '~/t.csv'",
        "SELECT MIN(v) FROM '~/t.csv' GROUP BY ROLLUP (n) HAVING n IS NULL",
        "SELECT ANY_VALUE(v ORDER BY n) FROM '~/t.csv'",
        "SELECT MAX(v) KEEP (DENSE_RANK FIRST ORDER BY n) FROM '~/t.csv'",
        "SELECT GREATEST(v, 0) FROM '~/t.csv'",
        "SELECT * FROM shown"
      })
  void theTextFollowsItsColumn(String rows) throws Exception {
    writeColumn("1.250,00");
    run(
        "CREATE VIEW shown AS SELECT v FROM '~/t.csv'",
        "CREATE TABLE kept (v VARCHAR(12))",
        "INSERT INTO kept " + rows,
        "EXPLAIN INSERT INTO kept " + rows);
    assertThat(query("SELECT * FROM kept")).containsExactly("1.250,00");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      MIN(v)#$9.50
      MAX(v)#$1,000
      MAX(v) FILTER (WHERE n > 2)#$9.50
      MIN_BY(v, n)#$1,000
      MIN(v) OVER (ORDER BY n)#$1,000 $1,000 $9.50
      LAG(v) OVER (ORDER BY n)#NULL $1,000 NULL
      LEAD(v, 2, 0.25) OVER (ORDER BY n)#$9.50 0.25 0.25
      LAST_VALUE(v IGNORE NULLS) OVER (ORDER BY n)#$1,000 $1,000 $9.50
      """)
  void aValueThatIsPickedKeepsItsText(String call, String texts) throws Exception {
    write("t.csv", "n;v / 1;$1,000 / 2; / 3;$9.50");
    assertThat(query("SELECT CAST(%s AS VARCHAR) FROM '~/t.csv'".formatted(call)))
        .containsExactlyInAnyOrder(texts.split(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      n,v / 1,1.234#1.234
      "n"|"v" / 1|1.234#1.234
      "v" / 1.234#1.234
      n|v / 1|1.234 / 2|0.500#1.234
      n|v / 1|1.234#
      v / 1.234#
      "n";"v" / 1;1.234#
      """)
  void aLoneDotIsAPointOnlyInSomeFormats(String lines, String greatest) throws Exception {
    write("t.csv", lines);
    run("CREATE TABLE t (n INTEGER, v DECIMAL(9,3))");
    if (greatest == null) {
      assertRefused("COPY t FROM '~/t.csv'", "1.234 or 1234", "DECIMAL_SEPARATOR");
      assertRefused("SELECT MAX(v) FROM '~/t.csv'", "1.234 or 1234");
    } else {
      run("COPY t FROM '~/t.csv'");
      assertThat(query("SELECT MAX(v) FROM t UNION SELECT MAX(v) FROM '~/t.csv'"))
          .containsExactly(greatest);
    }
  }

  @Test
  void dotsNeverHaveTheMonthFirst() throws Exception {
    run("CREATE TABLE t (day DATE)");
    write("t.csv", "day / 01.02.2024");
    run("COPY t FROM '~/t.csv'");
    assertThat(query("SELECT * FROM t")).containsExactly("2024-02-01");
    write("t.csv", "day / 02.13.2024");
    assertRefused("COPY t FROM '~/t.csv'", "'02.13.2024' is not a date", "DATEFORMAT");
    write("t.csv", "day / 24. 6. 28.");
    assertRefused("COPY t FROM '~/t.csv'", "2024-06-28 or 2028-06-24", "'DD/MM/RR' or 'RR/MM/DD'");
  }

  @Test
  void datesAndTruthValuesKeepTheirTextToo() throws Exception {
    write("t.csv", "id,day,flag / 1,28.06.2024,TRUE / 2,1.7.2024,False");
    run(
        "CREATE TABLE kept (id INTEGER, day VARCHAR, flag VARCHAR)",
        "INSERT INTO kept (id) VALUES (1)");
    run(
        "MERGE INTO kept k USING '~/t.csv' f ON (k.id = f.id) WHEN MATCHED THEN UPDATE SET day = f.day, flag = f.flag"
            + " WHEN NOT MATCHED THEN INSERT VALUES (f.id, f.day, f.flag)");
    assertThat(query("SELECT * FROM kept ORDER BY id"))
        .containsExactly("1 | 28.06.2024 | TRUE", "2 | 1.7.2024 | False");
    assertThat(query("SELECT MAX(day) FROM '~/t.csv' WHERE NOT flag"))
        .containsExactly("2024-07-01");
    assertThat(
            query("SELECT CAST(day AS VARCHAR) FROM '~/t.csv' GROUP BY ROLLUP (day) ORDER BY day"))
        .containsExactly("28.06.2024", "1.7.2024", "NULL");
  }

  @Test
  void theFilesOfAPatternAreGuessedTogether() throws Exception {
    write("a.csv", "account,price,amount / 6100.1,$5,2.5");
    write("b.csv", "account,price,amount / 6100.10,€5,3.25");
    assertThat(query("SELECT account, price, amount * 2 FROM '~/?.csv'"))
        .containsExactly("6100.1 | $5 | 5", "6100.10 | €5 | 6.5");
    assertThat(warningsOf("SELECT account FROM '~/?.csv'"))
        .contains("ACCOUNT is read as text", "trailing zeros", "TYPES");
  }

  @Test
  void aMismatchWithAColumnLeftAsTextSaysWhatToDo() throws Exception {
    write("t.csv", "item,price,stock,sold / tea,10.50,N/A,true / jam,5.5,3,false");
    assertRefused("SELECT SUM(price) FROM '~/t.csv'", "SUM", "left PRICE as text", "TYPES");
    assertRefused("SELECT * FROM '~/t.csv' WHERE stock > 2", "left STOCK as text", "NULL 'word'");
    assertThat(
            query(
                "SELECT SUM(price), SUM(stock) FROM '~/t.csv' (TYPES (price NUMBER, stock INT), NULL 'N/A')"))
        .containsExactly("16 | 3");
    assertThatThrownBy(() -> query("SELECT item, SUM(sold) FROM '~/t.csv' GROUP BY item"))
        .hasMessageContaining("BOOLEAN")
        .hasMessageNotContaining("TYPES");
  }

  @Test
  void namesAndTypesCanBeGiven() throws Exception {
    write("t.csv", "Zip Code,Amount / 10115,5 / 20095,5.00");
    assertThat(
            query(
                "SELECT MAX(\"Zip Code\") || '!', SUM(amount) FROM '~/t.csv' (TYPES (zip_code VARCHAR, amount DECIMAL(5,1)))"))
        .containsExactly("20095! | 10.0");
    assertThat(query("SELECT MIN(t.z), SUM(a) FROM '~/t.csv' AS t (z, a INTEGER)"))
        .containsExactly("10115 | 10");
    assertRefused("SELECT * FROM '~/t.csv' t (z VARCHAR(3), a)", "line 2", "too long");
    assertRefused("SELECT * FROM '~/t.csv' t (z VARCHAR)", "lists 1 columns", "has 2");
    assertRefused("SELECT * FROM '~/t.csv' t (z VARCHAR, z)", "Z twice");
    assertRefused("SELECT * FROM '~/t.csv' (TYPES (zap VARCHAR))", "no column ZAP");
    assertRefused("SELECT * FROM '~/t.csv' (TYPES (amount))", "one type");
    assertRefused("SELECT * FROM '~/t.csv' (TYPES amount)", "list of columns");
    assertRefused("SELECT * FROM '~/t.csv' (IGNORE (amount))", "no option IGNORE");
  }

  @Test
  void aColumnThatIsNotReadSettlesAnother() throws Exception {
    write("t.tsv", "units\tprice / 1.200\t2,5 / 1\t3,5");
    assertThat(query("SELECT CAST(SUM(units) AS INTEGER) FROM '~/t.tsv'")).containsExactly("1201");
  }

  /** Columns of plain values are read without a cast, and must come out as if by one. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      DOUBLE#0.1 -0.0 -2.5 51.89252814738997 140.96008188331626 9007199254740993 0.000000000000000000000123
      BIGINT#7 123456789 1234567890123456 -1234567890123456 123456789012345678
      BOOLEAN#true FALSE True
      TIMESTAMP#2024-02-29 0001-01-01T00:00:00 1969-12-31T23:59:59.5 9999-12-31T23:59:59.999999
      TIMESTAMP#2024-02-29T10:00:00.1234567
      """)
  void plainValuesAreReadAsCastsReadThem(String type, String values) throws Exception {
    write("t.csv", "v,n / " + values.replace(" ", ",1 / ") + ",1");
    assertThat(query("SELECT v FROM '~/t.csv' (TYPES (v %s))".formatted(type)))
        .hasSize(values.split(" ").length)
        .isEqualTo(
            query("SELECT CAST(v AS %s) FROM '~/t.csv' (TYPES (v VARCHAR))".formatted(type)));
  }
}
