package dev.coppice.bench.ssb;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The Star Schema Benchmark at one scale. */
public final class StarSchemaSuite extends Suite {

  private static final List<String> QUERIES =
      List.of(
          "1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "3.1", "3.2", "3.3", "3.4", "4.1", "4.2",
          "4.3");

  /** Coppice declares every number as NUMBER, with no precision. DuckDB keeps its types. */
  private final boolean bareNumbers;

  /** Both engines get the facts in one random order. */
  private final boolean shuffled;

  public StarSchemaSuite(BigDecimal scale) {
    this(scale, false, false);
  }

  public StarSchemaSuite(BigDecimal scale, boolean bareNumbers, boolean shuffled) {
    super("ssb" + (bareNumbers ? "-bare-numbers" : "") + (shuffled ? "-shuffled" : ""), scale);
    this.bareNumbers = bareNumbers;
    this.shuffled = shuffled;
  }

  @Override
  public List<Dataset> tables() {
    Sizes sizes = Sizes.at(scale.doubleValue());
    Dataset facts = new LineOrders(sizes).table();
    return Stream.of(
            Dates.table(),
            Companies.customers(sizes.customers()),
            Companies.suppliers(sizes.suppliers()),
            Parts.table(sizes.parts()),
            shuffled ? facts.sortedBy(LineOrders.RANDOM_ORDER) : facts)
        .map(table -> bareNumbers ? table.withBareNumbers() : table)
        .toList();
  }

  @Override
  public List<SuiteQuery> queries() throws IOException {
    List<SuiteQuery> queries = new ArrayList<>();
    for (String name : QUERIES) {
      queries.add(SuiteQuery.read(name, "/ssb/" + name + ".sql"));
    }
    return queries;
  }
}
