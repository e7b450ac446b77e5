package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A header is never read as a row, nor a row as a header; and COPY takes the columns it is told to.
 */
class HeadersTest extends Folder {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,inf / x,2", "shop,2023,2024 / Leeds,10,20", "day,2024 / 2024-01-01,5",
            "shop,2024-01-31,2024-02-29 / Leeds,10,20",
        "Host,Version / alpha,1.2.10", "name,city / Ann,Leeds", "\"Name\",\"City\" / Ann,Leeds",
            "Name,City / ----,---- / Ann,Leeds",
        "notes / more notes,... / n,text,day / 1,x,2024-01-01"
      })
  void theRowsShowAHeader(String lines) throws Exception {
    write("t.csv", lines);
    assertThat(query("SELECT COUNT(*) FROM '~/t.csv'")).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Ann,Leeds / Bob,York",
        "Shop,2024 / Leeds,10",
        "Shop,1,2,3 / Leeds,10,40,20",
        "size,36,38 / shirt,5,7",
        "Shoe,Colour,7.5,8,9 / Boot,red,1,0,4",
        ",500,250,100 / Tea,1,9,4",
        "size,36 / Shirt,5",
        "0,1 / a,b",
        "Ann / Bob"
      })
  void aLineThatCouldBeEitherAsks(String lines) throws Exception {
    write("t.csv", lines);
    assertRefused("SELECT COUNT(*) FROM '~/t.csv'", "line 1", "HEADER TRUE", "HEADER FALSE");
    assertThat(query("SELECT COUNT(*) FROM '~/t.csv' (HEADER TRUE)")).containsExactly("1");
    assertThat(query("SELECT COUNT(*) FROM '~/t.csv' (HEADER FALSE)")).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Ann,5 / Bob,6",
        "A17,Leeds / B22,York",
        "Ann, / Bob,3",
        "Ann,n/a / Bob,3",
        "Ann,2023,2024 / Bob,2019,2021",
        "Ann,3,19.99 / Bob,1,5.25",
        "Ann,40,7,12 / Bob,1,5,2",
        "Ann,1,2 / Ann,3,4",
        "1,2,3 / 4,5,6"
      })
  void theRowsShowOneOfTheirOwn(String lines) throws Exception {
    write("t.csv", lines);
    assertThat(query("SELECT COUNT(*) FROM '~/t.csv'")).containsExactly("2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ann,12,340", "Ann,17,203", "Ann,41,33"})
  void numbersThatAreInOrderByChanceMakeARow(String first) throws Exception {
    write("t.csv", first + " / Bob,7,415 / Cy,31,58");
    assertThat(query("SELECT COUNT(*) FROM '~/t.csv'")).containsExactly("3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Size,36,38", "Grams,50,250", "Pack,6,24", "Shop,1017,2203"})
  void regularOrOutsizedNumbersAskAboveAnyRows(String first) throws Exception {
    write("t.csv", first + " / Tea,7,415 / Rice,31,58");
    assertRefused("SELECT COUNT(*) FROM '~/t.csv'", "line 1", "HEADER TRUE");
  }

  @Test
  void aSecondHeaderIsNoRow() throws Exception {
    write("t.csv", "Where,Sales,Sales / shop,units,amount / Leeds,1,2.5");
    assertRefused("SELECT * FROM '~/t.csv'", "second header", "SKIP");
    assertThat(query("SELECT units + amount FROM '~/t.csv' (SKIP 1)")).containsExactly("3.5");
  }

  @Test
  void oneWordInPlaceOfANumberMakesNoSecondHeader() throws Exception {
    write("t.csv", "name,age,height / Ann,unknown, / Bob,35,180 / Cy,41,172");
    assertThat(query("SELECT COUNT(*) FROM '~/t.csv'")).containsExactly("3");
    write("t.csv", "name,age,height / ,,cm / Bob,35,180 / Cy,41,172");
    assertRefused("SELECT * FROM '~/t.csv'", "second header");
  }

  @Test
  void namesAloneAreAnEmptyFile() throws Exception {
    write("t.csv", "shop,units");
    assertThat(query("SELECT * FROM '~/t.csv'")).isEmpty();
    assertThat(warningsOf("SELECT * FROM '~/t.csv'")).contains("no rows");
  }

  @Test
  void theStatementOrAnotherFileMaySettleIt() throws Exception {
    write("a.csv", "Name,City / Ann,Leeds");
    write("b.csv", "Name,City");
    assertThat(query("SELECT city FROM '~/a.csv'")).containsExactly("Leeds");
    assertThat(query("SELECT * FROM '~/?.csv'")).containsExactly("Ann | Leeds");
    write("c.csv", "Bob,7");
    assertRefused("SELECT * FROM '~/?.csv'", "c.csv does not go with", "names its columns");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      a VARCHAR, b VARCHAR#Shop,Town / x,Leeds
      a VARCHAR#Ann / Bob
      a VARCHAR, b INTEGER, c INTEGER#size,36,38 / shirt,5,7
      item VARCHAR, b INTEGER#Item,36 / Shirt,5
      a VARCHAR, b VARCHAR#Shop,Amount / x,5
      a VARCHAR, b INTEGER, c INTEGER#shop,2023,2024 / Leeds,10,20
      """)
  void copyAsksToo(String columns, String lines) throws Exception {
    write("t.csv", lines);
    run("CREATE TABLE t (%s)".formatted(columns));
    assertRefused("COPY t FROM '~/t.csv' (REJECTS bad)", "line 1", "HEADER TRUE", "HEADER FALSE");
    run("COPY t FROM '~/t.csv' (HEADER TRUE)", "COPY t FROM '~/t.csv' (HEADER FALSE)");
    assertThat(query("SELECT COUNT(*) FROM t")).containsExactly("3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\"open /  / end", "id,\"name / 1,ann / 2,bob", "id,\"name / 1,\"ann\" / 2,bob"})
  void anOpenQuoteInTheHeaderIsAnError(String lines) throws Exception {
    write("t.csv", lines);
    assertRefused("SELECT COUNT(*) FROM '~/t.csv'", "line 1", "quote");
  }

  @Test
  void aBlankBeforeANameIsLayoutInThatColumnAlone() throws Exception {
    write("t.csv", "id, city,note / 1, York, x");
    assertThat(query("SELECT '[' || city || '][' || note || ']' FROM '~/t.csv'"))
        .containsExactly("[York][ x]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet", "arrow"})
  void copyLeavesColumnsOut(String format) throws Exception {
    run(
        "CREATE TABLE t (a INTEGER, b INTEGER DEFAULT 9)",
        "COPY (SELECT 'x' AS junk, 2 AS b, 1 AS a) TO '~/t.%s'".formatted(format));
    String from = " FROM '~/t.%s' ".formatted(format);
    assertRefused("COPY t" + from, "'JUNK'", "IGNORE");
    assertRefused("COPY t" + from + "(IGNORE (junk, bee))", "IGNORE names BEE");
    run(
        "COPY t" + from + "(IGNORE (junk))",
        "COPY t" + from + "(IGNORE (column1, b))",
        "COPY t (a)" + from);
    assertThat(query("SELECT * FROM t ORDER BY b")).containsExactly("1 | 2", "1 | 9", "1 | 9");
  }

  @Test
  void withoutNamesColumnsAreLeftOutByPosition() throws Exception {
    write("plain.csv", "1,x,2,y");
    write("frame.csv", ",b,a / 0,2,1");
    run(
        "CREATE TABLE t (a INTEGER, b INTEGER)",
        "COPY t FROM '~/plain.csv' (IGNORE (column4, column2))",
        "COPY t FROM '~/frame.csv' (IGNORE (column1))");
    assertThat(query("SELECT * FROM t")).containsExactly("1 | 2", "1 | 2");
  }
}
