package dev.coppice.engine.copy;

import dev.coppice.engine.kernel.Conversions;
import dev.coppice.storage.catalog.Column;
import dev.coppice.storage.catalog.Table;
import dev.coppice.storage.error.CoppiceException;
import dev.coppice.storage.error.ErrorCode;
import dev.coppice.storage.table.Router;
import dev.coppice.storage.type.DataType;
import dev.coppice.storage.vector.Batch;
import dev.coppice.storage.vector.TextVector;
import dev.coppice.storage.vector.Vector;
import dev.coppice.storage.vector.Vectors;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A CSV file as batches that a table accepts: its columns in order, cast and checked. */
public final class CsvSource implements AutoCloseable {
  private final CsvFile file;
  private final Table table;
  private final Router router;
  private final FieldMapping mapping;
  private @Nullable Batch firstRow;

  private CsvSource(CsvFile file, CsvOptions options, Table table, List<Integer> listed) {
    this.file = file;
    this.table = table;
    this.router = new Router(table, null);
    Batch first = file.readFirst();
    if (first.size() == 0) {
      this.mapping = new FieldMapping(List.of(), false);
      return;
    }
    List<String> fields =
        first.columns().stream().map(field -> Objects.toString(field.get(0), "")).toList();
    try {
      this.mapping = FieldMapping.of(fields, options.header(), table, listed);
    } catch (CoppiceException e) {
      throw e.at(file.placeOf(0));
    }
    this.firstRow = mapping.hasHeader() ? null : first;
  }

  /**
   * Opens a file and reads its header, if it has one.
   *
   * @param listed the positions of the columns that the statement lists; empty for all
   */
  public static CsvSource open(Path path, CsvOptions options, Table table, List<Integer> listed) {
    CsvFile file = new CsvFile(path, options);
    try {
      return new CsvSource(file, options, table, listed);
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  /** The positions of the columns that the file has fields for. The others are NULL. */
  public List<Integer> givenColumns() {
    return mapping.columns();
  }

  /** Some more rows, or null after the last. */
  public @Nullable Batch next() {
    Batch fields = firstRow == null ? file.readMore() : firstRow;
    firstRow = null;
    if (fields.size() == 0) {
      return null;
    }
    try {
      return convert(fields);
    } catch (CoppiceException e) {
      throw locate(fields).orElse(e);
    }
  }

  /**
   * Kernels work on whole columns and do not say which row failed, so the rows are tried singly.
   */
  private Optional<CoppiceException> locate(Batch fields) {
    for (int row = 0; row < fields.size(); row++) {
      try {
        convert(fields.slice(row, 1));
      } catch (CoppiceException e) {
        return Optional.of(e.at(file.placeOf(row)));
      }
    }
    return Optional.empty();
  }

  private Batch convert(Batch fields) {
    List<Vector> columns = new ArrayList<>();
    boolean keysAreKnown = true;
    for (int position = 0; position < table.columns().size(); position++) {
      Column column = table.columns().get(position);
      String name = table.name() + "." + column.name();
      int field = mapping.columns().indexOf(position);
      Vector values =
          field < 0
              ? Vectors.repeat(column.type(), null, fields.size())
              : cast((TextVector) fields.column(field), column.type(), name);
      columns.add(values);
      if (column.identity() != null || (field < 0 && column.defaultValue() != null)) {
        keysAreKnown &= !table.partitionColumns().contains(position);
        continue; // The writer checks these, once they are filled in.
      }
      if (!column.nullable() && IntStream.range(0, values.size()).anyMatch(values::isNull)) {
        throw new CoppiceException(
            ErrorCode.NULL_NOT_ALLOWED,
            "column %s is NOT NULL, but the row has no value for it".formatted(name));
      }
    }
    Batch rows = new Batch(columns, fields.size());
    if (keysAreKnown) {
      // The writer would refuse a key with no partition too, but could not name its line.
      router.route(rows);
    }
    return rows;
  }

  private static Vector cast(TextVector text, DataType type, String column) {
    return Conversions.widen(
        Conversions.assign(type.isText() ? text : emptyAsNull(text), type, column), type);
  }

  /** Files that quote every field write {@code ""} for a missing number or date. */
  private static TextVector emptyAsNull(TextVector text) {
    boolean[] nulls = new boolean[text.size()];
    boolean any = false;
    for (int row = 0; row < nulls.length; row++) {
      nulls[row] = text.entries().length(text.codes()[row]) == 0;
      any |= nulls[row];
    }
    return any ? text.withNulls(nulls) : text;
  }

  @Override
  public void close() {
    file.close();
  }
}
