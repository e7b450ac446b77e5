package dev.coppice.bench.ssb;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Query;
import dev.coppice.bench.suite.Suite;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** The Star Schema Benchmark at one scale. */
public final class StarSchemaSuite implements Suite {
  private static final List<String> QUERIES =
      List.of(
          "1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "3.1", "3.2", "3.3", "3.4", "4.1", "4.2",
          "4.3");

  private final BigDecimal scale;

  public StarSchemaSuite(BigDecimal scale) {
    this.scale = scale;
  }

  @Override
  public String name() {
    return "ssb-" + scale.stripTrailingZeros().toPlainString();
  }

  @Override
  public List<Dataset> tables() {
    Sizes sizes = Sizes.at(scale.doubleValue());
    return List.of(
        Dates.table(),
        Companies.customers(sizes.customers()),
        Companies.suppliers(sizes.suppliers()),
        Parts.table(sizes.parts()),
        new LineOrders(sizes).table());
  }

  @Override
  public List<Query> queries() throws IOException {
    List<Query> queries = new ArrayList<>();
    for (String name : QUERIES) {
      queries.add(Query.read(name, "/ssb/" + name + ".sql"));
    }
    return queries;
  }
}
