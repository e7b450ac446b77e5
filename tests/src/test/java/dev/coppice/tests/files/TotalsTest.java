package dev.coppice.tests.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A line of totals is never added to the rows that it totals without a word. */
class TotalsTest extends Folder {
  private static final String HEADER = "shop;town;amount / ";
  private static final String ROWS = "Elm;Leeds;1.000,50 / Ash;York;20,25 / Oak;Hull;4,00";

  @BeforeEach
  void createTable() throws SQLException {
    run("CREATE TABLE t (shop VARCHAR, town VARCHAR, amount DECIMAL(9,2))");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ROWS + " / Total;;1.024,75",
        ROWS + " /  / Grand total:;all;1.024,75 / ",
        ROWS + " / ;;1.024,75",
        ROWS + " / ;Summe;999,00",
        ROWS + " / Total (3 shops);;1.024,76",
        ROWS + " / All shops;;1.024,75",
        ROWS + " / Overall;;1.024,75",
        "Elm;Leeds;1.000,50 / Elm;York;20,25 / Elm;;1.020,75 / Oak;Hull;4,00 / Oak;;4,00 / ;;1.024,75",
        "TOTAL;all;1.024,75 / " + ROWS,
        "Elm;Leeds;1.000,50 / Ash;York;20,25 / North Total;;1.020,75 / Oak;Hull;4,00 / East Total;;4,00 / Total;;1.024,75"
      })
  void itIsAnErrorThatAsks(String lines) throws Exception {
    write("t.csv", HEADER + lines);
    assertRefused("COPY t FROM '~/t.csv'", "t.csv, line", "TOTALS SKIP", "TOTALS KEEP");
    assertRefused("SELECT * FROM '~/t.csv' LIMIT 1", "TOTALS SKIP");
    assertThat(warningsOf("COPY t FROM '~/t.csv' (TOTALS SKIP)")).contains("(totals)");
    assertThat(query("SELECT SUM(amount) FROM t")).containsExactly("1024.75");
    assertThat(query("SELECT SUM(amount) FROM '~/t.csv' (TOTALS SKIP)")).containsExactly("1024.75");
    assertThat(query("SELECT COUNT(*) > 3 FROM '~/t.csv' (TOTALS KEEP)")).containsExactly("true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Total;Bath;7,00", "Every shop;;1.024,75"})
  void aLastLineThatMayBeOneIsAWarning(String line) throws Exception {
    write("t.csv", HEADER + ROWS + " / " + line);
    assertThat(warningsOf("COPY t FROM '~/t.csv'")).contains("line 5", "was read as a row");
    assertThat(warningsOf("SELECT SUM(amount) FROM '~/t.csv'")).contains("line 5");
    assertThat(query("SELECT COUNT(*) FROM t")).containsExactly("4");
  }

  @Test
  void aShopMayBeCalledTotal() throws Exception {
    write(
        "t.csv",
        HEADER + "Total;Bath;7,00 / " + ROWS + " / Total;Ely;8,00 / Total Fitness;;9,00 / ;;3,00");
    assertThat(warningsOf("COPY t FROM '~/t.csv'")).isEmpty();
    assertThat(query("SELECT COUNT(*) FROM t")).containsExactly("7");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name,price / 1,Brisk,2.50 / 2,Gleam,1.99 / 3,Fresh Total,3.49 / 4,Mint,1.00",
        "open,name,rent / 1,Elm,20 / 0,Ash,35 / 1,All Saints,41 / 1,Oak,9",
        "rent,id / 20,1 / 35,2 / ,3 / 9,4",
        "boss,id,grade / 7,1,10 / 7,2,25 / ,3,4 / 7,4,1",
        "id,measure,unit,value / 1,avg,kg,5 / 2,sum,,7 / 3,max,kg,3 / 4,min,kg,1"
      })
  void aRowsNumberOrFlagIsNoSum(String lines) throws Exception {
    write("t.csv", lines);
    assertThat(query("SELECT COUNT(*) FROM '~/t.csv'")).containsExactly("4");
  }

  @Test
  void aYearIsNoSumOfTheRowAbove() throws Exception {
    write("t.csv", "shop,year,amount / Elm,2024,5 / Total Fitness,2024,7 / Total,,12");
    assertThat(query("SELECT SUM(amount) FROM '~/t.csv' (TOTALS SKIP)")).containsExactly("12");
  }

  @Test
  void aGrandTotalBelowAllSubtotalsIsAWarning() throws Exception {
    write("t.csv", HEADER + "Elm;Leeds;5 / Oak;Hull;1 / Elm;York;7 / Oak;;1 / Elm;;12 / ;;13");
    assertThat(warningsOf("COPY t FROM '~/t.csv'")).contains("line 7", "was read as a row");
  }

  @Test
  void theWholeOfALongFileIsAddedUp() throws Exception {
    write("t.csv", HEADER + "Elm;Leeds;2 / ".repeat(30_000) + "Total;all;60000");
    assertRefused("COPY t FROM '~/t.csv'", "line 30002", "TOTALS SKIP");
  }

  @Test
  void aSubtotalIsFoundAnywhere() throws Exception {
    write("t.csv", HEADER + ROWS + " / Subtotal;;1.024,75" + " / Yew;Ely;2".repeat(50));
    assertRefused("COPY t FROM '~/t.csv'", "line 5", "TOTALS SKIP");
    String many = "Elm;Leeds;2 / ".repeat(30_000);
    write("t.csv", HEADER + many + "North total;all;60000 / " + many + "Yew;Ely;2");
    assertRefused("COPY t FROM '~/t.csv'", "line 30002", "TOTALS SKIP");
    assertRefused("SELECT SUM(amount) FROM '~/t.csv'", "line 30002", "TOTALS SKIP");
  }

  @Test
  void amountsInTwoCurrenciesAreNotAddedUp() throws Exception {
    write("t.csv", HEADER + "Elm;Leeds;£2 / ".repeat(30_000) + "Ash;York;3 / Yew;Lyon;2 €");
    assertRefused("COPY t FROM '~/t.csv'", "line 30003", "T.AMOUNT", "£", "€");
  }

  @Test
  void itDoesNotMakeTextOfADate() throws Exception {
    write("t.csv", "day,amount / 2024-01-01,1 / 2024-01-02,2 / Total,3");
    assertThat(query("SELECT MAX(day + 1) FROM '~/t.csv' (TOTALS SKIP)"))
        .containsExactly("2024-01-03");
    run("CREATE TABLE days (day DATE, amount INTEGER)", "COPY days FROM '~/t.csv' (REJECTS bad)");
    assertThat(query("SELECT raw_text FROM bad")).containsExactly("Total,3");
  }
}
