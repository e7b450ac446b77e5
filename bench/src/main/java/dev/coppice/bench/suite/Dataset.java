package dev.coppice.bench.suite;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One table of a benchmark, and its rows.
 *
 * @param columns each a name, a space and a type that both engines know
 * @param coppiceColumns the same columns, as Coppice declares them
 * @param partitioning Coppice's PARTITION BY clause, or nothing
 * @param indexed the columns on which Coppice has a bitmap index
 * @param chunks the rows, cut into the pieces that are generated at a time
 * @param inserts statements by which both engines compute rows themselves
 * @param sortKey what DuckDB sorts the rows by before they are loaded, unless they come in order
 */
public record Dataset(
    String name,
    List<String> columns,
    List<String> coppiceColumns,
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
    return chunked(name, columns, List.of(rows));
  }

  public static Dataset chunked(String name, List<String> columns, List<Chunk> chunks) {
    return new Dataset(name, columns, columns, "", List.of(), chunks, List.of(), Optional.empty());
  }

  public static Dataset computed(String name, List<String> columns, List<String> inserts) {
    return new Dataset(name, columns, columns, "", List.of(), List.of(), inserts, Optional.empty());
  }

  /** The same rows, which Coppice partitions and indexes. */
  public Dataset asFacts(String partitioning, List<String> indexed) {
    return new Dataset(
        name, columns, coppiceColumns, partitioning, indexed, chunks, inserts, sortKey);
  }

  /** The same rows, loaded in the order of an expression. Those that tie keep their order. */
  public Dataset sortedBy(String key) {
    return new Dataset(
        name, columns, coppiceColumns, partitioning, indexed, chunks, inserts, Optional.of(key));
  }

  /** The same rows, with another type in Coppice for each that a regular expression matches. */
  public Dataset retypedInCoppice(String types, String type) {
    List<String> retyped =
        columns.stream()
            .map(column -> column.replaceFirst(" (" + types + ")$", " " + type))
            .toList();
    return new Dataset(name, columns, retyped, partitioning, indexed, chunks, inserts, sortKey);
  }

  public List<String> columnNames() {
    return columns.stream().map(column -> column.substring(0, column.indexOf(' '))).toList();
  }
}
