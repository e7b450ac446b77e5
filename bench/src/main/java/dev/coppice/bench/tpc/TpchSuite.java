package dev.coppice.bench.tpc;

import dev.coppice.bench.suite.Dataset;
import dev.coppice.bench.suite.Suite;
import dev.coppice.bench.suite.SuiteQuery;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** TPC-H at one scale. */
public final class TpchSuite extends Suite {
  private static final int QUERIES = 22;

  /** The generator makes the same rows in any number of pieces, and threads can share those. */
  private static final int FACT_CHUNKS = 16;

  public TpchSuite(BigDecimal scale) {
    super("tpch", scale);
  }

  @Override
  public List<Dataset> tables() {
    return List.of(
        table(TpchTable.REGION, 1),
        table(TpchTable.NATION, 1),
        table(TpchTable.SUPPLIER, 1),
        table(TpchTable.CUSTOMER, 1),
        table(TpchTable.PART, 1),
        table(TpchTable.PART_SUPPLIER, 1),
        facts(TpchTable.ORDERS, "o_orderdate", "o_custkey"),
        facts(TpchTable.LINE_ITEM, "l_shipdate", "l_partkey", "l_suppkey"));
  }

  @Override
  public List<SuiteQuery> queries() throws IOException {
    List<SuiteQuery> queries = new ArrayList<>();
    for (int number = 1; number <= QUERIES; number++) {
      queries.add(SuiteQuery.read(Integer.toString(number), "/tpch/q" + number + ".sql"));
    }
    return queries;
  }

  private Dataset facts(TpchTable<?> table, String date, String... indexed) {
    String partitioning = Months.partitioning(date, 1992, 1998, day -> "DATE '" + day + "'");
    return table(table, FACT_CHUNKS).asFacts(partitioning, List.of(indexed)).sortedBy(date);
  }

  private Dataset table(TpchTable<?> table, int chunks) {
    return Dataset.chunked(
        table.getTableName(),
        table.getColumns().stream()
            .map(column -> column.getColumnName() + " " + typeOf(column))
            .toList(),
        IntStream.rangeClosed(1, chunks).mapToObj(number -> chunk(table, number, chunks)).toList());
  }

  private Dataset.Chunk chunk(TpchTable<?> table, int number, int chunks) {
    return sink -> {
      for (TpchEntity row : table.createGenerator(scale.doubleValue(), number, chunks)) {
        sink.add((Object[]) row.toLine().split("\\|"));
      }
    };
  }

  /** The generator calls prices and quantities DOUBLE, but prints them as exact decimals. */
  private static String typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INTEGER";
      case DOUBLE -> "DECIMAL(15,2)";
      case DATE -> "DATE";
      case VARCHAR -> "VARCHAR(" + column.getType().getPrecision().orElseThrow() + ")";
    };
  }
}
