package dev.coppice.bench.ssb;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The Star Schema Benchmark at one scale. */
public final class StarSchemaSuite implements Suite {
  /** Other ways to store the same rows. */
  public enum Variant {
    /** Coppice declares every number as NUMBER, with no precision. DuckDB keeps its types. */
    BARE_NUMBERS,
    /** Both engines get the facts in one random order. */
    SHUFFLED
  }

  private static final List<String> QUERIES =
      List.of(
          "1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "3.1", "3.2", "3.3", "3.4", "4.1", "4.2",
          "4.3");

  private final BigDecimal scale;
  private final Set<Variant> variants;

  public StarSchemaSuite(BigDecimal scale, Set<Variant> variants) {
    this.scale = scale;
    this.variants = variants;
  }

  @Override
  public String name() {
    return "ssb-"
        + (variants.contains(Variant.BARE_NUMBERS) ? "bare-numbers-" : "")
        + (variants.contains(Variant.SHUFFLED) ? "shuffled-" : "")
        + scale.stripTrailingZeros().toPlainString();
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
            variants.contains(Variant.SHUFFLED) ? facts.sortedBy(LineOrders.RANDOM_ORDER) : facts)
        .map(
            table ->
                variants.contains(Variant.BARE_NUMBERS)
                    ? table.retypedInCoppice("INTEGER|BIGINT", "NUMBER")
                    : table)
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
