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
        ROWS + " / Every shop;;1.024,75",
        ROWS + " / Total;Bath;7,00",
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
  @ValueSource(
      strings = {
        "shop,amount / Elm,5 / Total,7",
        "shop,amount / Elm,5 / Both:,5",
        "shop,amount / Elm,10.25 / Ash,7.50 / Both,17.75",
        "shop,units,amount / Elm,5,20 / Ash,7,14 / Both,12,34",
        "shop,town,amount / Elm,Leeds,5 / Ash,York,7 / Both,,12",
        "day,amount / 2024-01-01,5 / 2024-01-02,5 / Both,10",
        "shop,amount / Elm,5 / Ash,7 / Oak,8 / Together,20",
        "amount / 5 / 7 / 8 / 20"
      })
  void atTheEndTheWordOrTheSumsAreEnough(String lines) throws Exception {
    write("t.csv", lines);
    assertRefused("SELECT * FROM '~/t.csv'", "TOTALS SKIP");
    assertThat(query("SELECT * FROM '~/t.csv' (TOTALS SKIP)"))
        .hasSize(lines.split(" / ").length - 2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id / 1 / 2 / 3",
        "id,name / 1,Elm / 2,Ash / 3,",
        "shop,amount / Elm,5 / Ash,5 / Oak,10",
        "shop,amount / Elm,100 / Ash,150 / Oak,250",
        "shop,amount / Elm,19.99 / Ash,19.99 / Oak,39.98",
        "shop,amount / Elm,1 / Ash,2 / Oak,3 / Yew,6",
        "shop,amount / Elm,10.25 / Ash,7.50 / Elm,17.75",
        "shop,amount / Total,4 / Ash,9 / Total,2",
        "day,shop,amount / 2024-01-01,Elm,10.25 / 2024-01-02,Ash,7.50 / 2024-01-03,Oak,17.75"
      })
  void aRowLikeTheOthersMayBeTheirSum(String lines) throws Exception {
    write("t.csv", lines);
    assertThat(query("SELECT * FROM '~/t.csv'")).hasSize(lines.split(" / ").length - 1);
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
  void aGrandTotalBelowAllSubtotalsIsFound() throws Exception {
    write("t.csv", HEADER + "Elm;Leeds;5 / Oak;Hull;1 / Elm;York;7 / Oak;;1 / Elm;;12 / ;;13");
    assertRefused("COPY t FROM '~/t.csv'", "line 7", "TOTALS SKIP");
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
    assertRefused("COPY days FROM '~/t.csv'", "line 4", "'Total' is no date", "TOTALS SKIP");
    assertThat(query("SELECT raw_text FROM bad")).containsExactly("Total,3");
  }
}
