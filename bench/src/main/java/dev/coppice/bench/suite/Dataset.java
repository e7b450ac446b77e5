package dev.coppice.bench.suite;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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

  /** The same rows, with NUMBER in Coppice for each integer type. */
  public Dataset withBareNumbers() {
    List<String> retyped =
        columns.stream().map(each -> each.replaceFirst(" (INTEGER|BIGINT)$", " NUMBER")).toList();
    return new Dataset(name, columns, retyped, partitioning, indexed, chunks, inserts, sortKey);
  }

  public void createInDuckDb(Connection duckDb) throws SQLException {
    Sql.execute(duckDb, "CREATE TABLE %s (%s)".formatted(name, String.join(", ", columns)));
  }

  public void createInCoppice(Connection coppice, boolean withIndexes) throws SQLException {
    String declared = String.join(", ", coppiceColumns);
    Sql.execute(coppice, "CREATE TABLE %s (%s) %s".formatted(name, declared, partitioning));
    for (String column : withIndexes ? indexed : List.<String>of()) {
      Sql.execute(coppice, "CREATE BITMAP INDEX %s_bix ON %s (%1$s) LOCAL".formatted(column, name));
    }
  }

  /** Writes one of its chunks to a new CSV file, with a header. */
  public Path writeCsv(Chunk chunk, Path directory) throws IOException {
    Path file = Files.createTempFile(directory, name, ".csv");
    try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(file)) {
      csv.writeRecord(columns.stream().map(each -> each.substring(0, each.indexOf(' '))).toList());
      String[] fields = new String[columns.size()];
      chunk.generate(
          values -> {
            Arrays.setAll(fields, column -> Objects.toString(values[column], ""));
            csv.writeRecord(fields);
          });
    }
    return file;
  }
}
