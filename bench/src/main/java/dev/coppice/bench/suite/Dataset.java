package dev.coppice.bench.suite;

import java.util.List;

/**
 * One table of a benchmark, and its rows.
 *
 * @param columns each a name, a space and a type that both engines know
 * @param partitioning Coppice's PARTITION BY clause, or nothing
 * @param indexed the columns on which Coppice has a bitmap index
 * @param chunks the rows in order, cut into the pieces that are loaded at a time
 */
public record Dataset(
    String name,
    List<String> columns,
    String partitioning,
    List<String> indexed,
    List<Chunk> chunks) {

  /** Some of a table's rows. They are the same whenever they are asked for. */
  public interface Chunk {
    void generate(RowSink sink);
  }

  /** Takes rows whose values, as text, both engines can read. */
  public interface RowSink {
    void add(Object... values);
  }

  public static Dataset plain(String name, List<String> columns, Chunk rows) {
    return new Dataset(name, columns, "", List.of(), List.of(rows));
  }

  public List<String> columnNames() {
    return columns.stream().map(column -> column.substring(0, column.indexOf(' '))).toList();
  }
}
