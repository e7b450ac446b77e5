package dev.coppice.engine.cluster;

import dev.coppice.storage.catalog.table.Clustering;
import dev.coppice.storage.catalog.table.Table;
import dev.coppice.storage.format.column.RowFilter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The query that sorts the table F: its columns, the rank of its key in each table R0, R1 and so
 * on, and the number that the row had.
 *
 * <p>An interleaved order is sort-tile-recursive: the rows are cut into slabs by the first group,
 * each slab into slabs by the second, and so on down to blocks. Like a Z-order it gives each block
 * a narrow range in every group, but the ranges follow the data, and end where blocks do.
 */
final class SortQuery {
  private final boolean interleaved;
  private final List<String> outputs = new ArrayList<>();
  private final List<String> columns = new ArrayList<>();
  private final StringBuilder joins = new StringBuilder();

  /** For each group, the columns that sort by it. */
  private final List<String> orders = new ArrayList<>();

  SortQuery(Table table, Clustering clustering) {
    interleaved = clustering.interleaved();
    table.columns().forEach(column -> outputs.add("C" + outputs.size()));
    UnaryOperator<String> nameOf = column -> "C" + table.findColumn(column).orElseThrow();
    for (Clustering.Group group : clustering.groups()) {
      List<Clustering.KeyPair> keys = group.keys();
      if (keys.isEmpty()) {
        orders.add(group.columns().stream().map(nameOf).collect(Collectors.joining(", ")));
        continue;
      }
      String ranks = "R" + columns.size();
      for (int at = 0; at < keys.size(); at++) {
        joins.append(at == 0 ? " LEFT JOIN " + ranks + " ON " : " AND ");
        joins.append("F.%s = %s.C%s".formatted(nameOf.apply(keys.get(at).fact()), ranks, at));
      }
      columns.add(", %s.C%s AS %1$s".formatted(ranks, keys.size()));
      orders.add(ranks);
      outputs.add(ranks);
    }
  }

  String forRows(long rowCount) {
    String rows =
        "SELECT F.*%s FROM (SELECT F.*, ROWNUM AS N FROM F) F%s"
            .formatted(String.join("", columns), joins);
    List<String> slabs = new ArrayList<>();
    List<String> order = new ArrayList<>(orders);
    int blocks = RowFilter.blocksOf(rowCount);
    for (int left = interleaved ? orders.size() : 1; left > 1 && blocks > 1; left--) {
      blocks = (int) Math.ceil(blocks / Math.rint(Math.pow(blocks, 1.0 / left)));
      rows =
          "SELECT F.*, FLOOR((ROW_NUMBER() OVER (%s ORDER BY %s, N) - 1) / %s) AS S%s FROM (%s) F"
              .formatted(
                  slabs.isEmpty() ? "" : "PARTITION BY " + String.join(", ", slabs),
                  String.join(", ", order),
                  (long) blocks * RowFilter.BLOCK_ROWS,
                  slabs.size(),
                  rows);
      slabs.add("S" + slabs.size());
      Collections.rotate(order, -1);
    }
    order.addAll(0, slabs);
    return "SELECT %s, N FROM (%s) ORDER BY %s, N"
        .formatted(String.join(", ", outputs), rows, String.join(", ", order));
  }
}
