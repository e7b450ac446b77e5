package dev.coppice.bench.ssb;

import static org.assertj.core.api.Assertions.assertThat;

import dev.coppice.bench.suite.Dataset;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class StarSchemaSuiteTest {
  private final StarSchemaSuite suite = new StarSchemaSuite(new BigDecimal("0.010"));

  @Test
  void sizesFollowTheScale() {
    assertThat(Sizes.at(0.1)).isEqualTo(new Sizes(3_000, 200, 20_000, 150_000));
    assertThat(Sizes.at(1)).isEqualTo(new Sizes(30_000, 2_000, 200_000, 1_500_000));
    assertThat(Sizes.at(10)).isEqualTo(new Sizes(300_000, 20_000, 800_000, 15_000_000));
  }

  @Test
  void factsAreRepeatableAndInDateOrder() {
    List<List<Object>> facts = rowsOf("lineorder");
    assertThat(facts).hasSizeBetween(59_000, 61_000).isEqualTo(rowsOf("lineorder"));
    assertThat(facts.stream().map(row -> (Integer) row.get(5)))
        .isSorted()
        .startsWith(19920101)
        .endsWith(19980802);
    // The lines of an order share its customer and date.
    assertThat(facts.stream().map(row -> List.of(row.get(0), row.get(2), row.get(5))).distinct())
        .hasSize(15_000);
  }

  @Test
  void dimensionsHoldTheValuesThatTheQueriesAskFor() {
    assertThat(rowsOf("date").stream().map(row -> row.get(6))).hasSize(2_557).contains("Dec1997");
    List<List<Object>> customers = rowsOf(Companies.customers(5_000));
    assertThat(customers.stream().map(row -> row.subList(3, 6)).distinct())
        .hasSize(250)
        .contains(
            List.of("UNITED KI1", "UNITED KINGDOM", "EUROPE"),
            List.of("PERU     0", "PERU", "AMERICA"));
    assertThat(rowsOf(Parts.table(20_000)).stream().map(row -> row.subList(2, 5)).distinct())
        .hasSize(1_000)
        .contains(List.of("MFGR#2", "MFGR#22", "MFGR#2221"));
  }

  private List<List<Object>> rowsOf(String name) {
    return rowsOf(
        suite.tables().stream().filter(table -> table.name().equals(name)).findAny().orElseThrow());
  }

  private static List<List<Object>> rowsOf(Dataset table) {
    List<List<Object>> rows = new ArrayList<>();
    table.chunks().forEach(chunk -> chunk.generate(values -> rows.add(List.of(values))));
    return rows;
  }
}
