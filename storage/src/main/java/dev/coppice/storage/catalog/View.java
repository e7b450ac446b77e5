package dev.coppice.storage.catalog;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A named query.
 *
 * @param text the query, which is bound anew wherever the view is used
 * @param columns the names that the view gives its columns
 * @param sourceColumns the names that the query gave them when the view was created, by which a
 *     {@code *} keeps to those columns
 * @param tableColumns by table, the columns that it had when the view was created. The view sees no
 *     others.
 * @param schema the one in which the text's unqualified names are resolved
 * @param columnComments by column name
 */
public record View(
    String name,
    String text,
    List<String> columns,
    List<String> sourceColumns,
    Map<String, List<String>> tableColumns,
    String schema,
    @Nullable String comment,
    Map<String, String> columnComments) {
  public View withName(String next) {
    return new View(
        next, text, columns, sourceColumns, tableColumns, schema, comment, columnComments);
  }

  public View withComments(@Nullable String ofView, Map<String, String> ofColumns) {
    return new View(
        name, text, columns, sourceColumns, tableColumns, schema, ofView, Map.copyOf(ofColumns));
  }
}
