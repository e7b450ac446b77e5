package dev.coppice.bench.suite;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One table of a benchmark, and its rows.
 *
 * @param columns each a name, a space and a type that both engines know
 * @param partitioning Coppice's PARTITION BY clause, or nothing
 * @param indexed the columns on which Coppice has a bitmap index
 * @param chunks the rows, cut into the pieces that are generated at a time
 * @param inserts statements by which both engines compute rows themselves
 * @param sortKey the column to sort the rows by before they are loaded, unless they come in order
 */
public record Dataset(
    String name,
    List<String> columns,
    String partitioning,
    List<String> indexed,
    List<Chunk> chunks,
    List<String> inserts,
    Optional<String> sortKey) {

  /** Some of a table's rows. They are the same whenever they are asked for. */
  public interface Chunk {
    void generate(RowSink sink);
  }

  /** Takes rows whose values, as text, both engines can read. */
  public interface RowSink {
    void add(@Nullable Object... values);
  }

  public static Dataset plain(String name, List<String> columns, Chunk rows) {
    return new Dataset(name, columns, "", List.of(), List.of(rows), List.of(), Optional.empty());
  }

  public static Dataset computed(
      String name,
      List<String> columns,
      String partitioning,
      List<String> indexed,
      List<String> inserts) {
    return new Dataset(name, columns, partitioning, indexed, List.of(), inserts, Optional.empty());
  }

  /** The same rows as a fact table, loaded in the order of its partition key. */
  public Dataset asFacts(String key, String partitioning, List<String> indexed) {
    return new Dataset(name, columns, partitioning, indexed, chunks, inserts, Optional.of(key));
  }

  public List<String> columnNames() {
    return columns.stream().map(column -> column.substring(0, column.indexOf(' '))).toList();
  }
}
