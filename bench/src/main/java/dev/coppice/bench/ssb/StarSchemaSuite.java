package dev.coppice.bench.ssb;

import static java.util.Objects.requireNonNull;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Query;
import dev.coppice.bench.suite.Suite;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The Star Schema Benchmark at one scale. */
public final class StarSchemaSuite implements Suite {
  private static final List<String> QUERIES =
      List.of(
          "1.1", "1.2", "1.3", "2.1", "2.2", "2.3", "3.1", "3.2", "3.3", "3.4", "4.1", "4.2",
          "4.3");

  /** A column that ORDER BY lists: these queries sort by nothing but result columns. */
  private static final Pattern SORT_COLUMN = Pattern.compile("(?:order by|,)\\s+(\\w+)");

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
      try (InputStream text = StarSchemaSuite.class.getResourceAsStream("/ssb/" + name + ".sql")) {
        String sql = new String(requireNonNull(text, name).readAllBytes(), StandardCharsets.UTF_8);
        queries.add(new Query(name, sql, sortColumnsOf(sql)));
      }
    }
    return queries;
  }

  private static List<String> sortColumnsOf(String sql) {
    int orderBy = sql.indexOf("order by");
    return orderBy < 0
        ? List.of()
        : SORT_COLUMN
            .matcher(sql.substring(orderBy))
            .results()
            .map(match -> match.group(1))
            .toList();
  }
}
