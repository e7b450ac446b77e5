package dev.coppice.engine.jdbc.metadata;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.coppice.engine.command.ResultCursor;
import dev.coppice.engine.jdbc.value.JdbcType;
import dev.coppice.storage.catalog.table.Column;
import dev.coppice.storage.catalog.table.QualifiedNames;
import dev.coppice.storage.core.type.DataType;
import dev.coppice.storage.core.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A result that the driver makes up itself, as {@link DatabaseMetaData} returns them. */
final class MetaDataRows {
  private static final Map<String, DataType> TYPES =
      Maps.uniqueIndex(
          List.of(DataType.SMALLINT, DataType.INTEGER, DataType.BIGINT, DataType.BOOLEAN),
          type -> type.kind().name());

  private final List<Column> columns;
  private final List<String> names;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  /** The heading is names between blanks, each with {@code :TYPE} unless it is text. */
  MetaDataRows(String heading) {
    columns =
        Pattern.compile("\\s+").splitAsStream(heading.strip()).map(MetaDataRows::column).toList();
    names = columns.stream().map(Column::name).toList();
  }

  private static Column column(String entry) {
    String[] parts = entry.split(":", 2);
    DataType type = parts.length == 1 ? DataType.TEXT : requireNonNull(TYPES.get(parts[1]));
    return new Column(parts[0], type, true);
  }

  /** Starts a row in which every column is NULL. */
  MetaDataRows row() {
    rows.add(Arrays.asList(new Object[names.size()]));
    return this;
  }

  /** Sets TABLE_SCHEM and TABLE_NAME, each after the prefix, from the key of a table or view. */
  MetaDataRows setTable(String prefix, String key) {
    return set(prefix + "TABLE_SCHEM", QualifiedNames.schemaOf(key))
        .set(prefix + "TABLE_NAME", QualifiedNames.nameOf(key));
  }

  /** Sets DATA_TYPE, TYPE_NAME, and the column that takes the precision. */
  MetaDataRows setType(JdbcType type, String precisionColumn) {
    return set("DATA_TYPE", type.code())
        .set("TYPE_NAME", type.name())
        .set(precisionColumn, type.precision());
  }

  MetaDataRows set(String column, @Nullable Object value) {
    Object cell = value instanceof Number number ? Long.valueOf(number.longValue()) : value;
    rows.get(rows.size() - 1).set(names.indexOf(column), cell);
    return this;
  }

  ResultCursor toCursor() {

    Batch batch = Batch.ofRows(columns.stream().map(Column::type).toList(), rows);
    return ResultCursor.over(columns, batch);
  }
}
