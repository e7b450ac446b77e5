package dev.coppice.bench.tpc;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.ColumnType;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.JulianFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** TPC-DS at one scale. */
public final class TpcdsSuite extends Suite {
  private static final int QUERIES = 99;
  private static final Set<Integer> QUERIES_IN_TWO_PARTS = Set.of(14, 23, 24, 39);

  /** For each fact table its date key, and then the keys that have an index. */
  private static final Map<Table, List<String>> FACT_KEYS =
      Map.of(
          Table.STORE_SALES, List.of("ss_sold_date_sk", "ss_item_sk", "ss_cdemo_sk", "ss_hdemo_sk"),
          Table.CATALOG_SALES, List.of("cs_sold_date_sk", "cs_item_sk", "cs_bill_cdemo_sk"),
          Table.WEB_SALES, List.of("ws_sold_date_sk", "ws_item_sk"),
          Table.STORE_RETURNS, List.of("sr_returned_date_sk"),
          Table.CATALOG_RETURNS, List.of("cr_returned_date_sk"),
          Table.WEB_RETURNS, List.of("wr_returned_date_sk"),
          Table.INVENTORY, List.of("inv_date_sk", "inv_item_sk"));

  public TpcdsSuite(BigDecimal scale) {
    super("tpcds", scale);
  }

  @Override
  public List<Dataset> tables() {
    return Table.getBaseTables().stream()
        .filter(table -> table != Table.DBGEN_VERSION)
        .map(this::table)
        .toList();
  }

  @Override
  public List<SuiteQuery> queries() throws IOException {
    List<SuiteQuery> queries = new ArrayList<>();
    for (int number = 1; number <= QUERIES; number++) {
      for (String part : QUERIES_IN_TWO_PARTS.contains(number) ? List.of("a", "b") : List.of("")) {
        String name = number + part;
        queries.add(portable(SuiteQuery.read(name, "/tpcds/q" + name + ".sql")));
      }
    }
    return queries;
  }

  /** Respells what is Spark's own, a column that the generator names otherwise, and a keyword. */
  private static SuiteQuery portable(SuiteQuery query) {
    return query
        .replacing("`", "\"")
        .replacing("(?i)\\binterval\\s+(\\d+)\\s+days?\\b", "INTERVAL '$1' DAY")
        .replacing("\\bc_last_review_date\\b", "c_last_review_date_sk")
        .replacing("\\bat\\b", "at_");
  }

  private Dataset table(Table table) {
    Session session = Session.getDefaultSession().withScale(scale.doubleValue()).withTable(table);
    Dataset rows =
        Dataset.plain(
            table.getName(),
            Stream.of(table.getColumns())
                .map(column -> column.getName() + " " + sqlOf(column.getType()))
                .toList(),
            sink ->
                Results.constructResults(table, session)
                    .forEach(ownAndChildRows -> sink.add(ownAndChildRows.get(0).toArray())));
    List<String> keys = FACT_KEYS.get(table);
    if (keys == null) {
      return rows;
    }
    String partitioning = Months.partitioning(keys.get(0), 1998, 2002, TpcdsSuite::dateKey);
    return rows.asFacts(partitioning, keys.subList(1, keys.size())).sortedBy(keys.get(0));
  }

  private static String dateKey(LocalDate day) {
    return Long.toString(day.getLong(JulianFields.JULIAN_DAY));
  }

  private static String sqlOf(ColumnType type) {
    return switch (type.getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INTEGER";
      case DECIMAL ->
          "DECIMAL(%s,%s)"
              .formatted(type.getPrecision().orElseThrow(), type.getScale().orElseThrow());
      case CHAR, VARCHAR -> "VARCHAR(" + type.getPrecision().orElseThrow() + ")";
      case DATE -> "DATE";
      case TIME -> throw new IllegalArgumentException("no table of the benchmark has a TIME");
    };
  }
}
